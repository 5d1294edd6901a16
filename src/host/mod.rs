//! Files, time and memory. Below the command line, nothing reaches the disk, the clock or the
//! environment but through a host.

mod allocator;
mod decode;
mod disk;
mod download_names;
mod library;
mod memory;
#[cfg(feature = "cli")]
mod pages;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use allocator::{MeteredAllocator, bytes_held, unmetered};
pub use decode::Lines;
pub use disk::Disk;
#[cfg(feature = "cli")]
pub use disk::zipped;
pub use download_names::{DownloadName, latest_attempt};
pub use library::{built_in_files, built_in_transcripts, built_in_worlds, library_paths};
pub use memory::Memory;
#[cfg(feature = "cli")]
pub use pages::{PAGES_ADVICE, built_text, packed_page, page_paths};

/// The most that a script or a line may hold.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// A class's download, a student's zip in that, and one more in that.
pub const MOST_NESTED_ZIPS: usize = 3;
/// One that is inside another is unpacked in memory.
pub const MOST_INNER_ZIP_BYTES: usize = 64 << 20;

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// A script's name without its ending, which an editor may have made `.rhai.txt`.
pub fn script_stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let lower = name.to_ascii_lowercase();
    let stem = lower
        .strip_suffix(".rhai")
        .or(lower.strip_suffix(".rhai.txt"))?;
    Some(name[..stem.len()].into())
}

/// By name, but with 9 before 10.
pub fn sort_by_numbers(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        let orders = a.iter().zip(b.iter());
        let mut orders =
            orders.map(|(a, b)| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
        orders.find(|it| it.is_ne()).unwrap_or_else(|| a.cmp(b))
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
    /// A pipe or a device, which can be read only once.
    Stream,
}

pub type Writer<'a> = &'a mut dyn FnMut(&mut dyn io::Write) -> io::Result<()>;

pub trait Host {
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// The first `most` bytes of a file.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Replaces a file whole or not at all.
    fn write(&self, path: &Path, contents: Writer) -> io::Result<()>;

    /// The files in a folder, to that depth, in order of name.
    fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf>;

    /// The one absolute spelling of a path, which need not exist. An empty path is the current
    /// folder.
    fn resolve(&self, path: &Path) -> PathBuf;

    /// The time since some fixed moment.
    fn elapsed(&self) -> Duration;

    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// A checkout to read the built-in scripts from, so that work on them needs no build.
    fn library_checkout(&self) -> Option<&Path> {
        None
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("there is no file `{}`", .0.display())]
    Missing(PathBuf),
    #[error("`{}` is a folder, not a file", .0.display())]
    Folder(PathBuf),
    #[error("`{}` is larger than the limit of {} MiB", .0.display(), .1 >> 20)]
    TooLarge(PathBuf, usize),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl dyn Host + '_ {
    pub fn read_text(&self, path: &Path) -> Result<String, FileError> {
        self.read_text_up_to(path, MAX_TEXT_BYTES)
    }

    pub fn read_text_up_to(&self, path: &Path, limit: usize) -> Result<String, FileError> {
        Ok(decode::text(&self.read_bytes(path, limit)?))
    }

    pub fn read_bytes(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        self.refuse_folder(path)?;
        match self.read(path, limit.saturating_add(1)) {
            Ok(bytes) if bytes.len() > limit => Err(FileError::TooLarge(path.into(), limit)),
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(FileError::Missing(path.into()))
            }
            Err(error) => Err(FileError::Unreadable(path.into(), error)),
        }
    }

    /// The first few lines of a file, or nothing if there is no such file.
    pub fn opening_of(&self, path: &Path) -> String {
        let start = (self.entry(path) == Some(Entry::File))
            .then(|| self.read(path, 256).ok())
            .flatten();
        decode::text(&start.unwrap_or_default()).trim_start().into()
    }

    pub fn write_text(&self, path: &Path, text: &str) -> Result<(), FileError> {
        self.write_with(path, &mut |file| file.write_all(text.as_bytes()))
    }

    pub fn write_with(&self, path: &Path, contents: Writer) -> Result<(), FileError> {
        self.refuse_folder(path)?;
        self.write(path, contents)
            .map_err(|error| FileError::Unwritable(path.into(), error))
    }

    fn refuse_folder(&self, path: &Path) -> Result<(), FileError> {
        if self.entry(path) == Some(Entry::Folder) {
            Err(FileError::Folder(path.into()))
        } else {
            Ok(())
        }
    }
}
