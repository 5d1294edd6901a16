//! Forgets the destroyed objects that nothing mentions, so that a world which makes and destroys
//! for ever stays small.

use std::collections::BTreeSet;

use super::journal::Change;
use super::{ObjectId, Value, World};

/// The youngest destroyed objects are remembered in any case, so that `the("name")` can say what
/// became of them.
pub(super) const YOUNGEST_REMEMBERED: usize = 100;
/// Looking for mentions costs a pass over the world, so it waits for at least this many destroyed
/// objects.
const LEAST_WORTH_A_PASS: usize = 2000;
/// The next pass also waits for one destroyed object per this many values that the last pass
/// visited.
const VALUES_PER_DESTROYED: usize = 8;

/// The destroyed objects that something still refers to.
#[derive(Default)]
pub struct Mentions {
    indexes: BTreeSet<u32>,
    values_visited: usize,
}

impl Mentions {
    pub fn add(&mut self, world: &World, object: ObjectId) {
        if world.objects.get(object).is_some_and(|it| !it.alive) {
            self.indexes.insert(object.index);
        }
    }

    pub fn add_all_in(&mut self, world: &World, value: &Value) {
        value.any(&mut |part| {
            self.values_visited += 1;
            if let Value::Object(object) = *part {
                self.add(world, object);
            }
            false
        });
    }

    pub(super) fn contains(&self, index: u32) -> bool {
        self.indexes.contains(&index)
    }
}

impl World {
    /// Adds the mentions in the world itself to those from outside it.
    pub(super) fn complete_mentions(&self, mentions: &mut Mentions) {
        let living = self.objects.all().iter().filter(|object| object.alive);
        let slots = living.flat_map(|object| object.slots.iter().flatten());
        let defaults = self
            .classes
            .values()
            .flat_map(|class| class.own_slots.iter().map(|(_, default)| default));
        let timer_args = self.timers().flat_map(|(_, timer)| &timer.args);
        let question_args = self.all_questions().flat_map(|question| &question.args);
        for value in slots.chain(defaults).chain(timer_args).chain(question_args) {
            mentions.add_all_in(self, value);
        }
        let makers = self.timers().filter_map(|(_, timer)| timer.maker);
        let askers = self.all_questions().filter_map(|question| question.asker);
        let destroyed = self
            .ever_made()
            .rev()
            .filter(|&object| !self.is_alive(object));
        let youngest = destroyed.take(YOUNGEST_REMEMBERED);
        for object in makers
            .chain(askers)
            .chain(self.roles.values().copied())
            .chain(youngest)
        {
            mentions.add(self, object);
        }
    }

    pub fn has_much_to_forget(&self) -> bool {
        self.objects.destroyed_count() > self.next_forgetting.max(LEAST_WORTH_A_PASS)
    }

    /// For the end of a command. Undoing that command remembers them again.
    pub fn forget_destroyed(&mut self, outside: Mentions) {
        let unmentioned = self.unmentioned_from(0, outside);
        let (older, younger) =
            unmentioned.split_at(unmentioned.partition_point(|&it| it < self.journal.first_new()));
        self.forget_new(younger);
        if !older.is_empty() {
            self.write(Change::Forget(older.into()));
        }
    }

    /// For the middle of a command: only those that it has made, which no variable from before it
    /// can hold.
    pub fn forget_newly_destroyed(&mut self) {
        let unmentioned = self.unmentioned_from(self.journal.first_new(), Mentions::default());
        self.forget_new(&unmentioned);
    }

    fn forget_new(&mut self, indexes: &[u32]) {
        self.journal.drop_entries_about(indexes);
        self.objects.take_out(indexes);
    }

    fn unmentioned_from(&mut self, first: u32, mut mentions: Mentions) -> Vec<u32> {
        self.complete_mentions(&mut mentions);
        let candidates = self
            .objects
            .numbered(first..u32::MAX)
            .iter()
            .filter(|object| !object.alive);
        let unmentioned: Vec<_> = candidates
            .map(|object| object.index)
            .filter(|&it| !mentions.contains(it))
            .collect();
        let remembered = self.objects.destroyed_count() - unmentioned.len();
        self.next_forgetting = 2 * remembered + mentions.values_visited / VALUES_PER_DESTROYED;
        unmentioned
    }
}
