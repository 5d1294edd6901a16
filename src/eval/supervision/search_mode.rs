//! Running scripts for a search: in silence, with dice that the search chooses, and always rolled
//! back.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Context, OutputLevel};
use crate::report::{Fault, FaultKind, Outcome};
use crate::world::{Distribution, Savepoint};

/// A step that throws more than this is taken to go on for ever.
const MAX_THROWS: usize = 256;

/// What a step did besides its result, even where a tick or an `attempt` hid it.
#[derive(Default)]
pub struct Observations {
    /// Each throw, with its outcome counted from 0.
    pub throws: Vec<(Distribution, u64)>,
    /// How many of the first were thrown by the move itself, before any tick or attempt threw.
    pub own_throws: usize,
    pub doubt: Option<UntrustedReason>,
    pub tick_error: Option<Fault>,
    /// The first of a typed line's commands that did not go through.
    pub slip: Option<Slip>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    NotUnderstood,
    Refused,
}

/// Why a step's result cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UntrustedReason {
    Limit(String),
    EndlessDice,
    /// A throw was rolled back. The real dice would repeat that throw, but the search's dice do
    /// not.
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
pub enum DicePolicy {
    /// Each throw has its first outcome, so nothing happens by chance.
    #[default]
    Calm,
    /// Each throw has an outcome that depends only on this number and on how many came before.
    Wild(u64),
    /// The world's own dice.
    Real,
}

#[derive(Default)]
pub struct SearchMode {
    /// Present during a step.
    observations: ScopedSetting<Option<Observations>>,
    outcomes: RefCell<Vec<u64>>,
    dice_policy: Cell<DicePolicy>,
    /// Set when a script asks for the time, until the search takes note.
    pub has_read_time: Cell<bool>,
    /// Counts all that has been observed.
    surprises: Cell<u64>,
    /// The time spent in steps, if anyone wants to know.
    time_in_scripts: Cell<Option<Duration>>,
}

impl SearchMode {
    /// Starts counting the time spent in rehearsed steps, and answers the count so far.
    pub fn restart_stopwatch(&self) -> Duration {
        self.time_in_scripts
            .replace(Some(Duration::ZERO))
            .unwrap_or_default()
    }

    #[inline]
    pub(in crate::eval) fn is_in_step(&self) -> bool {
        self.observations.borrow().is_some()
    }

    /// A number that goes up with each throw, failure or doubt.
    pub(in crate::eval) fn surprises(&self) -> u64 {
        self.surprises.get()
    }

    fn observe(&self, note: impl FnOnce(&mut Observations)) {
        self.surprises.set(self.surprises.get() + 1);
        if let Some(seen) = &mut *self.observations.borrow_mut() {
            note(seen);
        }
    }

    pub fn throw_count(&self) -> usize {
        self.observations
            .borrow()
            .as_ref()
            .map_or(0, |seen| seen.throws.len())
    }

    /// The search's choice during a step, and otherwise the `real` throw.
    pub fn throw(
        &self,
        distribution: Distribution,
        is_isolated: bool,
        real: impl FnOnce() -> Outcome<u64>,
    ) -> Outcome<u64> {
        self.surprises.set(self.surprises.get() + 1);
        let mut observations = self.observations.borrow_mut();
        let Some(seen) = observations.as_mut() else {
            return real();
        };
        if seen.throws.len() >= MAX_THROWS {
            seen.doubt.get_or_insert(UntrustedReason::EndlessDice);
            return Err(Fault::of(
                FaultKind::Limit,
                "the dice are thrown without end",
            ));
        }
        let count = seen.throws.len();
        let outcome = match (self.outcomes.borrow().get(count), self.dice_policy.get()) {
            (Some(&chosen), _) => chosen.min(distribution.last()),
            (None, DicePolicy::Calm) => 0,
            (None, DicePolicy::Wild(seed)) => distribution
                .outcome(ChaCha8Rng::seed_from_u64(seed ^ (count as u64) << 56).next_u64()),
            (None, DicePolicy::Real) => real()?,
        };
        seen.own_throws += usize::from(!is_isolated && seen.own_throws == count);
        seen.throws.push((distribution, outcome));
        Ok(outcome)
    }

    /// `throws` is the count from before the work that failed.
    pub fn saw_failure(&self, fault: &Fault, throws: usize) {
        self.observe(|seen| {
            let limit = (fault.is_limit() || fault.ends_command())
                .then(|| UntrustedReason::Limit(fault.message().into()));
            seen.doubt = seen
                .doubt
                .take()
                .or(limit)
                .or((seen.throws.len() > throws).then_some(UntrustedReason::DiceRolledBack));
        });
    }

    pub fn saw_input_asked_for(&self) {
        self.observe(|seen| _ = seen.doubt.get_or_insert(UntrustedReason::Input));
    }

    pub(in crate::eval) fn saw_free_text(&self, method: String) {
        self.observe(|seen| _ = seen.doubt.get_or_insert(UntrustedReason::FreeText(method)));
    }

    pub fn saw_slip(&self, slip: Slip) {
        self.observe(|seen| _ = seen.slip.get_or_insert(slip));
    }

    pub fn saw_tick_error(&self, fault: &Fault) {
        self.observe(|seen| _ = seen.tick_error.get_or_insert_with(|| fault.clone()));
    }
}

impl Context<'_> {
    /// Runs `step` on a fresh budget. Its first throws have these `outcomes`, and any later ones
    /// follow the `dice_policy`.
    ///
    /// The caller rolls the world back with the savepoint, once it has looked.
    pub fn run_search_step<T>(
        &self,
        (outcomes, dice_policy): (&[u64], DicePolicy),
        step: impl FnOnce() -> Outcome<T>,
    ) -> (Outcome<T>, Observations, Savepoint) {
        let search_mode = self.search_mode();
        outcomes.clone_into(&mut search_mode.outcomes.borrow_mut());
        search_mode.dice_policy.set(dice_policy);
        let savepoint = self.world_mut().begin();
        let generation = self.store().generation();
        self.budget().renew();
        let stopwatch = search_mode
            .time_in_scripts
            .get()
            .map(|so_far| (so_far, self.budget().now()));
        let (outcome, mut seen) =
            search_mode
                .observations
                .during(Some(Observations::default()), || {
                    let outcome = self
                        .events()
                        .hushed(OutputLevel::Silent, step)
                        .inspect_err(|fault| search_mode.saw_failure(fault, 0));
                    (
                        outcome,
                        search_mode
                            .observations
                            .borrow_mut()
                            .take()
                            .unwrap_or_default(),
                    )
                });
        search_mode
            .time_in_scripts
            .set(stopwatch.map(|(so_far, start)| so_far + self.budget().now() - start));
        if self.store().generation() != generation {
            self.store().revert_program();
            seen.doubt.get_or_insert(UntrustedReason::Declaration);
        }
        (outcome, seen, savepoint)
    }
}
