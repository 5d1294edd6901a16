//! What running code reads of the world. Every accessor notes its input here, as every write goes
//! through the journal, so a record of some work cannot miss what it depended on.
//!
//! Which objects exist is read by every message, so that is not noted. It is one of the
//! [`Circumstances`], which must match as a whole.

use std::cell::RefCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{ObjectId, Role, Seat, SlotIndex, Symbol, Timer, TimerId, Value, World};

/// Work that reads more often than this is not recorded.
const MOST_NOTES: usize = 1 << 20;

/// Which of an object's contents are asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selection {
    All,
    Instances(Symbol),
    /// Those whose method for a message, with this many arguments, is not empty.
    Heeding(Symbol, u32),
}

/// Whether a class's method for a message is not empty, which only the evaluator knows.
pub type Heeds<'a> = &'a dyn Fn(Symbol, Symbol, u32) -> bool;

/// One thing that can be read. Objects and slots are known by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Slot(u32, u32),
    Holder(u32),
    Contents(u32, Selection),
    Time(u32),
    /// Who is on which clock, in what order.
    Members,
    Timers,
}

/// What an input held.
#[derive(Clone, PartialEq)]
pub enum Reading {
    Value(Value),
    Objects(SmallVec<[u32; 4]>),
    Members(Rc<[(u32, u32)]>),
    Timers(Box<[(TimerId, Timer)]>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Circumstances {
    census: u64,
    made: u32,
    births: u32,
    roles: [Option<ObjectId>; 2],
}

#[derive(Default)]
pub(super) struct InputLog {
    pub is_on: bool,
    pub notes: RefCell<Vec<Input>>,
}

impl InputLog {
    pub fn is_full(&self) -> bool {
        self.notes.borrow().len() >= MOST_NOTES
    }

    #[inline(never)]
    fn add(&self, input: Input) {
        if !self.is_full() {
            self.notes.borrow_mut().push(input);
        }
    }
}

impl Input {
    pub(super) fn object(self) -> Option<u32> {
        match self {
            Self::Slot(object, _)
            | Self::Holder(object)
            | Self::Contents(object, _)
            | Self::Time(object) => Some(object),
            Self::Members | Self::Timers => None,
        }
    }
}

impl World {
    #[inline(always)]
    pub(super) fn note(&self, input: Input) {
        if self.inputs.is_on {
            self.inputs.add(input);
        }
    }

    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.inputs.is_on
    }

    /// Nothing while a question is open or several people play, since no input stands for those.
    pub fn circumstances(&self) -> Option<Circumstances> {
        let is_plain =
            self.seated.is_empty() && self.questions.is_empty() && self.acting_seat == Seat::Main;
        is_plain.then(|| Circumstances {
            census: self.objects.census,
            made: self.objects.made,
            births: self.objects.births,
            roles: [Role::Player, Role::Listener].map(|role| self.roles.get(&role).copied()),
        })
    }

    /// Reads an input, which is noted like any other read.
    pub fn reading(&self, input: Input, heeds: Heeds) -> Reading {
        self.note(input);
        match input {
            Input::Slot(object, slot) => {
                Reading::Value(self.stored_at(object, SlotIndex(slot)).clone())
            }
            Input::Holder(object) => {
                let placement = self.objects[object].placement;
                Reading::Objects(placement.map(|it| it.holder).into_iter().collect())
            }
            Input::Contents(holder, selection) => {
                Reading::Objects(self.selected_inside(holder, selection, heeds))
            }
            Input::Time(clock) => {
                let time = self.clocks.times.get(&clock).copied().unwrap_or(0);
                Reading::Value(Value::Int(time as i64))
            }
            Input::Members => Reading::Members(self.clocks.memberships()),
            Input::Timers => Reading::Timers(self.clocks.timers.clone().into_iter().collect()),
        }
    }

    /// As comparing with `reading`, but quicker for the commonest inputs.
    #[inline]
    pub fn still_reads(&self, input: Input, expected: &Reading, heeds: Heeds) -> bool {
        match (input, expected) {
            (Input::Slot(object, slot), Reading::Value(value)) => {
                self.note(input);
                self.stored_at(object, SlotIndex(slot)) == value
            }
            (Input::Holder(object), Reading::Objects(holder)) => {
                self.note(input);
                self.objects[object].placement.map(|it| it.holder) == holder.first().copied()
            }
            _ => self.reading(input, heeds) == *expected,
        }
    }
}
