//! What is inside what. It is a forest: nothing contains itself, and nothing is in two places.

use std::collections::BTreeMap;

use super::journal::Change;
use super::{ObjectId, World, WorldError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    pub holder: u32,
    pub arrival: std::num::NonZeroU64,
}

pub(super) type Contents = BTreeMap<Placement, u32>;

impl World {
    pub fn location(&self, id: ObjectId) -> Result<Option<ObjectId>, WorldError> {
        Ok(self.living(id)?.placement.map(|placement| self.objects.id(placement.holder)))
    }

    /// The object itself, then what holds it, and so on outwards.
    pub fn surroundings(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |&inner| self.location(inner).ok().flatten())
    }

    /// What is directly inside, in order of arrival.
    pub fn contents(&self, id: ObjectId) -> Vec<ObjectId> {
        let first = Placement { holder: id.index, arrival: std::num::NonZeroU64::MIN };
        let inside = self.contents.range(first..).take_while(|(placement, _)| placement.holder == id.index);
        inside.map(|(_, &index)| self.objects.id(index)).collect()
    }

    /// Moves an object into `holder`, or out of everything.
    pub fn put(&mut self, id: ObjectId, holder: Option<ObjectId>) -> Result<(), WorldError> {
        if self.location(id)? == holder {
            return Ok(());
        }
        if let Some(holder) = holder {
            self.living(holder)?;
            if self.surroundings(holder).any(|outer| outer == id) {
                return Err(WorldError::ContainsItself { object: self.name(id), holder: self.name(holder) });
            }
        }
        let arrival = std::num::NonZeroU64::MIN.saturating_add(self.stamp());
        self.write(Change::Place(id.index, holder.map(|holder| Placement { holder: holder.index, arrival })));
        Ok(())
    }
}
