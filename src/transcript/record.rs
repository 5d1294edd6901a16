//! `:record`. The commands are run again in a fresh world, so the transcript passes as written.

use std::path::Path;

use super::format::Transcript;
use super::replay::{StopConditions, replay, setup_for};
use crate::host::{Entry, Host};
use crate::report::{Fault, Outcome, counted};
use crate::session::{Command, GuestPath, Session, Setup, WorldName};

pub const RECORD_COMMAND: Command = Command {
    usage: ":record FILE",
    help: "Writes the commands so far as a transcript for `askworld test`.",
    run: record,
};

fn record(session: &mut Session, argument: &str) -> Outcome<()> {
    let lines = session.typed_lines();
    if lines.is_empty() {
        return Err(Fault::new("there is no command to record yet"));
    }
    write_transcript(&session.path_from(argument), session.setup(), &lines)?;
    session.say(&format!(
        "Recorded {} in {argument}.",
        counted(lines.len(), "command")
    ))
}

pub fn write_transcript(path: &Path, setup: &Setup, lines: &[String]) -> Outcome<()> {
    let host = &*setup.host;
    let is_transcript = || {
        path.extension().is_some_and(|it| it == "transcript")
            || host
                .read_text(path)
                .is_ok_and(|text| text.is_empty() || text.starts_with(";;"))
    };
    let is_script = path.extension().is_some_and(|it| it == "rhai");
    if is_script || (host.entry(path) == Some(Entry::File) && !is_transcript()) {
        return Err(Fault::new(format!(
            "`{}` is not a transcript, so it is left alone",
            path.display()
        ))
        .help("choose a name that ends in `.transcript`"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let from_transcript = |world: &WorldName| match world.built_in(host) {
        Some(_) => world.0.display().to_string(),
        None => relative(host, &setup.folder.join(&world.0), folder),
    };
    let mut text: String = setup
        .worlds
        .iter()
        .map(|world| format!(";; world: {}\n", from_transcript(world)))
        .collect();
    for guest in &setup.guests {
        let key = match guest {
            GuestPath::Each(_) => "guests",
            GuestPath::One(_) => "guest",
        };
        text += &format!(";; {key}: {}\n", relative(host, guest.path(), folder));
    }
    text += &format!(";; seed: {}\n", setup.seed);
    // A teacher records with the model answer loaded, and then tests other people's.
    text.extend(
        setup
            .overlays
            .iter()
            .map(|file| format!(";; Recorded with --load {}\n", file.display())),
    );
    for line in lines {
        let line = match line.split_once(' ') {
            Some((command @ (":load" | ":restore" | ":invite"), file))
                if command != ":invite" || host.entry(&setup.folder.join(file)).is_some() =>
            {
                format!(
                    "{command} {}",
                    from_transcript(&WorldName(file.trim().trim_matches(['"', '\'']).into()))
                )
            }
            _ => line.replace('\n', "\n+ "),
        };
        text += &format!("> {line}\n");
    }
    let transcript = Transcript::parse(&text).map_err(Fault::new)?;
    let (replies, _) = replay(
        &transcript,
        &setup_for(&transcript, folder, setup, None),
        StopConditions::default(),
    )?;
    let outputs: Vec<_> = replies
        .iter()
        .map(|reply| Some(reply.texts(|_| true)))
        .collect();
    Ok(host.write_text(path, &transcript.updated(&outputs))?)
}

fn relative(host: &dyn Host, path: &Path, folder: &Path) -> String {
    let relative = pathdiff::diff_paths(host.resolve(path), host.resolve(folder))
        .unwrap_or_else(|| host.resolve(path));
    let relative = if relative.as_os_str().is_empty()
        || WorldName(relative.clone()).built_in(host).is_some()
    {
        Path::new(".").join(relative)
    } else {
        relative
    };
    crate::report::with_slashes(&relative)
}
