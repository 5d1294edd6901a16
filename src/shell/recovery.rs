//! A save of the world that a closed terminal would have lost, and word of it at the next start.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::session::Session;

/// Where the history of lines and the recovery saves are kept.
pub fn state_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    let folder = chosen
        .filter(|it| it.is_absolute())
        .or_else(dirs::state_dir)
        .or_else(dirs::data_local_dir)?
        .join("askworld");
    std::fs::create_dir_all(&folder).is_ok().then_some(folder)
}

/// A save waits in this folder until a prompt has mentioned it.
const UNMENTIONED: &str = "unmentioned";

/// Writes a recovery save. Errors are ignored, since the terminal has already closed.
pub fn leave_save(session: &Session) -> Option<()> {
    let folder = session.has_work().then(state_folder)??.join(UNMENTIONED);
    let seconds = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    std::fs::create_dir_all(&folder).ok()?;
    session
        .save(&folder.join(format!("recovery-{seconds}-{}.json", std::process::id())))
        .ok()
}

/// The saves that were left since a prompt last asked.
pub fn take_saves() -> Vec<PathBuf> {
    let Some(folder) = state_folder() else {
        return Vec::new();
    };
    let waiting = folder
        .join(UNMENTIONED)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let waiting = waiting.filter(|it| it.path().extension().is_some_and(|it| it == "json"));
    let moved = waiting.filter_map(|it| {
        Some(folder.join(it.file_name())).filter(|to| std::fs::rename(it.path(), to).is_ok())
    });
    moved.collect()
}
