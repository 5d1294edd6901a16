//! The one path by which the world changes.
//!
//! Applying a [`Change`] sets one cell and answers the change that sets it back. Cells are
//! independent, so only the first entry for a cell matters, and a long command's journal is thinned
//! as it grows.

mod change;
mod recent_changes;
mod recording;

pub(in crate::world) use change::Change;
pub use recording::Effects;

use std::mem::replace;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::world::captured::{Contents, Moment};
use crate::world::object::Object;
use crate::world::{Timer, Value, World};

const THINNING_THRESHOLD: usize = 1 << 12;
/// A moment that the world can go back to.
#[derive(Clone, Copy, Default)]
pub(in crate::world) struct JournalPosition {
    entries: usize,
    objects: u32,
    pub moment: Moment,
}

#[derive(Default)]
pub(in crate::world) struct Journal {
    entries: Vec<Change>,
    /// The innermost open savepoint.
    floor: JournalPosition,
    /// What a failure of the whole command leaves standing.
    kept: JournalPosition,
    started: Moment,
    thinned_at: usize,
    /// In this command, whether or not they needed an entry. Throws of the dice do not count.
    writes: u64,
}

impl Journal {
    /// The latest point that a rollback can return to. Entries before it must not be merged
    /// with later ones.
    #[inline]
    pub fn barrier(&self) -> JournalPosition {
        let latest = if self.kept.entries > self.floor.entries {
            self.kept
        } else {
            self.floor
        };
        JournalPosition {
            moment: self.kept.moment.max(self.floor.moment),
            ..latest
        }
    }

    /// The number of the first object that was made since the barrier.
    pub fn first_new(&self) -> u32 {
        self.barrier().objects
    }

    /// For objects that were made since the barrier and are gone again, in order of number.
    pub fn drop_entries_about(&mut self, objects: &[u32]) {
        let start = self.barrier().entries;
        // Thinning first leaves only each cell's oldest value, which cannot refer to any of
        // these objects.
        self.thin(start);
        let is_gone = |object| objects.binary_search(&object).is_ok();
        self.entries
            .extract_if(start.., |entry| entry.is_about(is_gone))
            .for_each(drop);
        self.thinned_at = self.entries.len();
    }

    /// For a world that is being built, whose changes nobody will take back.
    pub fn discard_entries(&mut self) {
        self.entries.clear();
    }

    pub fn entries_since(&self, first: usize) -> &[Change] {
        &self.entries[first..]
    }

    /// For each cell written in this command, the change that sets it back to what it first was.
    pub fn originals(&self) -> impl Iterator<Item = &Change> {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.entries.len(), Default::default());
        let lasting = self
            .entries
            .iter()
            .filter(|entry| !entry.is_to_variable_since(self.started));
        lasting.filter(move |entry| entry.cell().is_none_or(|cell| seen.insert(cell)))
    }

    pub fn record(&mut self, undo: Change) {
        self.entries.push(undo);
        if self.is_worth_thinning() {
            let before = self.entries.len();
            self.thin(self.barrier().entries);
            self.put_off_next_thinning(before);
        }
    }

    #[inline]
    fn is_worth_thinning(&self) -> bool {
        let length = self.entries.len();
        if length <= self.thinned_at * 2 + THINNING_THRESHOLD {
            return false;
        }
        let since_barrier = length - self.barrier().entries;
        since_barrier > length / 2 || since_barrier > self.thinned_at + THINNING_THRESHOLD
    }

    /// A command that writes each cell once gains nothing by thinning, so it waits longer for the
    /// next.
    fn put_off_next_thinning(&mut self, length_before: usize) {
        let length = self.entries.len();
        self.thinned_at = if length > length_before / 8 * 7 {
            4 * length
        } else {
            length
        };
    }

    fn thin(&mut self, start: usize) {
        let cells = self.entries[start..]
            .iter()
            .filter(|entry| !matches!(entry, Change::Pop(_) | Change::Alive(..)));
        let mut seen = FxHashSet::with_capacity_and_hasher(cells.count(), Default::default());
        self.entries
            .extract_if(start.., |entry| {
                entry.cell().is_some_and(|cell| !seen.insert(cell))
            })
            .for_each(drop);
        self.thinned_at = self.entries.len();
    }
}

#[must_use]
pub struct Savepoint {
    outer: JournalPosition,
    births: u32,
}

/// All that one command changed. Applying it answers the delta that goes the other way.
#[derive(Default)]
pub struct Delta(pub(in crate::world) Vec<Change>);

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn touches(&self, variable: &dyn crate::world::Captured) -> bool {
        self.0.iter().any(|change| matches!(change, Change::Captured(it) if it.0.born() == variable.record().born))
    }

    /// Roughly the memory that keeping this delta costs. A collection's copy shares most of its
    /// contents.
    pub fn bytes(&self, weigh: impl Fn(&Contents) -> usize) -> usize {
        let held = |change: &Change| match change {
            Change::Slot(_, _, Some(Value::Vector(_) | Value::Table(_))) => 2048,
            Change::Slot(_, _, Some(value)) => value.extent().bytes as usize,
            Change::Timer(_, Some(timer)) => {
                size_of::<Timer>()
                    + timer
                        .args
                        .iter()
                        .map(|arg| arg.extent().bytes as usize)
                        .sum::<usize>()
            }
            Change::Class(_, Some((_, class))) => class.bytes(),
            Change::Captured(change) => weigh(&change.1),
            Change::Remember(objects) => objects.len() * 2 * size_of::<Object>(),
            _ => 0,
        };
        self.0
            .iter()
            .map(|change| size_of::<Change>() + held(change))
            .sum()
    }
}

impl World {
    pub(in crate::world) fn write(&mut self, change: Change) {
        self.journal.writes += u64::from(!change.is_throw());
        let undo = self.swap(change);
        self.journal.record(undo);
    }

    /// Journals a slot, and lends it out to be changed.
    #[inline]
    pub(in crate::world) fn open_slot(&mut self, object: u32, slot: u32) -> &mut Option<Value> {
        self.journal.writes += 1;
        let barrier = self.journal.barrier();
        let latest = self.journal.entries[barrier.entries..].last();
        let repeated = matches!(latest, Some(&Change::Slot(o, s, _)) if (o, s) == (object, slot));
        // Rollback removes an object made since the barrier, slots and all.
        if !repeated && object < barrier.objects {
            let old = self.slot_cell(object, slot).clone();
            self.journal.record(Change::Slot(object, slot, old));
        }
        self.slot_cell(object, slot)
    }

    #[inline]
    fn slot_cell(&mut self, object: u32, slot: u32) -> &mut Option<Value> {
        let slots = &mut self.objects[object].slots;
        if slots.len() <= slot as usize {
            let mut wider = slots.to_vec();
            wider.resize(slot as usize + 1, None);
            *slots = wider.into();
        }
        &mut Rc::make_mut(slots)[slot as usize]
    }

    fn here(&self) -> JournalPosition {
        JournalPosition {
            entries: self.journal.entries.len(),
            objects: self.objects.made,
            moment: self.moment(),
        }
    }

    pub fn begin(&mut self) -> Savepoint {
        let here = self.here();
        Savepoint {
            outer: replace(&mut self.journal.floor, here),
            births: self.objects.births,
        }
    }

    pub fn commit(&mut self, savepoint: Savepoint) {
        self.journal.floor = savepoint.outer;
        if self.journal.is_worth_thinning() {
            self.thin_journal();
        }
    }

    /// Each timer is a cell of its own, so thinning alone would keep one entry for every timer ever
    /// set.
    fn thin_journal(&mut self) {
        let start = self.journal.barrier().entries;
        let before = self.journal.entries.len();
        self.journal.thin(start);
        let is_spent = |entry: &mut Change| matches!(entry, Change::Timer(id, None) if !self.clocks.timers.contains_key(id));
        self.journal
            .entries
            .extract_if(start.., is_spent)
            .for_each(drop);
        self.journal.put_off_next_thinning(before);
    }

    pub fn roll_back(&mut self, savepoint: Savepoint) {
        self.unwind(self.journal.floor);
        self.journal.floor = savepoint.outer;
    }

    /// As `roll_back`, where nobody keeps an object that was made since. The same work will then
    /// make objects with the same ids again.
    pub fn rewind(&mut self, savepoint: Savepoint) {
        self.objects.births = savepoint.births;
        self.roll_back(savepoint);
    }

    /// Rolls back all but the classes, and the variables captured after `moment`.
    pub fn roll_back_sparing_declarations(&mut self, savepoint: Savepoint, moment: Moment) {
        let is_spared = |entry: &mut Change| {
            matches!(entry, Change::Class(..)) || entry.is_to_variable_since(moment)
        };
        let spared: Vec<_> = self
            .journal
            .entries
            .extract_if(self.journal.floor.entries.., is_spared)
            .collect();
        self.roll_back(savepoint);
        self.journal.entries.extend(spared);
    }

    fn unwind(&mut self, to: JournalPosition) {
        while let Some(undo) = (self.journal.entries.len() > to.entries)
            .then(|| self.journal.entries.pop())
            .flatten()
        {
            self.swap(undo);
        }
        if self.journal.kept.entries > to.entries {
            self.journal.kept = to;
        }
    }

    /// Makes what the command has done so far survive its failure.
    pub fn keep_so_far(&mut self) {
        self.journal.kept = self.here();
    }

    /// Undoes all that the running command has not kept.
    pub fn abandon(&mut self) {
        self.unwind(self.journal.kept);
    }

    /// Ends a command, and answers what undoes it. That is empty if the world is as it was.
    pub fn settle(&mut self) -> Delta {
        self.journal.thin(0);
        let here = JournalPosition {
            entries: 0,
            ..self.here()
        };
        let fresh = Journal {
            floor: here,
            kept: here,
            started: here.moment,
            ..Journal::default()
        };
        let Journal {
            mut entries,
            started,
            ..
        } = replace(&mut self.journal, fresh);
        entries.retain(|entry| !entry.is_to_variable_since(started) && !self.already_holds(entry));
        entries.shrink_to_fit();
        Delta(entries)
    }

    /// Applies a delta between commands.
    pub fn apply(&mut self, delta: Delta) -> Delta {
        let inverse = Delta(
            delta
                .0
                .into_iter()
                .rev()
                .map(|change| self.swap(change))
                .collect(),
        );
        self.settle();
        inverse
    }
}
