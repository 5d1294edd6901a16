//! Tells a debugger what is written, and which command changed something.

use super::journal::Change;
use super::{Delta, Fact, ObjectId, SlotIndex, World};

impl World {
    /// Starts or stops listing the writes.
    pub fn watch_writes(&mut self, is_watching: bool) {
        self.watched_writes = is_watching.then(Vec::new);
    }

    /// Those since the last call, in order.
    pub fn take_writes(&mut self) -> Vec<Fact> {
        self.watched_writes
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub(super) fn list_write(&mut self, fact: Fact) {
        if let Some(writes) = &mut self.watched_writes {
            writes.push(fact);
        }
    }

    #[cold]
    pub(super) fn list_slot_write(&mut self, id: ObjectId, index: SlotIndex) {
        if let Some(slot) = self.layouts.slot_at(self.objects[id.index].class, index.0) {
            self.list_write(Fact::Slot(id, slot));
        }
    }

    /// Whether the command that `delta` undoes changed a slot or a holder, or made its object.
    pub fn was_changed_by(&self, fact: Fact, delta: &Delta) -> bool {
        let object = fact.object().index;
        let slot_at = |index| self.layouts.slot_at(self.objects.at(object)?.class, index);
        delta.0.iter().any(|change| match (change, fact) {
            (&Change::Slot(owner, index, _), Fact::Slot(_, slot)) => {
                owner == object && slot_at(index) == Some(slot)
            }
            (&Change::Place(moved, _), Fact::Holder(_)) => moved == object,
            (&Change::Pop(made), _) => made == object,
            _ => false,
        })
    }
}
