//! What watches a file's statements while `check`, a reload or a restore runs them.

use std::cell::Cell;
use std::rc::Rc;

use super::ledger::Ledger;
use super::mode::Mode;
use crate::report::{Fault, Location};
use crate::world::{ObjectId, Symbol, World};

/// Watches over a file's statements, when they are run for more than their effect.
pub trait Overseer {
    /// The object that `make` should answer instead of a new one.
    fn stand_in(&self, _world: &World, _class: Symbol, _name: Option<&str>) -> Option<ObjectId> {
        None
    }

    fn saw_made(&self, _object: ObjectId, _at: Location) {}

    fn saw_warning(&self, _warning: &Fault) {}

    /// Whether to pass over a class's unknown parent, so that later mistakes are found too.
    fn forgives(&self, _class: Symbol, _fault: &Fault) -> bool {
        false
    }

    /// Whether the statements have run before, and have already given their notes.
    fn is_rerun(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub struct Oversight {
    overseer: Mode<Option<Rc<dyn Overseer>>>,
    pub(super) ledger: Mode<Option<Box<Ledger>>>,
    calls_on_world: Cell<u64>,
}

impl Oversight {
    pub fn overseer(&self) -> Option<Rc<dyn Overseer>> {
        self.overseer.get()
    }

    pub fn watched_by<T>(&self, overseer: Rc<dyn Overseer>, work: impl FnOnce() -> T) -> T {
        self.overseer.during(Some(overseer), work)
    }

    /// A statement that calls no primitive and sends no message gives the same value whenever it runs.
    pub fn calls_on_world(&self) -> u64 {
        self.calls_on_world.get()
    }

    #[inline]
    pub(super) fn count_call_on_world(&self) {
        self.calls_on_world.set(self.calls_on_world.get().wrapping_add(1));
    }
}
