//! Reads a zip as if it were a folder, so that `class.zip/ann.zip/wizard.rhai` is a path like any
//! other. Also writes one.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::host::{Entry, MOST_INNER_ZIP_BYTES, MOST_NESTED_ZIPS, is_zip, unmetered};

/// A zip with more entries is no one's homework.
const MOST_ENTRIES: usize = 20_000;
/// Marking opens the same few again for every test and seed.
const MOST_KEPT_OPEN: usize = 12;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
    /// The path of each file, with its index.
    files: BTreeMap<PathBuf, usize>,
}

/// A zip's path, and when the file that holds it was last changed.
type Identity = (PathBuf, Option<SystemTime>, u64);

static KEPT_OPEN: Mutex<VecDeque<(Identity, Arc<Archive>)>> = Mutex::new(VecDeque::new());

impl Archive {
    fn new(source: Box<dyn Source>) -> io::Result<Self> {
        let mut zip = ZipArchive::new(source)?;
        let mut files = BTreeMap::new();
        for index in 0..zip.len().min(MOST_ENTRIES) {
            let entry = zip.by_index_raw(index)?;
            // macOS writes names in UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => entry.name()?.to_string(),
            };
            let name = name.replace('\\', "/");
            let path = PathBuf::from(name.trim_start_matches("./"));
            let stays_inside = path
                .components()
                .all(|it| matches!(it, Component::Normal(_)));
            if stays_inside && !entry.is_dir() && !name.ends_with('/') {
                files.insert(path, index);
            }
        }
        let zip = Mutex::new(zip);
        Ok(Self { zip, files })
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        let index = *self.files.get(file).ok_or(io::ErrorKind::NotFound)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        zip.by_index(index)?
            .take(most as u64)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn open_inner(&self, file: &Path) -> io::Result<Self> {
        let bytes = self.read(file, MOST_INNER_ZIP_BYTES + 1)?;
        if bytes.len() > MOST_INNER_ZIP_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Self::new(Box::new(Cursor::new(bytes)))
    }

    /// Threads share them, so none counts them among its memory.
    fn kept(identity: Identity, open: impl FnOnce() -> io::Result<Self>) -> Option<Arc<Self>> {
        unmetered(|| {
            let mut kept = KEPT_OPEN.lock().unwrap_or_else(PoisonError::into_inner);
            let known = kept.iter().position(|it| it.0 == identity);
            let entry = match known.and_then(|at| kept.remove(at)) {
                Some(entry) => entry,
                None => (identity.clone(), Arc::new(open().ok()?)),
            };
            kept.truncate(MOST_KEPT_OPEN);
            Some(kept.push_front_mut(entry).1.clone())
        })
    }
}

/// A path that leads into a zip, or to the zip itself.
pub struct ZipPath {
    outermost: PathBuf,
    inner: PathBuf,
}

impl ZipPath {
    pub fn of(path: &Path) -> Option<Self> {
        let outermost = path.ancestors().find(|it| is_zip(it) && it.is_file())?;
        let mut inner = PathBuf::new();
        for part in path.strip_prefix(outermost).ok()?.components() {
            match part {
                Component::ParentDir if !inner.pop() => return None,
                Component::Normal(name) => inner.push(name),
                _ => {}
            }
        }
        Some(Self {
            outermost: outermost.into(),
            inner,
        })
    }

    /// The innermost zip on the path that opens, and the rest of the path.
    fn open(&self) -> Option<(Arc<Archive>, &Path)> {
        let facts = self.outermost.metadata().ok()?;
        let identity = |path: &Path| (path.into(), facts.modified().ok(), facts.len());
        let mut path = dunce::canonicalize(&self.outermost).ok()?;
        let open = || Archive::new(Box::new(BufReader::new(File::open(&self.outermost)?)));
        let mut archive = Archive::kept(identity(&path), open)?;
        let mut rest = self.inner.as_path();
        for _ in 1..MOST_NESTED_ZIPS {
            let is_inner_zip = |it: &&Path| is_zip(it) && archive.files.contains_key(*it);
            let Some(file) = rest.ancestors().find(is_inner_zip) else {
                break;
            };
            path.push(file);
            let Some(inner) = Archive::kept(identity(&path), || archive.open_inner(file)) else {
                break;
            };
            archive = inner;
            rest = rest.strip_prefix(file).ok()?;
        }
        Some((archive, rest))
    }

    /// A zip that cannot be opened is a plain file.
    pub fn entry(&self) -> Option<Entry> {
        let Some((archive, rest)) = self.open() else {
            return self.inner.as_os_str().is_empty().then_some(Entry::File);
        };
        match archive.files.range(rest.to_owned()..).next() {
            Some((file, _)) if file == rest => Some(Entry::File),
            Some((file, _)) if file.starts_with(rest) => Some(Entry::Folder),
            _ => rest.as_os_str().is_empty().then_some(Entry::Folder),
        }
    }

    pub fn read(&self, most: usize) -> io::Result<Vec<u8>> {
        let damaged = || io::Error::other("the zip is damaged");
        let (archive, rest) = self.open().ok_or_else(damaged)?;
        archive.read(rest, most)
    }

    /// The files below it, to that depth, each by its path from here.
    pub fn files_under(&self, depth: usize) -> Vec<PathBuf> {
        let Some((archive, rest)) = self.open() else {
            return Vec::new();
        };
        let later = archive.files.range(rest.to_owned()..);
        let below = later.map_while(|(file, _)| file.strip_prefix(rest).ok());
        below
            .filter(|path| (1..=depth).contains(&path.components().count()))
            .map(Into::into)
            .collect()
    }

    pub fn resolved(&self) -> io::Result<PathBuf> {
        let mut whole = dunce::canonicalize(&self.outermost)?;
        whole.extend(&self.inner);
        Ok(whole)
    }
}

/// A zip of files, each with its path and its contents.
pub fn zipped<N: AsRef<str>, C: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, C)>,
) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path.as_ref(), SimpleFileOptions::default())?;
        zip.write_all(contents.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
