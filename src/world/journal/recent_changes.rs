//! What the journal can tell about the work in progress.

use super::Change;

use crate::world::captured::Contents;
use crate::world::{ObjectId, Timer, TimerId, Value, World};

impl World {
    /// Whether anything was written since the innermost savepoint.
    pub fn has_changed(&self) -> bool {
        let is_fleeting = |entry: &Change| entry.is_to_variable_since(self.journal.floor.moment);
        !self.journal.entries[self.journal.floor.entries..]
            .iter()
            .all(is_fleeting)
    }

    /// What was written since the innermost savepoint, captured variables aside.
    fn recent_changes(&self) -> impl Iterator<Item = &Change> {
        self.journal.entries[self.journal.floor.entries..]
            .iter()
            .filter(|entry| !matches!(entry, Change::Captured(_)))
    }

    pub fn has_changed_more_than_variables(&self) -> bool {
        self.recent_changes().next().is_some()
    }

    pub fn has_only_thrown_dice(&self) -> bool {
        self.recent_changes().all(Change::is_throw)
    }

    pub fn write_count(&self) -> u64 {
        self.journal.writes
    }

    /// Whether a timer set since the innermost savepoint sends just what another already does.
    pub fn has_doubled_a_timer(&self) -> bool {
        let has_twin = |id: &TimerId, timer: &Timer| {
            self.timers().any(|(other, it)| {
                other != *id
                    && (it.target, it.message, &it.args)
                        == (timer.target, timer.message, &timer.args)
            })
        };
        self.journal.entries[self.journal.floor.entries..].iter().any(|entry| {
            matches!(entry, Change::Timer(id, None) if self.clocks.timers.get(id).is_some_and(|it| has_twin(id, it)))
        })
    }

    /// Whether the writes since the innermost savepoint involve an object made after `old`.
    pub fn has_involved_younger_than(&self, old: Option<ObjectId>) -> bool {
        let first = old.map_or(0, |old| old.index + 1);
        let young = |value: &Value| {
            value.any(&mut |it| matches!(it, Value::Object(id) if id.index >= first))
        };
        self.journal.entries[self.journal.floor.entries..]
            .iter()
            .any(|entry| match *entry {
                Change::Pop(_) => true,
                Change::Slot(object, slot, _) => {
                    object >= first
                        || self.objects[object].slots[slot as usize]
                            .as_ref()
                            .is_some_and(young)
                }
                Change::Place(object, _) | Change::Joined { member: object, .. } => object >= first,
                Change::Timer(id, _) => self
                    .clocks
                    .timers
                    .get(&id)
                    .is_some_and(|timer| timer.target.index >= first),
                _ => false,
            })
    }

    /// What a captured variable held when the command began, if it has changed since.
    pub fn contents_at_start(&self, variable: &dyn crate::world::Captured) -> Option<&Contents> {
        self.journal.entries.iter().find_map(|entry| match entry {
            Change::Captured(change) if change.0.born() == variable.record().born => {
                Some(&change.1)
            }
            _ => None,
        })
    }

    /// Whether the running command has destroyed anything.
    pub fn has_destroyed(&self) -> bool {
        self.journal
            .entries
            .iter()
            .any(|entry| matches!(entry, Change::Alive(..)))
    }
}
