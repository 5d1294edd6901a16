//! Contains a failure: what the failing code changed is rolled back, and the command goes on.
//! Confinement adds walls for code that may cheat.

use std::cell::{Cell, RefCell};

use super::{Fault, Interpreter, Outcome};
use crate::world::{ObjectId, Stream};

#[derive(Clone, Copy)]
struct Walls {
    confiner: Option<ObjectId>,
    newest_outsider: Option<ObjectId>,
}

#[derive(Default)]
pub struct Confinement {
    walls: Cell<Option<Walls>>,
    /// The first contract that confined code broke, even if it caught the error.
    violation: RefCell<Option<Fault>>,
    /// The failure that the latest attempt contained, for `rethrow`.
    pub contained: RefCell<Option<Fault>>,
}

impl Confinement {
    pub fn reset(&self) {
        self.walls.take();
        self.violation.take();
    }

    pub fn confiner(&self) -> Option<ObjectId> {
        self.walls.get()?.confiner
    }

    pub fn dice(&self) -> Stream {
        if self.walls.get().is_some() { Stream::Confined } else { Stream::Open }
    }

    pub fn forbid(&self, what: &str) -> Outcome<()> {
        self.walls.get().map_or(Ok(()), |_| Err(Fault::new(format!("confined code may not {what}"))))
    }

    /// Forbids an act on any object but those that the confined code made.
    pub fn forbid_on(&self, object: ObjectId, act: &str) -> Outcome<()> {
        let is_outsider = self.walls.get().is_some_and(|walls| Some(object) <= walls.newest_outsider);
        if is_outsider { self.forbid(&format!("{act} an object that was made elsewhere")) } else { Ok(()) }
    }

    pub fn witness(&self, violation: &Fault) {
        if self.walls.get().is_some() {
            self.violation.borrow_mut().get_or_insert_with(|| violation.clone());
        }
    }
}

impl Interpreter {
    pub(super) fn confine(&self, work: impl FnOnce() -> Outcome) -> Outcome {
        let walls =
            Walls { confiner: self.activation.get().actor, newest_outsider: self.world().ever_made().next_back() };
        self.confinement.walls.set(Some(walls));
        let outcome = work();
        self.confinement.walls.take();
        match (outcome, self.confinement.violation.take()) {
            // If the violation was never caught, the copy that travelled has its whole trail.
            (Err(fault), Some(first)) if fault.ends_command() || fault.is_same_violation(&first) => Err(fault),
            (outcome, first) => first.map_or(outcome, Err),
        }
    }

    /// The inner outcome is the work's. The outer one fails only for what nothing may contain.
    pub(super) fn isolate<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<Outcome<T>> {
        let (savepoint, program) = (self.world_mut().begin(), self.program());
        let throws = self.rehearsal.throw_count();
        let outcome = self.budget.isolated(work).inspect_err(|fault| self.rehearsal.saw_failure(fault, throws));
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
