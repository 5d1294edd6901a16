//! The documents that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use line_index::LineIndex;

use super::file_uri::{path_on_disk, uri_for};

use crate::assist::FileAnalysis;
use crate::host::{Host, Memory};
use crate::report::{Fault, Outcome};
use crate::session::Setup;

pub struct Document {
    pub text: String,
    pub lines: LineIndex,
    /// Where its text stands for the loader.
    path: PathBuf,
    /// Dropped at any edit, since one file's classes bear on another's.
    analysis: Option<Rc<FileAnalysis>>,
}

pub struct Documents {
    setup: Setup,
    /// The open files, over the disk.
    unsaved: Rc<Memory>,
    /// By URI, as the editor spells it.
    open: BTreeMap<String, Document>,
}

impl Documents {
    pub fn new(setup: Setup) -> Self {
        let unsaved = Rc::new(Memory::over(setup.host.clone()));
        Self {
            setup: Setup {
                host: unsaved.clone(),
                ..setup
            },
            unsaved,
            open: BTreeMap::new(),
        }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.setup.host
    }

    pub fn get(&self, uri: &str) -> Outcome<&Document> {
        self.open
            .get(uri)
            .ok_or_else(|| Fault::new("that file is not open"))
    }

    /// Those that the user can edit. A `git:` document is an old version, whose mistakes are past
    /// mending.
    pub fn editable(&self) -> Vec<String> {
        self.open
            .keys()
            .filter(|uri| path_on_disk(uri).is_some() || uri.starts_with("untitled:"))
            .cloned()
            .collect()
    }

    pub fn set_text(&mut self, uri: String, text: String) {
        // Any other kind of document gets a path in a folder that is not there, so it cannot stand
        // in for a file.
        let made_up = || {
            format!(
                "/unsaved/{}.rhai",
                uri.replace(|c: char| !c.is_alphanumeric(), "-")
            )
            .into()
        };
        let path = self
            .host()
            .resolve(&path_on_disk(&uri).unwrap_or_else(made_up));
        self.unsaved.put(&path, text.clone());
        self.open.insert(
            uri,
            Document {
                lines: LineIndex::new(&text),
                text,
                path,
                analysis: None,
            },
        );
    }

    pub fn close(&mut self, uri: &str) {
        let Some(closed) = self.open.remove(uri) else {
            return;
        };
        match self.open.values().find(|other| other.path == closed.path) {
            Some(same_file) => self.unsaved.put(&closed.path, same_file.text.clone()),
            None => self.unsaved.remove(&closed.path),
        }
    }

    pub fn forget_analyses(&mut self) {
        for document in self.open.values_mut() {
            document.analysis = None;
        }
    }

    /// Whether a file that some study loaded has changed on disk since.
    pub fn has_stale_analysis(&self) -> bool {
        self.open
            .values()
            .filter_map(|document| document.analysis.as_ref())
            .any(|analysis| analysis.is_out_of_date())
    }

    pub fn analysis(&mut self, uri: &str) -> Outcome<Rc<FileAnalysis>> {
        let document = self.get(uri)?;
        if let Some(analysis) = &document.analysis {
            return Ok(analysis.clone());
        }
        let world = self.setup.worlds.first().map(|it| &*it.0);
        let analysis = Rc::new(FileAnalysis::of(&self.setup, world, &document.path)?);
        self.open
            .entry(uri.into())
            .and_modify(|document| document.analysis = Some(analysis.clone()));
        Ok(analysis)
    }

    /// The URI of a file, by the same symbolic links as that of the document it is reached `from`.
    pub fn uri_of(&self, path: &Path, from: &str) -> Option<String> {
        let open_there = self
            .open
            .iter()
            .filter(|(_, document)| document.path == path);
        if let Some((uri, _)) = open_there.min_by_key(|(uri, _)| *uri != from) {
            return Some(uri.clone());
        }
        let start = path_on_disk(from).unwrap_or_default();
        let by_way_of =
            |folder: &Path| Some(folder.join(path.strip_prefix(self.host().resolve(folder)).ok()?));
        let spelt = start
            .ancestors()
            .skip(1)
            .find_map(by_way_of)
            .unwrap_or_else(|| path.into());
        spelt.is_absolute().then(|| uri_for(&spelt))
    }
}
