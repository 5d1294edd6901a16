//! Running scripts for a search: in silence, with dice that the search chooses, and always rolled back.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::console::Voice;
use super::fault::Kind;
use super::{Fault, Interpreter, Outcome};
use crate::world::{Luck, Savepoint};

/// A step that throws more than this is taken to go on for ever.
const MAX_THROWS: usize = 256;

/// What a step did besides its result, even where a tick or an `attempt` hid it.
#[derive(Default)]
pub struct Observations {
    /// Each throw, with its outcome counted from 0.
    pub throws: Vec<(Luck, u64)>,
    pub doubt: Option<Doubt>,
    pub tick_error: Option<Fault>,
}

/// Why a step's result cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Limit(String),
    EndlessDice,
    /// Real dice would then repeat the throw, which the search's do not.
    DiceRolledBack,
    Declaration,
    Input,
}

#[derive(Default)]
pub struct Rehearsal {
    /// Present during a step.
    observations: RefCell<Option<Observations>>,
    outcomes: RefCell<Vec<u64>>,
    pub(super) has_read_time: Cell<bool>,
    /// The time spent in steps, if anyone wants to know.
    time_in_scripts: Cell<Option<Duration>>,
}

impl Rehearsal {
    fn observe(&self, note: impl FnOnce(&mut Observations)) {
        if let Some(seen) = &mut *self.observations.borrow_mut() {
            note(seen);
        }
    }

    pub(super) fn throw_count(&self) -> usize {
        self.observations.borrow().as_ref().map_or(0, |seen| seen.throws.len())
    }

    /// The search's choice, during a step.
    pub(super) fn throw(&self, luck: Luck) -> Option<Outcome<u64>> {
        let mut observations = self.observations.borrow_mut();
        let seen = observations.as_mut()?;
        if seen.throws.len() >= MAX_THROWS {
            seen.doubt.get_or_insert(Doubt::EndlessDice);
            return Some(Err(Fault::of(Kind::Limit, "the dice are thrown without end")));
        }
        let outcome = self.outcomes.borrow().get(seen.throws.len()).copied().unwrap_or(0);
        seen.throws.push((luck, outcome));
        Some(Ok(outcome))
    }

    /// `throws` is the count from before the work that failed.
    pub(super) fn saw_failure(&self, fault: &Fault, throws: usize) {
        self.observe(|seen| {
            let limit = matches!(fault.kind(), Kind::Limit | Kind::Abort).then(|| Doubt::Limit(fault.message().into()));
            seen.doubt = seen.doubt.take().or(limit).or((seen.throws.len() > throws).then_some(Doubt::DiceRolledBack));
        });
    }

    pub(super) fn saw_input_asked_for(&self) {
        self.observe(|seen| _ = seen.doubt.get_or_insert(Doubt::Input));
    }

    pub(super) fn saw_tick_error(&self, fault: &Fault) {
        self.observe(|seen| _ = seen.tick_error.get_or_insert_with(|| fault.clone()));
    }
}

impl Interpreter {
    /// Runs `step` on a fresh budget. Its first throws have these `outcomes`, and any later ones the outcome 0.
    ///
    /// The caller rolls the world back with the savepoint, once it has looked.
    pub fn rehearse<T>(
        &self,
        outcomes: &[u64],
        step: impl FnOnce() -> Outcome<T>,
    ) -> (Outcome<T>, Observations, Savepoint) {
        let rehearsal = &self.rehearsal;
        outcomes.clone_into(&mut rehearsal.outcomes.borrow_mut());
        rehearsal.observations.replace(Some(Observations::default()));
        let (savepoint, generation) = (self.world_mut().begin(), self.dispatch.generation());
        self.budget.renew();
        let stopwatch = rehearsal.time_in_scripts.get().map(|so_far| (so_far, Instant::now()));
        let outcome = self.hushed(Voice::Silent, step);
        rehearsal.time_in_scripts.set(stopwatch.map(|(so_far, start)| so_far + start.elapsed()));
        if let Err(fault) = &outcome {
            rehearsal.saw_failure(fault, 0);
        }
        let mut seen = rehearsal.observations.take().unwrap_or_default();
        if self.dispatch.generation() != generation {
            self.set_program(self.kept_program.borrow().clone());
            seen.doubt.get_or_insert(Doubt::Declaration);
        }
        (outcome, seen, savepoint)
    }

    /// Starts counting the time spent in rehearsed steps, and answers the count so far.
    pub fn restart_stopwatch(&self) -> Duration {
        self.rehearsal.time_in_scripts.replace(Some(Duration::ZERO)).unwrap_or_default()
    }

    /// Whether any script has asked for the time since this was last asked.
    pub fn take_has_read_time(&self) -> bool {
        self.rehearsal.has_read_time.take()
    }
}
