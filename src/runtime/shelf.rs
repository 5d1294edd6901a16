//! The saves that a replay meets: each as it was when first opened, or as the replay itself has written it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::text::{absolute, read_file_up_to};

enum FirstSight {
    /// Opened, and still on disk as it was.
    Opened,
    /// Opened, and written over since.
    Kept(Rc<str>),
    Written,
}

#[derive(Default)]
pub struct Shelf {
    seen: HashMap<PathBuf, FirstSight>,
    /// In a replay, which writes no file, these stand in for the disk.
    stand_ins: Option<HashMap<PathBuf, Rc<str>>>,
}

impl Shelf {
    pub fn for_replay(&self) -> Self {
        let kept = self.seen.iter().filter_map(|(path, sight)| match sight {
            FirstSight::Kept(text) => Some((path.clone(), text.clone())),
            _ => None,
        });
        Self { seen: HashMap::new(), stand_ins: Some(kept.collect()) }
    }

    pub fn is_for_replay(&self) -> bool {
        self.stand_ins.is_some()
    }

    pub fn stand_in(&self, path: &Path) -> Option<Rc<str>> {
        self.stand_ins.as_ref()?.get(&absolute(path)).cloned()
    }

    pub fn set_stand_in(&mut self, path: &Path, text: &str) {
        self.stand_ins.get_or_insert_default().insert(absolute(path), text.into());
    }

    pub fn note_opening(&mut self, path: &Path) {
        self.seen.entry(absolute(path)).or_insert(FirstSight::Opened);
    }

    pub fn prepare_to_write(&mut self, path: &Path, max_bytes: usize) {
        let sight = self.seen.entry(absolute(path)).or_insert(FirstSight::Written);
        if let FirstSight::Opened = sight {
            *sight = read_file_up_to(path, max_bytes).map_or(FirstSight::Written, |text| FirstSight::Kept(text.into()));
        }
    }
}
