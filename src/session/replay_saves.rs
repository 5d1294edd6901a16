//! The saves that a replay meets: each as it was when first opened, or as the replay itself has
//! written it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::host::{Host, Memory};

enum SaveStatus {
    /// Opened, and still on disk as it was.
    Opened,
    /// Opened, and written over since.
    Kept(String),
    Written,
}

#[derive(Default)]
pub struct ReplaySaves {
    seen: HashMap<PathBuf, SaveStatus>,
    /// In a replay, which writes no file, this stands in for the host.
    pub stand_in: Option<Rc<dyn Host>>,
}

impl ReplaySaves {
    pub fn for_replay(&self, host: Rc<dyn Host>) -> Self {
        let stand_in = Memory::over(host);
        for (path, sight) in &self.seen {
            if let SaveStatus::Kept(text) = sight {
                stand_in.put(path, text.as_str());
            }
        }
        Self {
            seen: HashMap::new(),
            stand_in: Some(Rc::new(stand_in)),
        }
    }

    pub fn note_opening(&mut self, host: &dyn Host, path: &Path) {
        self.seen
            .entry(host.resolve(path))
            .or_insert(SaveStatus::Opened);
    }

    pub fn prepare_to_write(&mut self, host: &dyn Host, path: &Path, max_bytes: usize) {
        let sight = self
            .seen
            .entry(host.resolve(path))
            .or_insert(SaveStatus::Written);
        if let SaveStatus::Opened = sight {
            *sight = host
                .read_text_up_to(path, max_bytes)
                .map_or(SaveStatus::Written, SaveStatus::Kept);
        }
    }
}
