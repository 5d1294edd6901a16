//! What is inside what. It is a forest: nothing contains itself, and nothing is in two places.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::journal::Change;
use super::{Fact, Heeds, Input, ObjectId, Selection, Symbol, World, WorldError};

/// Among more unwanted things than this, it is quicker to search for the next class than to walk.
const MOST_PASSED_OVER: usize = 8;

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
        self.note(Input::Holder(id.index));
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
        self.selected_contents(id, Selection::All, &|_, _, _| true)
    }

    /// The instances of a class that are directly inside, in order of arrival.
    pub fn instances_inside(&self, id: ObjectId, class: Symbol) -> Vec<ObjectId> {
        self.selected_contents(id, Selection::Instances(class), &|_, _, _| true)
    }

    pub fn selected_contents(
        &self,
        id: ObjectId,
        selection: Selection,
        heeds: Heeds,
    ) -> Vec<ObjectId> {
        self.note(Input::Contents(id.index, selection));
        let inside = self.selected_inside(id.index, selection, heeds);
        inside.iter().map(|&it| self.objects.id(it)).collect()
    }

    pub(super) fn selected_inside(
        &self,
        holder: u32,
        selection: Selection,
        heeds: Heeds,
    ) -> SmallVec<[u32; 4]> {
        let is_selected = |class| match selection {
            Selection::All => true,
            Selection::Instances(ancestor) => self.inherits(class, ancestor),
            Selection::Heeding(message, arity) => heeds(class, message, arity),
        };
        let mut found = SmallVec::<[(u64, u32); 16]>::new();
        let mut passed_over = 0;
        let mut latest_class = None;
        let mut is_wanted = false;
        let mut entries = self.contents.range((holder, Symbol::LEAST, 0)..);
        while let Some((&(outer, class, arrival), &inner)) = entries.next()
            && outer == holder
        {
            if latest_class.replace(class) != Some(class) {
                is_wanted = is_selected(class);
                passed_over = 0;
            }
            if is_wanted {
                found.push((arrival, inner));
            } else if passed_over < MOST_PASSED_OVER {
                passed_over += 1;
            } else {
                entries = self.contents.range((holder, class, u64::MAX)..);
            }
        }
        found.sort_unstable();
        found.iter().map(|&(_, inner)| inner).collect()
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
        self.list_write(Fact::Holder(id));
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
