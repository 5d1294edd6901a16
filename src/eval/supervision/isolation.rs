//! Contains a failure: what the failing code changed is rolled back, and the command goes on.
//! Confinement adds walls for code that may cheat.

use std::cell::RefCell;

use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Context, Operand, OutputLevel, Trace, Violation};
use crate::report::{Fault, FaultKind, Outcome};
use crate::world::{ObjectId, Stream};

/// How much confined code may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConfinementLevel {
    Close,
    /// The confined code shares the world's dice, may use `attempt`, and may destroy instances
    /// of its own file's classes.
    Open,
}

struct ConfinementState {
    level: ConfinementLevel,
    confiner: Option<ObjectId>,
    newest_outsider: Option<ObjectId>,
    /// The first contract that confined code broke, even if it caught the error.
    violation: Option<Fault>,
}

#[derive(Default)]
pub struct Confinement {
    walls: ScopedSetting<Option<ConfinementState>>,
    /// The failure that the latest attempt contained, for `rethrow`.
    pub contained: RefCell<Option<Fault>>,
}

impl Confinement {
    pub fn confiner(&self) -> Option<ObjectId> {
        self.walls.borrow().as_ref()?.confiner
    }

    pub fn dice(&self) -> Stream {
        if self.level() == Some(ConfinementLevel::Close) {
            Stream::Confined
        } else {
            Stream::Open
        }
    }

    pub fn level(&self) -> Option<ConfinementLevel> {
        self.walls.borrow().as_ref().map(|walls| walls.level)
    }

    pub fn forbid(&self, what: &str) -> Outcome<()> {
        self.walls.borrow().as_ref().map_or(Ok(()), |_| {
            Err(Fault::new(format!("confined code may not {what}")))
        })
    }

    /// Forbids an act on any object but those that the confined code made.
    pub fn forbid_on(&self, object: ObjectId, act: &str) -> Outcome<()> {
        let is_outsider = self
            .walls
            .borrow()
            .as_ref()
            .is_some_and(|walls| Some(object) <= walls.newest_outsider);
        if is_outsider {
            self.forbid(&format!("{act} an object that was made elsewhere"))
        } else {
            Ok(())
        }
    }

    pub fn record_violation(&self, violation: &Fault) {
        if let Some(walls) = &mut *self.walls.borrow_mut() {
            walls.violation.get_or_insert_with(|| violation.clone());
        }
    }
}

impl Context<'_> {
    pub fn confine(
        &self,
        level: ConfinementLevel,
        work: impl FnOnce() -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let newest_outsider = self.world().ever_made().next_back();
        let mode = &self.confinement().walls;
        let walls = ConfinementState {
            level,
            confiner: self.activation.actor,
            newest_outsider,
            violation: None,
        };
        let is_same = |a: &Fault, b: &Fault| a.evidence::<Violation>() == b.evidence();
        match mode.during(Some(walls), || {
            (
                work(),
                mode.borrow_mut().take().and_then(|walls| walls.violation),
            )
        }) {
            // Prefer the propagated fault to the recorded copy, since it has the full chain of
            // messages.
            (Err(fault), Some(first)) if fault.ends_command() || is_same(&fault, &first) => {
                Err(fault)
            }
            (outcome, first) => first.map_or(outcome, Err),
        }
    }

    /// Runs `work` with no output and no tracing, then rolls back its changes to the world.
    pub fn run_and_roll_back<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let savepoint = self.world_mut().begin();
        let trace = self.tracer().setting.replace(Trace::Off);
        let outcome = self.events().hushed(OutputLevel::PrintOnly, work);
        self.tracer().setting.set(trace);
        self.world_mut().roll_back(savepoint);
        outcome
    }

    /// Runs the work and rolls it back if it fails. The inner result is the work's own; the
    /// outer one is an error only for a fault that must end the whole command.
    pub fn isolate<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<Outcome<T>> {
        let savepoint = self.world_mut().begin();
        let program = self.program();
        let throws = self.search_mode().throw_count();
        let outcome = self
            .budget()
            .isolated(work)
            .inspect_err(|fault| self.search_mode().saw_failure(fault, throws));
        if outcome.is_ok() {
            self.world_mut().commit(savepoint);
        } else {
            self.world_mut().roll_back(savepoint);
            self.set_program(program);
        }
        match outcome {
            Err(fault) if fault.ends_command() => Err(fault),
            // Memory is still full, so every later turn would fail too: end the command.
            Err(fault) if fault.kind() == FaultKind::Memory && self.budget().is_memory_full() => {
                Err(fault.with_kind(FaultKind::Abort))
            }
            outcome => Ok(outcome),
        }
    }
}
