//! What is inside what. It is a forest: nothing contains itself, and nothing is in two places.

use std::collections::BTreeMap;

use super::journal::Change;
use super::{ObjectId, Symbol, World, WorldError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub holder: u32,
    pub arrival: std::num::NonZeroU64,
}

/// By holder, class and arrival, so that finding the people in a place does not walk all its
/// things.
pub(super) type Contents = BTreeMap<(u32, Symbol, u64), u32>;

impl World {
    pub fn location(&self, id: ObjectId) -> Result<Option<ObjectId>, WorldError> {
        Ok(self
            .living(id)?
            .placement
            .map(|placement| self.objects.id(placement.holder)))
    }

    /// The object itself, then what holds it, and so on outwards.
    pub fn surroundings(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |&inner| self.location(inner).ok().flatten())
    }

    /// What is directly inside, in order of arrival.
    pub fn contents(&self, id: ObjectId) -> Vec<ObjectId> {
        self.contents_among(id, &self.classes_inside(id))
    }

    /// The classes that have an instance directly inside.
    pub fn classes_inside(&self, id: ObjectId) -> Vec<Symbol> {
        let first_from = |class, arrival| {
            self.contents
                .range((id.index, class, arrival)..)
                .next()
                .map(|(key, _)| key)
                .filter(|key| key.0 == id.index)
        };
        std::iter::successors(first_from(Symbol::LEAST, 0), |key| {
            first_from(key.1, u64::MAX)
        })
        .map(|key| key.1)
        .collect()
    }

    /// Those directly inside whose class is exactly one of `classes`, in order of arrival.
    pub fn contents_among(&self, id: ObjectId, classes: &[Symbol]) -> Vec<ObjectId> {
        let inside = classes.iter().flat_map(|&class| {
            self.contents
                .range((id.index, class, 0)..(id.index, class, u64::MAX))
        });
        let mut inside: Vec<_> = inside.map(|(key, &index)| (key.2, index)).collect();
        inside.sort();
        inside
            .into_iter()
            .map(|(_, index)| self.objects.id(index))
            .collect()
    }

    /// Moves an object into `holder`, or out of everything.
    pub fn put(&mut self, id: ObjectId, holder: Option<ObjectId>) -> Result<(), WorldError> {
        if self.location(id)? == holder {
            return Ok(());
        }
        if let Some(holder) = holder {
            self.living(holder)?;
            if self.surroundings(holder).any(|outer| outer == id) {
                return Err(WorldError::ContainsItself {
                    object: self.name(id),
                    holder: self.name(holder),
                });
            }
        }
        match holder {
            Some(holder) => self.place_last(id.index, holder.index),
            None => self.write(Change::Place(id.index, None)),
        }
        Ok(())
    }

    pub(super) fn place_last(&mut self, inner: u32, holder: u32) {
        let arrival = self.stamp();
        self.write(Change::Place(inner, Some(Placement { holder, arrival })));
    }
}
