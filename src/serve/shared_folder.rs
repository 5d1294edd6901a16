//! The one folder that a local workbench may read and write, and the files in it that it may.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use crate::host::{Disk, Host, MAX_TEXT_BYTES};
use crate::report::{media_type, with_slashes};

const MOST_ENTRIES: usize = 2000;
const TOOL_FOLDERS: [&str; 2] = ["node_modules", "target"];
const TEXT_ENDINGS: [&str; 4] = [".rhai", ".transcript", ".css", ".md"];

pub struct SharedFolder(PathBuf);

#[derive(Serialize)]
pub struct Listing {
    name: String,
    /// What the page knows the folder's desk by.
    path: String,
    files: Vec<ListedFile>,
}

#[derive(Serialize)]
struct ListedFile {
    path: String,
    /// It changes when the file does.
    stamp: String,
}

/// On Windows, a colon would name a drive or a file's hidden stream.
fn is_visited(name: &str) -> bool {
    !name.starts_with('.') && !name.contains([':', '\\']) && !TOOL_FOLDERS.contains(&name)
}

fn is_shared_kind(path: &str) -> bool {
    TEXT_ENDINGS.iter().any(|it| path.ends_with(it)) || media_type(path).is_some()
}

impl SharedFolder {
    pub fn new(folder: &Path) -> Self {
        Self(Disk::default().resolve(folder))
    }

    pub fn list(&self) -> io::Result<Listing> {
        let walk = walkdir::WalkDir::new(&self.0)
            .sort_by_file_name()
            .into_iter();
        let entries = walk
            .filter_entry(|it| it.depth() == 0 || it.file_name().to_str().is_some_and(is_visited));
        let mut files = Vec::new();
        // A file that could not be listed would look deleted, so an error fails the whole list.
        for (count, entry) in entries.enumerate() {
            if count > MOST_ENTRIES {
                let text = format!("it has over {MOST_ENTRIES} files, so choose a smaller folder");
                return Err(io::Error::other(text));
            }
            let entry = entry?;
            let path = with_slashes(entry.path().strip_prefix(&self.0).unwrap_or(entry.path()));
            let facts = entry.metadata()?;
            if facts.is_file() && is_shared_kind(&path) && facts.len() <= MAX_TEXT_BYTES as u64 {
                let age = facts.modified()?.duration_since(SystemTime::UNIX_EPOCH);
                let stamp = format!("{} {}", age.unwrap_or_default().as_nanos(), facts.len());
                files.push(ListedFile { path, stamp });
            }
        }
        Ok(Listing {
            name: self
                .0
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            path: self.0.to_string_lossy().into(),
            files,
        })
    }

    /// Refuses whatever `list` would not show. A link may lead out of the folder, so none is followed.
    fn real_path(&self, path: &str) -> io::Result<PathBuf> {
        let refused = || {
            io::Error::new(
                ErrorKind::PermissionDenied,
                format!("`{path}` is not shared with the workbench"),
            )
        };
        let mut real = self.0.clone();
        for part in Path::new(path).components() {
            let Component::Normal(name) = part else {
                return Err(refused());
            };
            real.push(name);
            if !name.to_str().is_some_and(is_visited) || real.is_symlink() {
                return Err(refused());
            }
        }
        let is_unfit = real
            .metadata()
            .is_ok_and(|it| !it.is_file() || it.len() > MAX_TEXT_BYTES as u64);
        (is_shared_kind(path) && !is_unfit)
            .then_some(real)
            .ok_or_else(refused)
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        std::fs::read(self.real_path(path)?)
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let real = self.real_path(path)?;
        std::fs::create_dir_all(real.parent().unwrap_or(&self.0))?;
        Disk::default().write(&real, &mut |file| file.write_all(bytes))
    }

    pub fn remove(&self, path: &str) -> io::Result<()> {
        std::fs::remove_file(self.real_path(path)?)
    }
}
