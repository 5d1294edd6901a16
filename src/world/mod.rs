//! The kernel: objects, classes, containment, clocks and dice. It does no I/O and runs no script.
//!
//! All state is a set of cells, and [`journal`] holds the only code that writes one.
//! Rollback and undo therefore cannot miss a change.

mod atoms;
mod captured;
mod class;
mod clock;
mod collections;
mod containment;
mod dice;
mod difference;
mod encoding;
mod error;
mod facts;
mod garbage_collection;
mod guests;
mod inputs;
mod journal;
mod name;
mod object;
mod object_table;
mod patch;
mod seats;
mod snapshot;
mod state_space;
mod value;
mod write_watch;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;

pub use atoms::{Aspect, AspectKind, Atom};
pub use captured::{CaptureTimes, Captured, Contents};
pub use class::{Class, Classes};
pub use clock::{Timer, TimerId};
pub use collections::{Table, Vector};
pub use dice::{Distribution, Stream};
pub use difference::Difference;
pub use error::{DestroyedObject, WorldError};
pub use facts::{Bookmark, Fact};
pub use garbage_collection::Mentions;
pub use inputs::{Circumstances, Heeds, Input, Reading, Selection};
pub use journal::{Delta, Effects, Savepoint};
pub use name::{LIBRARY_PREFIX, Lease, Symbol, canonical, same_name, split_owner};
pub use object::{ObjectId, SlotIndex};
pub use patch::{Patch, PatchedWorld, TimerIds};
pub use seats::{Question, Role, Seat};
pub use snapshot::{ObjectRecord, Snapshot, WorldRecord};
pub use state_space::{PROTOCOL_PASTS, State, StateSpace};
pub use value::{Behaviour, MAX_NESTING, Text, Value, position};

pub struct World {
    classes: Classes,
    layouts: class::Layouts,
    objects: object_table::ObjectTable,
    /// How many destroyed objects it takes to look again for those that can be forgotten.
    next_forgetting: usize,
    contents: containment::Contents,
    clocks: clock::Clocks,
    dice: dice::Dice,
    roles: BTreeMap<Role, ObjectId>,

    seated: BTreeSet<ObjectId>,
    questions: seats::Questions,
    /// No part of the state: it holds for one command.
    acting_seat: Seat,
    journal: journal::Journal,
    inputs: inputs::InputLog,
    watched_writes: Option<Vec<Fact>>,
    moment: std::cell::Cell<captured::Moment>,
    /// Orders arrivals and timers. Only comparisons of it show, so rollback leaves it alone.
    last_stamp: u64,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            classes: Classes::default(),
            layouts: class::Layouts::default(),
            objects: Default::default(),
            next_forgetting: 0,
            contents: containment::Contents::default(),
            clocks: clock::Clocks::default(),
            dice: dice::Dice::new(seed),
            roles: BTreeMap::new(),

            seated: BTreeSet::new(),
            questions: BTreeMap::new(),
            acting_seat: Seat::Main,
            journal: journal::Journal::default(),
            inputs: Default::default(),
            watched_writes: None,
            moment: Default::default(),
            last_stamp: 0,
        }
    }

    fn stamp(&mut self) -> NonZeroU64 {
        self.last_stamp += 1;
        NonZeroU64::MIN.saturating_add(self.last_stamp - 1)
    }
}
