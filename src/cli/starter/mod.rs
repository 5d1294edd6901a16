//! `askworld new`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{ExitStatus, say};
use crate::host::{Disk, FileError, Host};
use crate::report::{Fault, Outcome};
use crate::session::WorldName;

/// Stands in a starter's title page for the new game's own IFID.
const IFID_MARK: &str = "NEW-GAMES-IFID";

pub struct Starter {
    files: Dir<'static>,
    /// `DIR` stands for the folder.
    welcome: &'static str,
}

pub const WORLD: Starter = Starter {
    files: include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/world"),
    welcome: "Made a world in DIR. Try:\n  askworld DIR\n  askworld play DIR\n  askworld test DIR",
};

pub const ASSIGNMENT: Starter = Starter {
    files: include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/assignment"),
    welcome: "Made an assignment in DIR. Try:\n  askworld mark DIR DIR/model.rhai \
              DIR/starter.rhai\nHand out all but model.rhai and 4-any-sales.transcript, which is \
              hidden.",
};

pub fn write(folder: &Path, starter: &Starter) -> Outcome<ExitStatus> {
    if let Some(taken) = starter
        .files
        .files()
        .map(|file| folder.join(file.path()))
        .find(|path| path.exists())
    {
        return Err(Fault::new(format!(
            "`{}` exists already, so nothing was written",
            taken.display()
        ))
        .help("choose another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| FileError::Unwritable(folder.into(), error))?;
    let disk: &dyn Host = &Disk::default();
    let ifid = uuid::Builder::from_random_bytes(rand::random()).into_uuid();
    let ifid = ifid.to_string().to_uppercase();
    for file in starter.files.files() {
        disk.write_text(
            &folder.join(file.path()),
            &file
                .contents_utf8()
                .unwrap_or_default()
                .replace(IFID_MARK, &ifid),
        )?;
    }
    let is_shadowed = WorldName(folder.into()).built_in(disk).is_some();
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
    say(starter.welcome.replace("DIR", &path))?;
    Ok(ExitStatus::Success)
}
