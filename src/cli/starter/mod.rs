//! `askworld new`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{ExitStatus, say};
use crate::course::BuiltInLesson;
use crate::host::{Disk, FileError, Host};
use crate::report::{Fault, Outcome};
use crate::session::WorldName;

/// Stands in a starter's title page for the new game's own IFID.
const IFID_MARK: &str = "NEW-GAMES-IFID";

static WORLD: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/world");
static ASSIGNMENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/assignment");

pub enum Starter {
    World,
    Assignment,
    Lesson(BuiltInLesson),
}

impl Starter {
    fn files(&self) -> Vec<(&'static str, &'static str)> {
        let files = match self {
            Self::World => WORLD.files(),
            Self::Assignment => ASSIGNMENT.files(),
            Self::Lesson(lesson) => return lesson.files().collect(),
        };
        files
            .filter_map(|it| it.path().to_str().zip(it.contents_utf8()))
            .collect()
    }

    /// `DIR` stands for the folder.
    fn welcome(&self) -> &'static str {
        match self {
            Self::World => {
                "Made a world in DIR. Try:\n  askworld DIR\n  askworld play DIR\n  askworld test DIR"
            }
            Self::Assignment | Self::Lesson(_) => {
                "Made an assignment in DIR. Try:\n  askworld mark DIR DIR/model.rhai DIR/starter.rhai\n  \
                 askworld handout DIR"
            }
        }
    }
}

pub fn write_files<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, String)>,
) -> Outcome<()> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::Unwritable(folder.into(), error))?;
    let disk: &dyn Host = &Disk::default();
    for (name, text) in files {
        disk.write_text(&folder.join(name), &text)?;
    }
    Ok(())
}

pub fn write(folder: &Path, starter: &Starter) -> Outcome<ExitStatus> {
    let files = starter.files();
    if let Some(taken) = files
        .iter()
        .map(|it| folder.join(it.0))
        .find(|path| path.exists())
    {
        return Err(Fault::new(format!(
            "`{}` exists already, so nothing was written",
            taken.display()
        ))
        .help("choose another folder"));
    }
    let ifid = uuid::Builder::from_random_bytes(rand::random()).into_uuid();
    let ifid = ifid.to_string().to_uppercase();
    write_files(
        folder,
        files
            .iter()
            .map(|(name, text)| (*name, text.replace(IFID_MARK, &ifid))),
    )?;
    let is_shadowed = WorldName(folder.into())
        .built_in(&Disk::default())
        .is_some();
    let path = format!(
        "{}{}",
        if is_shadowed { "./" } else { "" },
        folder.display()
    );
    let path = if path.contains(' ') {
        format!("\"{path}\"")
    } else {
        path
    };
    say(starter.welcome().replace("DIR", &path))?;
    Ok(ExitStatus::Success)
}
