//! A host whose files are a map: for a browser, an editor's unsaved text, a replay and tests.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::{Entry, Host, Writer};

/// Alone, it has only the files written to it, and its time stands still.
#[derive(Default)]
pub struct Memory {
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    beneath: Option<Rc<dyn Host>>,
}

impl Memory {
    /// Reads through to another host, but never writes to it.
    pub fn over(beneath: Rc<dyn Host>) -> Self {
        Self {
            files: RefCell::default(),
            beneath: Some(beneath),
        }
    }

    pub fn put(&self, path: &Path, contents: impl Into<Vec<u8>>) {
        self.files
            .borrow_mut()
            .insert(self.resolve(path), contents.into());
    }

    pub fn remove(&self, path: &Path) {
        self.files.borrow_mut().remove(&self.resolve(path));
    }
}

impl Host for Memory {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let files = self.files.borrow();
        let whole = self.resolve(path);
        match files.range(whole.clone()..).next() {
            Some((file, _)) if *file == whole => Some(Entry::File),
            Some((file, _)) if file.starts_with(&whole) => Some(Entry::Folder),
            _ => self.beneath.as_ref()?.entry(path),
        }
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match (self.files.borrow().get(&self.resolve(path)), &self.beneath) {
            (Some(bytes), _) => Ok(bytes[..most.min(bytes.len())].to_vec()),
            (None, Some(beneath)) => beneath.read(path, most),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn write(&self, path: &Path, contents: Writer) -> io::Result<()> {
        let mut bytes = Vec::new();
        contents(&mut bytes).map(|()| self.put(path, bytes))
    }

    fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let files = self.files.borrow();
        let whole = self.resolve(folder);
        let inside = files
            .keys()
            .filter_map(|file| file.strip_prefix(&whole).ok());
        let own = inside
            .filter(|rest| (1..=depth).contains(&rest.components().count()))
            .map(|rest| folder.join(rest));
        let beneath = self
            .beneath
            .iter()
            .flat_map(|beneath| beneath.files_under(folder, depth));
        own.chain(beneath)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        if let Some(beneath) = &self.beneath {
            return beneath.resolve(path);
        }
        path.components()
            .fold(PathBuf::from("/"), |mut whole, part| {
                match part {
                    Component::ParentDir => _ = whole.pop(),
                    Component::Normal(name) => whole.push(name),
                    _ => {}
                }
                whole
            })
    }

    fn elapsed(&self) -> Duration {
        self.beneath
            .as_ref()
            .map_or(Duration::ZERO, |beneath| beneath.elapsed())
    }

    fn home(&self) -> Option<PathBuf> {
        self.beneath.as_ref()?.home()
    }

    fn library_checkout(&self) -> Option<&Path> {
        self.beneath.as_ref()?.library_checkout()
    }
}
