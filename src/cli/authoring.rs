//! `askworld check`, `draw` and `new`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::json;

use super::arguments::{DrawTask, Options};
use super::{Status, say};
use crate::analysis::Review;
use crate::draw::{self, Format};
use crate::host::{Disk, FileError, Host};
use crate::report::{Fault, Outcome, counted};
use crate::session::{Notebook, Session, Setup, WorldName};

const STARTER: [(&str, &str); 3] = [
    ("world.rhai", include_str!("starter/world.rhai")),
    ("cat.rhai", include_str!("starter/cat.rhai")),
    ("cat.transcript", include_str!("starter/cat.transcript")),
];

/// For a task whose standard output is its result, and no place for a world's words.
fn open_quietly(setup: Setup) -> Outcome<Session> {
    Session::start(setup, Rc::new(RefCell::new(Notebook::default())))
}

/// Each file is checked in a world of its own, since it may be one submission among many.
/// But a file that another imports is judged only there, among the classes that it was written for.
pub fn check(files: &[PathBuf], options: &Options) -> Outcome<Status> {
    let bare = Setup { overlays: Vec::new(), ..options.unattended_setup() };
    let reviews =
        files.iter().map(|file| open_quietly(bare.clone())?.check(file, &options.load)).collect::<Outcome<Vec<_>>>()?;
    let is_part = |part: &Review| reviews.iter().any(|whole| whole.includes(part) && !part.includes(whole));
    let mut seen = std::collections::HashSet::new();
    let faults = reviews.iter().filter(|review| !is_part(review)).flat_map(|review| &review.faults);
    let problems: Vec<_> = faults.filter(|fault| seen.insert(fault.to_string())).cloned().collect();
    if options.json {
        say(json!({ "ok": problems.is_empty(), "problems": problems }))?;
    } else if !problems.is_empty() {
        problems.iter().try_for_each(|fault| say(format!("{fault}\n")))?;
        say(counted(problems.len(), "problem"))?;
    } else if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        say("No problems found.")?;
    }
    Ok(Status::of(problems.is_empty()))
}

pub fn draw(task: &DrawTask, options: &Options) -> Outcome<Status> {
    let extension =
        task.output.as_ref().and_then(|path| path.extension()).map(|it| it.to_string_lossy().to_lowercase());
    let format = match (task.format, extension.as_deref()) {
        (Some(format), _) => format,
        (None, Some("svg")) => Format::Svg,
        (None, None | Some("dot" | "gv")) => Format::Dot,
        (None, Some(other)) => {
            return Err(Fault::new(format!("cannot draw a `.{other}` file"))
                .help("name it `.svg` or `.dot`, or give `--format`"));
        }
    };
    let session = open_quietly(options.setup(&task.worlds))?;
    let picture = draw::draw(&session, task.subject, format)?;
    match &task.output {
        Some(path) => session.host().write_text(path, &format!("{picture}\n"))?,
        None => say(picture)?,
    }
    Ok(Status::Success)
}

pub fn start_world(folder: &Path) -> Outcome<Status> {
    if let Some(taken) = STARTER.iter().map(|(name, _)| folder.join(name)).find(|path| path.exists()) {
        return Err(Fault::new(format!("`{}` exists already, so nothing was written", taken.display()))
            .help("choose another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| FileError::Unwritable(folder.into(), error))?;
    let disk: &dyn Host = &Disk::default();
    STARTER.iter().try_for_each(|(name, text)| disk.write_text(&folder.join(name), text))?;
    let is_shadowed = WorldName(folder.into()).built_in(disk).is_some();
    let path = format!("{}{}", if is_shadowed { "./" } else { "" }, folder.display());
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    say(format!("Made a world in {path}. Try:\n  askworld {path}\n  askworld play {path}\n  askworld test {path}"))?;
    Ok(Status::Success)
}
