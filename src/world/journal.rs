//! The one path by which the world changes.
//!
//! Applying a [`Change`] sets one cell and answers the change that sets it back. Cells are
//! independent, so only the first entry for a cell matters, and a long command's journal is thinned
//! as it grows.

use std::mem::replace;
use std::num::NonZeroU64;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::captured::{Contents, Handle, Moment};
use super::class::Class;
use super::containment::Placement;
use super::object::Object;
use super::{ObjectId, Question, Role, Seat, Stream, Symbol, Text, Timer, TimerId, Value, World};

const THINNING_THRESHOLD: usize = 1 << 14;

pub(super) enum Change {
    Push(Box<Object>),
    /// Takes away the youngest object, which has this number.
    Pop(u32),
    MadeCount(u32),
    /// Drops the entries of these destroyed objects, or puts them back.
    Forget(Box<[u32]>),
    Remember(Box<[Object]>),
    Alive(u32, bool),
    Name(u32, Text),
    Slot(u32, u32, Option<Value>),
    Place(u32, Option<Placement>),
    Joined {
        clock: u32,
        member: u32,
        joined: Option<NonZeroU64>,
    },
    Time(u32, u64),
    Timer(TimerId, Option<Box<Timer>>),
    Role(Role, Option<ObjectId>),
    Seed(u64),
    Throws(Stream, u64),
    ForcedDice(Rc<Vec<i64>>),
    Seated(ObjectId, bool),
    Question(Seat, Option<Rc<Question>>),
    /// With its place in the order of declaration.
    Class(Symbol, Option<(u32, Rc<Class>)>),
    Captured(Box<(Handle, Contents)>),
}

#[derive(PartialEq, Eq, Hash)]
enum CellKey {
    MadeCount,
    Slot(u32, u32),
    Place(u32),
    Joined(u32, u32),
    Time(u32),
    Timer(TimerId),
    Role(Role),
    Seed,
    Throws(Stream),
    ForcedDice,
    Seated(ObjectId),
    Question(Seat),
    Captured(Moment),
}

impl Change {
    fn is_throw(&self) -> bool {
        matches!(self, Self::Throws(..) | Self::ForcedDice(_))
    }

    /// Whether it is to a variable that was captured after `moment`, and so was not there to change
    /// before.
    fn is_to_variable_since(&self, moment: Moment) -> bool {
        matches!(self, Self::Captured(change) if change.0.born() > moment)
    }

    /// Making, renaming, destroying and declaring are rare for any one object or class, so they
    /// name no cell to be thinned.
    fn cell(&self) -> Option<CellKey> {
        Some(match self {
            Self::Push(_) | Self::Pop(_) | Self::Alive(..) | Self::Name(..) | Self::Class(..) => {
                return None;
            }
            Self::Forget(_) | Self::Remember(_) => return None,
            Self::MadeCount(_) => CellKey::MadeCount,
            Self::Slot(object, slot, _) => CellKey::Slot(*object, *slot),
            Self::Place(object, _) => CellKey::Place(*object),
            Self::Joined { clock, member, .. } => CellKey::Joined(*clock, *member),
            Self::Time(clock, _) => CellKey::Time(*clock),
            Self::Timer(id, _) => CellKey::Timer(*id),
            Self::Role(role, _) => CellKey::Role(*role),
            Self::Seed(_) => CellKey::Seed,
            Self::Throws(stream, _) => CellKey::Throws(*stream),
            Self::ForcedDice(_) => CellKey::ForcedDice,
            Self::Seated(person, _) => CellKey::Seated(*person),
            Self::Question(seat, _) => CellKey::Question(*seat),
            Self::Captured(change) => CellKey::Captured(change.0.born()),
        })
    }

    /// Whether it is to a cell of an object for whose number `is_meant` holds.
    fn is_about(&self, is_meant: impl Fn(u32) -> bool) -> bool {
        match *self {
            Self::Pop(object)
            | Self::Alive(object, _)
            | Self::Name(object, _)
            | Self::Slot(object, ..)
            | Self::Place(object, _)
            | Self::Time(object, _) => is_meant(object),
            Self::Joined { clock, member, .. } => is_meant(clock) || is_meant(member),
            _ => false,
        }
    }
}

/// A moment that the world can go back to.
#[derive(Clone, Copy, Default)]
pub(super) struct JournalPosition {
    entries: usize,
    objects: u32,
    pub moment: Moment,
}

#[derive(Default)]
pub(super) struct Journal {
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
}

/// All that one command changed. Applying it answers the delta that goes the other way.
#[derive(Default)]
pub struct Delta(pub(super) Vec<Change>);

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn touches(&self, variable: &dyn super::Captured) -> bool {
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
    pub(super) fn write(&mut self, change: Change) {
        self.journal.writes += u64::from(!change.is_throw());
        let undo = self.swap(change);
        self.journal.record(undo);
    }

    /// Journals a slot, and lends it out to be changed.
    #[inline]
    pub(super) fn open_slot(&mut self, object: u32, slot: u32) -> &mut Option<Value> {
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

    fn swap(&mut self, change: Change) -> Change {
        match change {
            Change::Push(object) => {
                let index = object.index;
                self.objects.push(*object);
                Change::Pop(index)
            }
            Change::Pop(index) => self
                .objects
                .pop()
                .map_or(Change::Pop(index), |object| Change::Push(Box::new(object))),
            Change::MadeCount(count) => Change::MadeCount(replace(&mut self.objects.made, count)),
            Change::Forget(indexes) => Change::Remember(self.objects.take_out(&indexes).into()),
            Change::Remember(objects) => {
                let indexes = objects.iter().map(|object| object.index).collect();
                self.objects.put_back(objects.into());
                Change::Forget(indexes)
            }
            Change::Alive(index, alive) => {
                self.objects.set_listed(index, alive);
                Change::Alive(index, replace(&mut self.objects[index].alive, alive))
            }
            Change::Name(index, name) => {
                self.objects.set_listed(index, false);
                let old = replace(&mut self.objects[index].name, name);
                self.objects.set_listed(index, self.objects[index].alive);
                Change::Name(index, old)
            }
            Change::Slot(object, slot, value) => {
                Change::Slot(object, slot, replace(self.slot_cell(object, slot), value))
            }
            Change::Place(index, new) => {
                let old = replace(&mut self.objects[index].placement, new);
                let key = |at: Placement| (at.holder, self.objects[index].class, at.arrival.get());
                if let Some(old) = old {
                    self.contents.remove(&key(old));
                }
                if let Some(new) = new {
                    self.contents.insert(key(new), index);
                }
                Change::Place(index, old)
            }
            Change::Joined {
                clock,
                member,
                joined,
            } => {
                let entry = (clock, self.objects[member].class, member);
                if joined.is_some() {
                    self.clocks.by_class.insert(entry);
                } else {
                    self.clocks.by_class.remove(&entry);
                }
                Change::Joined {
                    clock,
                    member,
                    joined: set(&mut self.clocks.joined, (member, clock), joined),
                }
            }
            Change::Time(clock, time) => Change::Time(
                clock,
                set(&mut self.clocks.times, clock, (time > 0).then_some(time)).unwrap_or(0),
            ),
            Change::Timer(id, new) => Change::Timer(
                id,
                self.swap_timer(id, new.map(|timer| *timer)).map(Box::new),
            ),

            Change::Role(role, object) => Change::Role(role, set(&mut self.roles, role, object)),
            Change::Seed(seed) => Change::Seed(replace(&mut self.dice.position.seed, seed)),
            Change::Throws(stream, count) => Change::Throws(
                stream,
                replace(&mut self.dice.position.throws[stream as usize], count),
            ),
            Change::ForcedDice(faces) => Change::ForcedDice(replace(&mut self.dice.forced, faces)),
            Change::Seated(person, true) => Change::Seated(person, !self.seated.insert(person)),
            Change::Seated(person, false) => Change::Seated(person, self.seated.remove(&person)),
            Change::Question(seat, question) => {
                Change::Question(seat, set(&mut self.questions, seat, question))
            }
            Change::Class(name, class) => Change::Class(name, self.swap_class(name, class)),
            Change::Captured(change) => {
                let (variable, contents) = *change;
                // The journal's copy is gone, so the next change needs another.
                variable.0.record().copied.set(0);
                let old = variable.0.swap(contents);
                Change::Captured(Box::new((variable, old)))
            }
        }
    }

    fn swap_class(
        &mut self,
        name: Symbol,
        new: Option<(u32, Rc<Class>)>,
    ) -> Option<(u32, Rc<Class>)> {
        match (new, self.classes.get_full_mut(&name)) {
            (Some((_, new)), Some((at, _, old))) => Some((at as u32, replace(old, new))),
            (Some((at, new)), None) => self
                .classes
                .shift_insert(at as usize, name, new)
                .map(|old| (at, old)),
            (None, _) => self
                .classes
                .shift_remove_full(&name)
                .map(|(at, _, old)| (at as u32, old)),
        }
    }

    fn swap_timer(&mut self, id: TimerId, new: Option<Timer>) -> Option<Timer> {
        let clocks = &mut self.clocks;
        let old = clocks.timers.remove(&id);
        if let Some(old) = &old {
            clocks.by_due.remove(&(old.due, id));
            clocks.by_target.remove(&(old.target.index, id));
        }
        if let Some(new) = new {
            clocks.by_due.insert((new.due, id));
            clocks.by_target.insert((new.target.index, id));
            clocks.timers.insert(id, new);
        }
        old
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
    pub fn contents_at_start(&self, variable: &dyn super::Captured) -> Option<&Contents> {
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

    fn already_holds(&self, change: &Change) -> bool {
        match change {
            Change::Slot(object, slot, value) => self
                .objects
                .at(*object)
                .is_some_and(|it| it.slots[*slot as usize] == *value),
            Change::Place(object, placement) => self
                .objects
                .at(*object)
                .is_some_and(|it| it.placement == *placement),
            Change::Joined {
                clock,
                member,
                joined,
            } => self.clocks.joined.get(&(*member, *clock)) == joined.as_ref(),
            Change::Timer(id, timer) => self.clocks.timers.get(id) == timer.as_deref(),
            Change::Role(role, object) => self.roles.get(role) == object.as_ref(),
            Change::Seed(seed) => self.seed() == *seed,
            Change::Throws(stream, count) => self.dice.position.throws[*stream as usize] == *count,
            Change::ForcedDice(faces) => self.dice.forced == *faces,
            Change::Seated(person, is_seated) => self.seated.contains(person) == *is_seated,
            Change::Question(seat, question) => self.questions.get(seat) == question.as_ref(),
            Change::Captured(change) => change.0.0.holds(&change.1),
            Change::Class(..) => false,
            Change::Push(_)
            | Change::Pop(_)
            | Change::Alive(..)
            | Change::Name(..)
            | Change::Time(..) => false,
            Change::MadeCount(_) | Change::Forget(_) | Change::Remember(_) => false,
        }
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

fn set<K: Ord, V>(
    map: &mut std::collections::BTreeMap<K, V>,
    key: K,
    value: Option<V>,
) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}
