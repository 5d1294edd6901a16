//! Joins the sessions of a match, each of which holds the game or one entrant.

use std::rc::{Rc, Weak};

use super::Session;
use crate::eval::{Context, Machine, Relay};
use crate::report::Outcome;

/// A way back into a session whose running command waits for another world's answer.
pub struct Reentry(Weak<Machine>);

impl Reentry {
    /// Runs `work` as part of that command. Nothing if the session has ended.
    pub fn run<T>(&self, work: impl FnOnce(&Context) -> T) -> Option<T> {
        self.0.upgrade().map(|machine| work(&machine.outside()))
    }
}

impl Session {
    pub fn connect(&self, relay: Relay) {
        self.machine.surroundings().connect(relay);
    }

    pub fn reentry(&self) -> Reentry {
        Reentry(Rc::downgrade(&self.machine))
    }

    /// Runs a transaction that cannot be undone. The memory limit leaves out what the other worlds
    /// hold.
    pub fn run_relayed<T>(
        &self,
        others_bytes: usize,
        work: impl FnOnce(&Context) -> Outcome<T>,
    ) -> Outcome<T> {
        self.machine.budget().others_bytes.set(others_bytes);
        self.machine.transact(work).0
    }
}
