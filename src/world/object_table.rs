//! Where objects are stored, with the indexes that find them by name and by class.
//!
//! An object's number counts those made before it, and is never used again. A destroyed object
//! keeps its entry, so that errors can name it, until it is forgotten. That leaves gaps among the
//! numbers.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::{Index, IndexMut, Range};

use rustc_hash::FxHashMap;

use super::name::name_hash;
use super::object::Object;
use super::{ObjectId, Symbol};
use crate::report::Guest;

#[derive(Default)]
pub(super) struct ObjectTable {
    /// In order of number.
    entries: Vec<Object>,
    /// The number that the next object gets.
    pub made: u32,
    pub births: u32,
    /// A hash of all the entries' names and classes, and of which are alive. It is kept up to date
    /// by toggling, so it comes back when a change is undone.
    pub census: u64,
    pub by_name: BTreeSet<(u32, u32)>,
    by_class: BTreeSet<(Symbol, u32)>,
    pub by_guest: FxHashMap<Guest, BTreeSet<u32>>,
}

fn census_hash(it: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(it)
}

fn identity_hash(object: &Object) -> u64 {
    census_hash((object.id(), object.class, object.ordinal, &object.name))
}

impl ObjectTable {
    #[inline]
    fn position(&self, index: u32) -> Option<usize> {
        match self.entries.get(index as usize) {
            Some(object) if object.index == index => Some(index as usize),
            _ => self.position_after_gaps(index),
        }
    }

    /// Most work is on the newest objects, which have no gap after them.
    #[inline(never)]
    fn position_after_gaps(&self, index: u32) -> Option<usize> {
        let distance_from_end = self.entries.last()?.index.checked_sub(index)? as usize;
        let earliest = (self.entries.len() - 1).saturating_sub(distance_from_end);
        if self.entries[earliest].index == index {
            return Some(earliest);
        }
        let offset = self.entries[earliest..]
            .binary_search_by_key(&index, |object| object.index)
            .ok()?;
        Some(earliest + offset)
    }

    pub fn id(&self, index: u32) -> ObjectId {
        self[index].id()
    }

    pub fn at(&self, index: u32) -> Option<&Object> {
        self.position(index).map(|position| &self.entries[position])
    }

    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        match self.entries.get(id.index as usize) {
            Some(object) if object.birth == id.birth && object.index == id.index => Some(object),
            _ => self.get_after_gaps(id),
        }
    }

    #[inline(never)]
    fn get_after_gaps(&self, id: ObjectId) -> Option<&Object> {
        self.at(id.index).filter(|object| object.birth == id.birth)
    }

    pub fn all(&self) -> &[Object] {
        &self.entries
    }

    pub fn numbered(&self, numbers: Range<u32>) -> &[Object] {
        let start = self
            .entries
            .partition_point(|object| object.index < numbers.start);
        let end = self
            .entries
            .partition_point(|object| object.index < numbers.end);
        &self.entries[start..end.max(start)]
    }

    pub fn destroyed_count(&self) -> usize {
        self.entries.len() - self.by_class.len()
    }

    pub fn of_class(&self, class: Symbol) -> impl DoubleEndedIterator<Item = u32> {
        self.by_class
            .range((class, 0)..=(class, u32::MAX))
            .map(|&(_, index)| index)
    }

    /// Enters an object in the indexes, or takes it out.
    pub fn set_listed(&mut self, index: u32, is_listed: bool) {
        let object = &self[index];
        let by_name = (name_hash(&object.name), index);
        let by_class = (object.class, index);
        if let Some(guest) = object.guest {
            let owned = self.by_guest.entry(guest).or_default();
            if is_listed {
                owned.insert(index);
            } else {
                owned.remove(&index);
            }
        }
        let has_changed = if is_listed {
            self.by_name.insert(by_name);
            self.by_class.insert(by_class)
        } else {
            self.by_name.remove(&by_name);
            self.by_class.remove(&by_class)
        };
        if has_changed {
            self.census ^= census_hash(index);
        }
    }

    /// The object must be younger than all the others.
    pub fn push(&mut self, object: Object) {
        let index = object.index;
        let is_alive = object.alive;
        self.census ^= identity_hash(&object);
        self.entries.push(object);
        self.set_listed(index, is_alive);
    }

    pub fn pop(&mut self) -> Option<Object> {
        self.set_listed(self.entries.last()?.index, false);
        let object = self.entries.pop()?;
        self.census ^= identity_hash(&object);
        Some(object)
    }

    /// `indexes` are those of destroyed objects, in order.
    pub fn take_out(&mut self, indexes: &[u32]) -> Vec<Object> {
        let start = indexes
            .first()
            .and_then(|&first| self.position(first))
            .unwrap_or(self.entries.len());
        self.entries
            .extract_if(start.., |object| {
                indexes.binary_search(&object.index).is_ok()
            })
            .collect()
    }

    pub fn put_back(&mut self, destroyed: Vec<Object>) {
        self.entries.extend(destroyed);
        self.entries.sort_by_key(|object| object.index);
    }
}

/// For a number that is known to have an entry.
impl Index<u32> for ObjectTable {
    type Output = Object;

    #[inline]
    fn index(&self, index: u32) -> &Object {
        &self.entries[self.position(index).unwrap_or(usize::MAX)]
    }
}

impl IndexMut<u32> for ObjectTable {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Object {
        let position = self.position(index).unwrap_or(usize::MAX);
        &mut self.entries[position]
    }
}
