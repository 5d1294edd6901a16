//! The facts that an action can read or change, for a character who plans.

use std::hash::{DefaultHasher, Hasher};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::journal::Change;
use super::{ObjectId, Symbol, Value, World};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Slot(ObjectId, Symbol),
    /// What it is directly inside.
    Holder(ObjectId),
    Contents(ObjectId),
    Existence(ObjectId),
}

impl Fact {
    pub fn object(self) -> ObjectId {
        let (Self::Slot(object, _)
        | Self::Holder(object)
        | Self::Contents(object)
        | Self::Existence(object)) = self;
        object
    }
}

/// A point in the running command, just after a savepoint.
#[derive(Clone, Copy)]
pub struct Bookmark {
    entries: usize,
    objects: u32,
}

impl Bookmark {
    pub fn object_count(self) -> u32 {
        self.objects
    }
    pub fn is_older_than(self, object: ObjectId) -> bool {
        object.index >= self.objects
    }
}

impl World {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            entries: self.journal.entries_since(0).len(),
            objects: self.objects.made,
        }
    }

    /// Whether it is about the world, and not the library's own bookkeeping.
    pub fn is_public(&self, fact: Fact) -> bool {
        !matches!(fact, Fact::Slot(_, slot) if slot.is_library_own())
            && !self.is_inner(fact.object())
    }

    /// The public facts that are no longer as they were.
    pub fn facts_changed_since(&self, bookmark: Bookmark) -> Vec<Fact> {
        let mut changed = IndexSet::<_, FxBuildHasher>::default();
        let mut seen = FxHashSet::default();
        let id = |index| self.objects.at(index).map(|object| object.id());
        for original in self.journal.entries_since(bookmark.entries) {
            match *original {
                Change::Slot(index, position, ref old) if seen.insert((index, Some(position))) => {
                    let object = self
                        .objects
                        .at(index)
                        .filter(|it| it.slots[position as usize] != *old);
                    let slot = object.and_then(|it| self.layouts.slot_at(it.class, position));
                    changed.extend(
                        id(index)
                            .zip(slot)
                            .map(|(object, slot)| Fact::Slot(object, slot)),
                    );
                }
                Change::Place(index, old) if seen.insert((index, None)) => {
                    let now = self.objects.at(index).and_then(|it| it.placement);
                    let holders = [old, now].map(|placement| id(placement?.holder));
                    if holders[0] != holders[1] {
                        changed.extend(id(index).map(Fact::Holder));
                        changed.extend(holders.into_iter().flatten().map(Fact::Contents));
                    }
                }
                Change::Alive(index, _) | Change::Pop(index) => {
                    changed.extend(id(index).map(Fact::Existence))
                }
                _ => {}
            }
        }
        changed
            .into_iter()
            .filter(|&fact| self.is_public(fact))
            .collect()
    }

    fn value_of(&self, fact: Fact) -> Value {
        match fact {
            Fact::Slot(object, slot) => self.slot(object, slot).cloned().unwrap_or_default(),
            Fact::Holder(object) => self
                .location(object)
                .ok()
                .flatten()
                .map_or(Value::Nothing, Value::Object),
            Fact::Contents(object) => {
                let mut contents = self.contents(object);
                contents.sort();
                Value::list(contents.into_iter().map(Value::Object))
            }
            Fact::Existence(object) => Value::Bool(self.is_alive(object)),
        }
    }

    /// A number that differs if any of the facts does, whatever their order. It is the same on every
    /// platform and after a restore, since a slot may keep it.
    pub fn fingerprint(&self, facts: impl IntoIterator<Item = Fact>) -> i64 {
        let hash = |fact: Fact| {
            let slot = if let Fact::Slot(_, slot) = fact {
                Some(slot)
            } else {
                None
            };
            let text = serde_json::to_vec(&(fact.object(), slot, self.value_of(fact)));
            let mut hasher = DefaultHasher::new();
            hasher.write(&text.unwrap_or_default());
            hasher.finish() as i64
        };
        facts.into_iter().map(hash).fold(0, i64::wrapping_add)
    }
}
