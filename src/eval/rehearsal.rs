//! Running scripts for a search: in silence, with dice that the search chooses, and always rolled back.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::mode::Mode;
use super::{Context, Voice};
use crate::report::{Fault, Kind, Outcome};
use crate::world::{Luck, Savepoint};

/// A step that throws more than this is taken to go on for ever.
const MAX_THROWS: usize = 256;

/// What a step did besides its result, even where a tick or an `attempt` hid it.
#[derive(Default)]
pub struct Observations {
    /// Each throw, with its outcome counted from 0.
    pub throws: Vec<(Luck, u64)>,
    /// How many of the first were thrown by the move itself, before any tick or attempt threw.
    pub own_throws: usize,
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
    /// A captured variable was given something that is not data.
    Closure,
    /// This method of the world's own was given text that the player chooses.
    FreeText(String),
}

/// How the dice fall once the outcomes that a search has chosen are used up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Whim {
    /// Each throw has its first outcome, so nothing happens by chance.
    #[default]
    Calm,
    /// Each throw has an outcome that depends only on this number and on how many came before.
    Wild(u64),
    /// The world's own dice.
    Real,
}

#[derive(Default)]
pub struct Rehearsal {
    /// Present during a step.
    observations: Mode<Option<Observations>>,
    outcomes: RefCell<Vec<u64>>,
    whim: Cell<Whim>,
    pub has_read_time: Cell<bool>,
    /// The time spent in steps, if anyone wants to know.
    time_in_scripts: Cell<Option<Duration>>,
}

impl Rehearsal {
    /// Starts counting the time spent in rehearsed steps, and answers the count so far.
    pub fn restart_stopwatch(&self) -> Duration {
        self.time_in_scripts.replace(Some(Duration::ZERO)).unwrap_or_default()
    }

    fn observe(&self, note: impl FnOnce(&mut Observations)) {
        if let Some(seen) = &mut *self.observations.borrow_mut() {
            note(seen);
        }
    }

    pub fn throw_count(&self) -> usize {
        self.observations.borrow().as_ref().map_or(0, |seen| seen.throws.len())
    }

    /// The search's choice during a step, and otherwise the `real` throw.
    pub fn throw(&self, luck: Luck, is_isolated: bool, real: impl FnOnce() -> Outcome<u64>) -> Outcome<u64> {
        let mut observations = self.observations.borrow_mut();
        let Some(seen) = observations.as_mut() else { return real() };
        if seen.throws.len() >= MAX_THROWS {
            seen.doubt.get_or_insert(Doubt::EndlessDice);
            return Err(Fault::of(Kind::Limit, "the dice are thrown without end"));
        }
        let count = seen.throws.len();
        let outcome = match (self.outcomes.borrow().get(count), self.whim.get()) {
            (Some(&chosen), _) => chosen.min(luck.last()),
            (None, Whim::Calm) => 0,
            (None, Whim::Wild(seed)) => luck.outcome(ChaCha8Rng::seed_from_u64(seed ^ (count as u64) << 56).next_u64()),
            (None, Whim::Real) => real()?,
        };
        seen.own_throws += usize::from(!is_isolated && seen.own_throws == count);
        seen.throws.push((luck, outcome));
        Ok(outcome)
    }

    /// `throws` is the count from before the work that failed.
    pub fn saw_failure(&self, fault: &Fault, throws: usize) {
        self.observe(|seen| {
            let limit = (fault.is_limit() || fault.ends_command()).then(|| Doubt::Limit(fault.message().into()));
            seen.doubt = seen.doubt.take().or(limit).or((seen.throws.len() > throws).then_some(Doubt::DiceRolledBack));
        });
    }

    pub fn saw_input_asked_for(&self) {
        self.observe(|seen| _ = seen.doubt.get_or_insert(Doubt::Input));
    }

    pub(super) fn saw_free_text(&self, method: String) {
        self.observe(|seen| _ = seen.doubt.get_or_insert(Doubt::FreeText(method)));
    }

    pub fn saw_tick_error(&self, fault: &Fault) {
        self.observe(|seen| _ = seen.tick_error.get_or_insert_with(|| fault.clone()));
    }
}

impl Context<'_> {
    /// Runs `step` on a fresh budget. Its first throws have these `outcomes`, and any later ones follow the `whim`.
    ///
    /// The caller rolls the world back with the savepoint, once it has looked.
    pub fn rehearse<T>(
        &self,
        (outcomes, whim): (&[u64], Whim),
        step: impl FnOnce() -> Outcome<T>,
    ) -> (Outcome<T>, Observations, Savepoint) {
        let rehearsal = self.rehearsal();
        outcomes.clone_into(&mut rehearsal.outcomes.borrow_mut());
        rehearsal.whim.set(whim);
        let (savepoint, generation) = (self.world_mut().begin(), self.store().generation());
        self.budget().renew();
        let stopwatch = rehearsal.time_in_scripts.get().map(|so_far| (so_far, self.budget().now()));
        let (outcome, mut seen) = rehearsal.observations.during(Some(Observations::default()), || {
            let outcome =
                self.outlet().hushed(Voice::Silent, step).inspect_err(|fault| rehearsal.saw_failure(fault, 0));
            (outcome, rehearsal.observations.borrow_mut().take().unwrap_or_default())
        });
        rehearsal.time_in_scripts.set(stopwatch.map(|(so_far, start)| so_far + self.budget().now() - start));
        if self.store().generation() != generation {
            self.store().revert_program();
            seen.doubt.get_or_insert(Doubt::Declaration);
        }
        (outcome, seen, savepoint)
    }
}
