//! Variables that closures share. They belong to no object, but the journal keeps their past like
//! any other cell's.

use std::any::Any;
use std::cell::Cell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::journal::Change;
use super::{Value, World};

/// What a captured variable once held. That may be a closure, so only the evaluator can look
/// inside.
pub type Contents = Box<dyn Any>;

/// A count of the journal's moments. A later one is greater.
pub(super) type Moment = u64;

/// When a captured variable was made, and when the journal last took a copy of it.
pub struct CaptureTimes {
    pub(super) born: Moment,
    pub(super) copied: Cell<Moment>,
}

impl CaptureTimes {
    pub fn born(&self) -> u64 {
        self.born
    }
}

pub trait Captured {
    fn record(&self) -> &CaptureTimes;
    fn copy(&self) -> Contents;
    /// Answers what it held until now.
    fn swap(&self, contents: Contents) -> Contents;
    fn holds(&self, contents: &Contents) -> bool;
    /// What it holds, if that is data.
    fn data(&self) -> Option<Value>;
    fn contents_for(&self, data: &Value) -> Contents;
}

/// Equal only to its own copies.
#[derive(Clone)]
pub(super) struct Handle(pub Rc<dyn Captured>);

impl Handle {
    pub fn born(&self) -> Moment {
        self.0.record().born
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.born() == other.born()
    }
}

impl Eq for Handle {}

impl PartialOrd for Handle {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Handle {
    fn cmp(&self, other: &Self) -> Ordering {
        self.born().cmp(&other.born())
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.born().hash(state);
    }
}

impl World {
    /// For a variable that is being captured now.
    pub fn new_record(&self) -> CaptureTimes {
        let now = self.next_moment();
        CaptureTimes {
            born: now,
            copied: Cell::new(now),
        }
    }

    /// Must come before each change to a captured variable. It copies the variable once for each
    /// savepoint.
    #[inline]
    pub fn prepare_to_change<T: Captured + 'static>(&mut self, variable: &Rc<T>) {
        if variable.record().copied.get() <= self.journal.barrier().moment {
            variable.record().copied.set(self.next_moment());
            self.journal.record(Change::Captured(Box::new((
                Handle(variable.clone()),
                variable.copy(),
            ))));
        }
    }

    /// Every variable that is captured from now on is younger than this.
    pub fn moment(&self) -> u64 {
        self.moment.get()
    }

    fn next_moment(&self) -> Moment {
        self.moment.set(self.moment.get() + 1);
        self.moment.get()
    }
}
