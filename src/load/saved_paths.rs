//! A save names each script by its path from the save's own folder, so it tells nothing of its
//! author's machine.

use std::path::{Component, Path, PathBuf};

use crate::host::Host;
use crate::program::Imports;
use crate::report::Origin;
use crate::world::Text;

#[derive(Clone, Copy)]
enum Direction {
    Writing,
    Reading,
}

/// Respells paths on their way into a save, or out of one.
pub struct SavedPaths {
    folder: PathBuf,
    direction: Direction,
}

impl SavedPaths {
    pub fn for_writing(host: &dyn Host, save: &Path) -> Self {
        Self {
            folder: host.resolve(&save.with_file_name("")),
            direction: Direction::Writing,
        }
    }

    pub fn for_reading(host: &dyn Host, save: &Path) -> Self {
        Self {
            direction: Direction::Reading,
            ..Self::for_writing(host, save)
        }
    }

    /// Two respellings that, one after the other, take paths from beside one file to beside
    /// another.
    pub fn for_moving(from: &Path, to: &Path) -> [Self; 2] {
        [(from, Direction::Writing), (to, Direction::Reading)].map(|(file, direction)| Self {
            folder: file.with_file_name(""),
            direction,
        })
    }

    pub fn path(&self, path: &Path) -> PathBuf {
        match self.direction {
            // Between two drives there is no relative path.
            Direction::Writing => {
                match pathdiff::diff_paths(path, &self.folder).filter(|it| it.is_relative()) {
                    Some(relative) => relative
                        .iter()
                        .map(|it| it.to_string_lossy())
                        .collect::<Vec<_>>()
                        .join("/")
                        .into(),
                    None => path.into(),
                }
            }
            // Before format 3, every path was absolute.
            Direction::Reading if path.has_root() => path.into(),
            Direction::Reading => path
                .components()
                .fold(self.folder.clone(), |mut whole, part| {
                    match part {
                        // A `..` that would climb above the root is kept, so that distinct paths
                        // stay distinct.
                        Component::ParentDir if whole.file_name().is_some() => _ = whole.pop(),
                        Component::CurDir => {}
                        part => whole.push(part),
                    }
                    whole
                }),
        }
    }

    pub fn origin(&self, origin: &mut Origin) {
        if let Origin::File(path) = origin {
            *path = self.path(path);
        }
    }

    pub fn imports(&self, imports: &mut Imports) {
        for origin in imports.values_mut() {
            self.origin(origin);
        }
    }

    /// What errors call a script. That is its whole path if it lay outside the prompt's folder.
    pub fn name(&self, name: &mut String) {
        if matches!(self.direction, Direction::Writing) && Path::new(name).has_root() {
            *name = self.path(Path::new(name)).display().to_string();
        }
    }

    /// How a stored function knows its file. A built-in script's path has no root, so in a save a
    /// file's begins `./`.
    pub fn function_home(&self, home: &Text) -> Text {
        let path = Path::new(home.as_str());
        match self.direction {
            Direction::Writing if path.has_root() => {
                format!("./{}", self.path(path).display()).into()
            }
            Direction::Reading if home.starts_with("./") => {
                self.path(path).to_string_lossy().as_ref().into()
            }
            _ => home.clone(),
        }
    }
}
