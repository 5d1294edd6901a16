//! `:record`. The commands are run again in a fresh world, so the transcript passes as written.

use std::path::Path;

use super::format::Transcript;
use super::replay::replay;
use crate::runtime::{Command, Runtime, Setup, WorldName};
use crate::script::{Fault, Outcome};
use crate::text::{absolute, counted, read_file, write_file};

pub const RECORD_COMMAND: Command = Command {
    usage: ":record FILE",
    help: "Writes the commands so far as a transcript for `askworld test`.",
    run: record,
};

fn record(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    let lines = runtime.typed_lines();
    if lines.is_empty() {
        return Err(Fault::new("there is no command to record yet"));
    }
    write_transcript(&runtime.path_from(argument), runtime.setup(), &lines)?;
    runtime.say(&format!("Recorded {} in {argument}.", counted(lines.len(), "command")))
}

pub fn write_transcript(path: &Path, setup: &Setup, lines: &[String]) -> Outcome<()> {
    let is_transcript = || {
        path.extension().is_some_and(|it| it == "transcript")
            || read_file(path).is_ok_and(|text| text.is_empty() || text.starts_with(";;"))
    };
    if path.is_file() && !is_transcript() {
        return Err(Fault::new(format!("`{}` is not a transcript, so it is left alone", path.display()))
            .help("choose a name that ends in `.transcript`"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let from_transcript = |world: &WorldName| match world.built_in() {
        Some(_) => world.0.display().to_string(),
        None => relative(&setup.folder.join(&world.0), folder),
    };
    let mut text: String = setup.worlds.iter().map(|world| format!(";; world: {}\n", from_transcript(world))).collect();
    text += &format!(";; seed: {}\n", setup.seed);
    // A teacher records with the model answer loaded, and then tests other people's.
    text.extend(setup.overlays.iter().map(|file| format!(";; Recorded with --load {}\n", file.display())));
    for line in lines {
        let line = match line.split_once(' ') {
            Some((command @ (":load" | ":restore"), file)) => {
                format!("{command} {}", from_transcript(&WorldName(file.trim().trim_matches(['"', '\'']).into())))
            }
            _ => line.replace('\n', "\n+ "),
        };
        text += &format!("> {line}\n");
    }
    let transcript = Transcript::parse(&text).map_err(Fault::new)?;
    let outputs = replay(&transcript, folder, setup, None)?;
    Ok(write_file(path, |file| file.write_all(transcript.updated(&outputs).as_bytes()))?)
}

fn relative(path: &Path, folder: &Path) -> String {
    let relative = pathdiff::diff_paths(absolute(path), absolute(folder)).unwrap_or_else(|| absolute(path));
    let relative = if relative.as_os_str().is_empty() || WorldName(relative.clone()).built_in().is_some() {
        Path::new(".").join(relative)
    } else {
        relative
    };
    relative.display().to_string()
}
