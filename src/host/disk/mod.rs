//! The host of a real machine. On the command line, a zip is read as a folder, and so are one
//! student's files in a class's download.

mod students_folder;

#[cfg(feature = "cli")]
mod zip_archive;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Entry, Host, Writer};
use students_folder::StudentsPath;
#[cfg(feature = "cli")]
use zip_archive::ZipPath;
#[cfg(feature = "cli")]
pub use zip_archive::zipped;

pub struct Disk {
    start: Instant,
    checkout: Option<PathBuf>,
}

impl Default for Disk {
    fn default() -> Self {
        Self {
            start: Instant::now(),
            checkout: std::env::var_os("ASKWORLD_LIBRARY").map(PathBuf::from),
        }
    }
}

impl Host for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        if let Some(students) = StudentsPath::of(self, path) {
            return students.entry(self);
        }
        #[cfg(feature = "cli")]
        if let Some(zipped) = ZipPath::of(path) {
            return zipped.entry();
        }
        let kind = fs::metadata(path).ok()?.file_type();
        Some(match (kind.is_dir(), kind.is_file()) {
            (true, _) => Entry::Folder,
            (_, true) => Entry::File,
            _ => Entry::Stream,
        })
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        if let Some(students) = StudentsPath::of(self, path) {
            return self.read(&students.real().ok_or(io::ErrorKind::NotFound)?, most);
        }
        #[cfg(feature = "cli")]
        if let Some(zipped) = ZipPath::of(path) {
            return zipped.read(most);
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(most as u64)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    }

    fn write(&self, path: &Path, contents: Writer) -> io::Result<()> {
        let target = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
        if self.entry(&target) == Some(Entry::Stream) {
            return contents(&mut File::create(&target)?);
        }
        let permissions = fs::metadata(&target)
            .ok()
            .map(|existing| existing.permissions());
        // A rename would replace the file all the same.
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::other(format!(
                "there is no folder `{}`",
                folder.display()
            )));
        }
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let mut buffered = io::BufWriter::new(file.as_file_mut());
        contents(&mut buffered)?;
        buffered.into_inner()?.sync_all()?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        file.persist(target)
            .map(drop)
            .map_err(|failure| failure.error)
    }

    fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        if let Some(students) = StudentsPath::of(self, folder) {
            let paths = students.files_under(self, depth).into_iter();
            return paths.map(|path| folder.join(path)).collect();
        }
        #[cfg(feature = "cli")]
        if let Some(zipped) = ZipPath::of(folder) {
            let paths = zipped.files_under(depth).into_iter();
            return paths.map(|path| folder.join(path)).collect();
        }
        let entries = walkdir::WalkDir::new(folder)
            .min_depth(1)
            .max_depth(depth)
            .sort_by_file_name();
        entries
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|path| !path.is_dir())
            .collect()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        if let Some(students) = StudentsPath::of(self, path) {
            return students.resolved(self);
        }
        #[cfg(feature = "cli")]
        if let Some(Ok(whole)) = ZipPath::of(path).map(|zipped| zipped.resolved()) {
            return whole;
        }
        let path = Path::new(".").join(path);
        dunce::canonicalize(&path)
            .or_else(|_| std::path::absolute(&path))
            .unwrap_or(path)
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn library_checkout(&self) -> Option<&Path> {
        self.checkout.as_deref()
    }
}
