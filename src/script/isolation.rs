//! Contains a failure: what the failing code changed is rolled back, and the command goes on.

use std::cell::Cell;

use super::{Fault, Interpreter, Outcome};
use crate::world::{ObjectId, Stream};

#[derive(Default)]
pub struct Confinement {
    /// While code is confined: the newest object that was made outside.
    newest_outsider: Cell<Option<ObjectId>>,
}

impl Confinement {
    pub fn reset(&self) {
        self.newest_outsider.take();
    }

    pub fn dice(&self) -> Stream {
        if self.newest_outsider.get().is_some() { Stream::Confined } else { Stream::Open }
    }

    pub fn forbid(&self, what: &str) -> Outcome<()> {
        match self.newest_outsider.get() {
            Some(_) => Err(Fault::new(format!("confined code may not {what}"))),
            None => Ok(()),
        }
    }
}

impl Interpreter {
    /// The inner outcome is the work's. The outer one fails only for what nothing may contain.
    pub(super) fn isolate<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<Outcome<T>> {
        let (savepoint, program) = (self.world_mut().begin(), self.program());
        let outcome = self.budget.isolated(work);
        if outcome.is_ok() {
            self.world_mut().commit(savepoint);
        } else {
            self.world_mut().roll_back(savepoint);
            self.set_program(program);
        }
        match outcome {
            Err(fault) if fault.ends_command() => Err(fault),
            outcome => Ok(outcome),
        }
    }
}
