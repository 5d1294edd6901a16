//! Reads a download in which everyone's files lie together as if each student had a folder, so that
//! `handins/[doeann_101]/stall.rhai` is the file `handins/doeann_101_9001_stall.rhai`.

use std::path::{Path, PathBuf};

use super::Disk;
use crate::host::download_names::{DownloadName, latest_attempt, without_upload_number};
use crate::host::{Entry, Host};

/// A path that leads into such a folder, or to the folder itself.
pub struct StudentsPath {
    folder: PathBuf,
    /// Each file's own name, with where it really is.
    files: Vec<(String, PathBuf)>,
    inner: PathBuf,
}

impl StudentsPath {
    pub fn of(disk: &Disk, path: &Path) -> Option<Self> {
        let key_of = |it: &Path| {
            Some(
                it.file_name()?
                    .to_str()?
                    .strip_prefix('[')?
                    .strip_suffix(']')?
                    .to_owned(),
            )
        };
        let (folder, key) = path.ancestors().find_map(|it| Some((it, key_of(it)?)))?;
        let download = Path::new(".").join(folder.parent()?);
        let named = disk.files_under(&download, 1).into_iter();
        let named = named.filter_map(|file| Some((DownloadName::of(&file)?, file)));
        let own = latest_attempt(named.filter(|it| it.0.key == key).collect());
        (!own.is_empty()).then(|| Self {
            folder: folder.into(),
            files: own
                .into_iter()
                .filter_map(|(name, file)| Some((name.file?, file)))
                .collect(),
            inner: path.strip_prefix(folder).unwrap_or(path).into(),
        })
    }

    /// The file that it leads to or into. An import still has the name from before it was numbered.
    fn file(&self) -> Option<&(String, PathBuf)> {
        let wanted = self.inner.iter().next()?.to_str()?;
        let exact = self.files.iter().find(|it| it.0 == wanted);
        exact.or_else(|| {
            self.files
                .iter()
                .rfind(|it| without_upload_number(&it.0) == wanted)
        })
    }

    fn below(&self, file: impl Into<PathBuf>) -> PathBuf {
        let mut path = file.into();
        path.extend(self.inner.iter().skip(1));
        path
    }

    pub fn real(&self) -> Option<PathBuf> {
        Some(self.below(&self.file()?.1))
    }

    fn is_folder_itself(&self) -> bool {
        self.inner.as_os_str().is_empty()
    }

    pub fn entry(&self, disk: &Disk) -> Option<Entry> {
        match self.is_folder_itself() {
            true => Some(Entry::Folder),
            false => disk.entry(&self.real()?),
        }
    }

    /// Each by its path from here.
    pub fn files_under(&self, disk: &Disk, depth: usize) -> Vec<PathBuf> {
        if self.is_folder_itself() {
            return self.files.iter().map(|it| PathBuf::from(&it.0)).collect();
        }
        let Some(real) = self.real() else {
            return Vec::new();
        };
        let inside = |file: PathBuf| Some(file.strip_prefix(&real).ok()?.into());
        disk.files_under(&real, depth)
            .into_iter()
            .filter_map(inside)
            .collect()
    }

    pub fn resolved(&self, disk: &Disk) -> PathBuf {
        let mut whole = disk.resolve(self.folder.parent().unwrap_or(Path::new("")));
        whole.extend(self.folder.file_name());
        match self.file() {
            Some((name, _)) => self.below(whole.join(name)),
            None if self.is_folder_itself() => whole,
            None => whole.join(&self.inner),
        }
    }
}
