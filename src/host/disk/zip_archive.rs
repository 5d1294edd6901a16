//! Reads a zip as if it were a folder, so that `class/ann.zip/wizard.rhai` is a path like any other.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::host::Entry;

/// A zip with more entries is no one's homework.
const MOST_ENTRIES: usize = 20_000;

/// A path that leads into a zip, or to the zip itself.
pub struct ZipPath {
    archive: PathBuf,
    inner: PathBuf,
}

impl ZipPath {
    pub fn of(path: &Path) -> Option<Self> {
        let is_zip = |it: &&Path| {
            it.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
                && it.is_file()
        };
        let archive = path.ancestors().find(is_zip)?;
        let mut inner = PathBuf::new();
        for part in path.strip_prefix(archive).ok()?.components() {
            match part {
                Component::ParentDir if !inner.pop() => return None,
                Component::Normal(name) => inner.push(name),
                _ => {}
            }
        }
        Some(Self {
            archive: archive.into(),
            inner,
        })
    }

    fn open(&self) -> io::Result<ZipArchive<File>> {
        Ok(ZipArchive::new(File::open(&self.archive)?)?)
    }

    /// The path of each file, with its index in the archive.
    fn files(archive: &ZipArchive<File>) -> Vec<(PathBuf, usize)> {
        let file_at = |index| {
            let name = archive.name_for_index(index)?.ok()?.replace('\\', "/");
            let path = PathBuf::from(&name);
            let stays_inside = path
                .components()
                .all(|it| matches!(it, Component::Normal(_)));
            (stays_inside && !name.ends_with('/')).then_some((path, index))
        };
        (0..archive.len().min(MOST_ENTRIES))
            .filter_map(file_at)
            .collect()
    }

    /// A damaged zip is a plain file.
    pub fn entry(&self) -> Option<Entry> {
        let is_whole = self.inner.as_os_str().is_empty();
        let Ok(archive) = self.open() else {
            return is_whole.then_some(Entry::File);
        };
        let files = Self::files(&archive);
        match files.iter().find(|(path, _)| path.starts_with(&self.inner)) {
            Some((path, _)) if *path == self.inner => Some(Entry::File),
            found => (is_whole || found.is_some()).then_some(Entry::Folder),
        }
    }

    pub fn read(&self, most: usize) -> io::Result<Vec<u8>> {
        let mut archive = self.open()?;
        let files = Self::files(&archive);
        let (_, index) = files
            .iter()
            .find(|it| it.0 == self.inner)
            .ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        archive
            .by_index(*index)?
            .take(most as u64)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The files below it, to that depth, each by its path from here.
    pub fn files_under(&self, depth: usize) -> Vec<PathBuf> {
        let files = self.open().map(|it| Self::files(&it)).unwrap_or_default();
        let below = files
            .iter()
            .filter_map(|(path, _)| path.strip_prefix(&self.inner).ok());
        let mut paths: Vec<PathBuf> = below
            .filter(|path| (1..=depth).contains(&path.components().count()))
            .map(Into::into)
            .collect();
        paths.sort();
        paths
    }

    pub fn resolved(&self) -> io::Result<PathBuf> {
        let mut whole = self.archive.canonicalize()?;
        whole.extend(&self.inner);
        Ok(whole)
    }
}
