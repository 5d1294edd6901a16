//! What watches a file's statements while `check`, a reload or a restore runs them.

use std::cell::Cell;
use std::rc::Rc;

use super::write_log::WriteLog;
use crate::eval::state::scoped_setting::ScopedSetting;
use crate::report::{Fault, Guest, Location};
use crate::world::{ObjectId, Symbol, World};

/// Watches over a file's statements, when they are run for more than their effect.
pub trait LoadObserver {
    /// The object that `make` should answer instead of a new one.
    fn reused_object(
        &self,
        _world: &World,
        _guest: Option<Guest>,
        _class: Symbol,
        _name: Option<&str>,
    ) -> Option<ObjectId> {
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
pub struct LoadWatch {
    observer: ScopedSetting<Option<Rc<dyn LoadObserver>>>,
    pub(in crate::eval) write_log: ScopedSetting<Option<Box<WriteLog>>>,
    calls_on_world: Cell<u64>,
}

impl LoadWatch {
    pub fn observer(&self) -> Option<Rc<dyn LoadObserver>> {
        self.observer.get()
    }

    pub fn watched_by<T>(&self, observer: Rc<dyn LoadObserver>, work: impl FnOnce() -> T) -> T {
        self.observer.during(Some(observer), work)
    }

    /// A statement that calls no primitive and sends no message gives the same value whenever it
    /// runs.
    pub fn calls_on_world(&self) -> u64 {
        self.calls_on_world.get()
    }

    #[inline]
    pub(in crate::eval) fn count_calls_on_world(&self, count: u64) {
        self.calls_on_world.set(self.calls_on_world.get() + count);
    }
}
