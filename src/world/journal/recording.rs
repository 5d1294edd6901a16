//! Records what some work read and what it changed, so that the changes can be made again without
//! the work.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Change, Savepoint};
use crate::world::object::Object;
use crate::world::{Input, Timer, TimerId, Value, World};

#[must_use]
pub struct Recording {
    savepoint: Savepoint,
    first_note: usize,
    is_nested: bool,
    last_stamp: u64,
}

/// One change, in a form that does not depend on when it is made.
#[derive(PartialEq)]
enum Effect {
    Made(Box<Object>),
    Alive(u32, bool),
    Slot(u32, u32, Option<Value>),
    Place(u32, Option<u32>),
    Joined { clock: u32, member: u32 },
    Left { clock: u32, member: u32 },
    Time(u32, u64),
    Timer(TimerId, Option<Box<Timer>>),
}

/// All that some work changed.
#[derive(Clone, PartialEq)]
pub struct Effects {
    list: Rc<[Effect]>,
    births: u32,
}

impl Effects {
    pub fn count(&self) -> usize {
        self.list.len()
    }
}

impl Effect {
    /// Nothing for a change that follows from the others, or that is to a variable of the work's own.
    fn of(change: Change) -> Option<Self> {
        Some(match change {
            Change::Push(object) => Self::Made(object),
            Change::Alive(object, is_alive) => Self::Alive(object, is_alive),
            Change::Slot(object, slot, value) => Self::Slot(object, slot, value),
            Change::Place(object, placement) => Self::Place(object, placement.map(|it| it.holder)),
            Change::Joined {
                clock,
                member,
                joined,
            } => match joined {
                Some(_) => Self::Joined { clock, member },
                None => Self::Left { clock, member },
            },
            Change::Time(clock, time) => Self::Time(clock, time),
            Change::Timer(id, timer) => Self::Timer(id, timer),
            _ => return None,
        })
    }
}

/// Arrivals must be made again in their order. Other changes have none.
fn stamp_of(change: &Change) -> Option<std::num::NonZeroU64> {
    match change {
        Change::Place(_, placement) => placement.map(|it| it.arrival),
        Change::Joined { joined, .. } => *joined,
        _ => None,
    }
}

impl World {
    pub fn begin_recording(&mut self) -> Recording {
        Recording {
            savepoint: self.begin(),
            first_note: self.inputs.notes.get_mut().len(),
            is_nested: std::mem::replace(&mut self.inputs.is_on, true),
            last_stamp: self.last_stamp,
        }
    }

    /// Whether the work's changes could be made again.
    pub fn is_repeatable(&self, recording: &Recording) -> bool {
        let floor = self.journal.floor;
        let is_repeatable = |undo: &Change| match undo {
            Change::Pop(_) | Change::MadeCount(_) | Change::Alive(..) => true,
            Change::Slot(..) | Change::Place(..) | Change::Joined { .. } | Change::Time(..) => true,
            // A new timer's id would differ the next time.
            Change::Timer(id, _) => id.0 <= recording.last_stamp,
            _ => undo.is_to_variable_since(floor.moment),
        };
        let mut changes = self.journal.entries[floor.entries..].iter();
        !self.inputs.is_full() && changes.all(is_repeatable)
    }

    /// Lets the work stand, and keeps no record of it.
    pub fn drop_recording(&mut self, recording: Recording) {
        self.inputs.is_on = recording.is_nested;
        if !recording.is_nested {
            self.inputs.notes.get_mut().clear();
        }
        self.commit(recording.savepoint);
    }

    /// A panic may have left one under way.
    pub fn stop_recordings(&mut self) {
        self.inputs = Default::default();
    }

    /// Takes the work back, so that the caller can see what its inputs held. Answers those, in the
    /// order in which it first read them, and the effects that do the work again.
    pub fn finish_recording(&mut self, recording: Recording) -> (Vec<Input>, Effects) {
        let floor = self.journal.floor;
        let mut seen = FxHashSet::default();
        let notes = self.inputs.notes.get_mut().drain(recording.first_note..);
        let inputs = notes
            .filter(|input| input.object().is_none_or(|it| it < floor.objects))
            .filter(|&input| seen.insert(input))
            .collect();
        self.inputs.is_on = recording.is_nested;

        // Each cell's first entry alone turns its last value into the change that writes it.
        let mut cells = FxHashSet::default();
        let mut undos = self.journal.entries.split_off(floor.entries);
        undos.retain(|undo| undo.cell().is_none_or(|cell| cells.insert(cell)));
        let mut redos: Vec<_> = undos.into_iter().rev().map(|it| self.swap(it)).collect();
        redos.reverse();
        redos.sort_by_key(stamp_of);
        let effects = Effects {
            list: redos.into_iter().filter_map(Effect::of).collect(),
            births: self.objects.births,
        };
        self.roll_back(recording.savepoint);
        (inputs, effects)
    }

    /// The world must be as it was for the work, in its circumstances and its inputs.
    pub fn repeat(&mut self, effects: &Effects) {
        self.objects.births = effects.births;
        for effect in effects.list.iter() {
            match *effect {
                Effect::Made(ref object) => self.add(Object::clone(object)),
                Effect::Alive(object, is_alive) => self.write(Change::Alive(object, is_alive)),
                Effect::Slot(object, slot, ref value) => {
                    self.write(Change::Slot(object, slot, value.clone()))
                }
                Effect::Place(object, Some(holder)) => self.place_last(object, holder),
                Effect::Place(object, None) => self.write(Change::Place(object, None)),
                Effect::Joined { clock, member } => self.join_last(clock, member),
                Effect::Left { clock, member } => self.write(Change::Joined {
                    clock,
                    member,
                    joined: None,
                }),
                Effect::Time(clock, time) => self.write(Change::Time(clock, time)),
                Effect::Timer(id, ref timer) => self.write(Change::Timer(id, timer.clone())),
            }
        }
    }
}
