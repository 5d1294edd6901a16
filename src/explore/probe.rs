//! Tries things in any state of a puzzle, and notes whatever cannot be trusted. Every search is
//! made of these tries.

use super::coverage::Coverage;
use super::graph::NodeStatus;
use super::{SearchOptions, SearchTarget};
use crate::eval::{Context, DicePolicy, Observations, UntrustedReason};
use crate::host::bytes_held;
use crate::report::{Fault, Outcome};
use crate::world::{Distribution, Savepoint, State, StateSpace, Value};

/// The rest of the memory limit is left for working out the answer.
const MEMORY_SHARE: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchLimit {
    States,
    Memory,
    Interrupted,
    Time,
    /// A win was found, and the exhaustive search was left there.
    Won,
    /// Around a walkthrough, some ways for the dice to fall were not tried.
    Falls,
    Verbs(Vec<String>),
    /// A win may need a command that names several things.
    Lists,
    ScriptError,
    SearchStep(UntrustedReason),
}

/// Each throw, with its outcome counted from 0.
pub type Throws = [(Distribution, u64)];

pub struct Probe<'a> {
    pub me: &'a Context<'a>,
    pub search_target: &'a SearchTarget,
    pub search_options: &'a SearchOptions,
    pub coverage: &'a Coverage,

    pub space: StateSpace,
    counts_time: bool,
    /// How many moves have been tried. Searches share out their effort by this, so that they repeat
    /// on any me.
    pub tries: u64,
    pub is_stopped: bool,
    pub bounds: Vec<SearchLimit>,
    /// The latest script error, until someone takes it.
    pub fault: Option<Fault>,
}

/// Like an odometer: the last throw that has an outcome left moves on, and those after it start
/// again.
pub fn next_dice_outcomes(throws: &Throws) -> Option<Vec<u64>> {
    let turning = throws
        .iter()
        .rposition(|&(distribution, outcome)| outcome < distribution.last())?;
    Some(
        throws[..turning]
            .iter()
            .map(|throw| throw.1)
            .chain([throws[turning].1 + 1])
            .collect(),
    )
}

impl<'a> Probe<'a> {
    /// The world's journal must be empty, and every use of the probe must leave it so.
    pub fn new(
        me: &'a Context<'a>,
        search_target: &'a SearchTarget,
        search_options: &'a SearchOptions,
        coverage: &'a Coverage,
        counts_time: bool,
    ) -> Self {
        let space = StateSpace::new(&me.world(), counts_time);
        Self {
            me,
            search_target,
            search_options,
            coverage,
            space,
            counts_time,
            tries: 0,
            is_stopped: false,
            bounds: Vec::new(),
            fault: None,
        }
    }

    pub fn note(&mut self, bound: SearchLimit) {
        self.is_stopped |= matches!(
            bound,
            SearchLimit::States
                | SearchLimit::Memory
                | SearchLimit::Interrupted
                | SearchLimit::Time
        );
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    /// Whether a script has read the time although states omit it. If so, the search has merged
    /// states that differ.
    pub fn has_missed_the_time(&self) -> bool {
        !self.counts_time && self.me.search_mode().has_read_time.get()
    }

    pub fn check_deadline(&mut self) {
        if self
            .search_options
            .deadline
            .is_some_and(|it| self.me.budget().now() > it)
        {
            self.note(SearchLimit::Time);
        }
    }

    /// Checks the search's limits. Call this before each try, since one move can have millions
    /// of dice outcomes.
    pub fn may_go_on(&mut self) -> bool {
        self.check_deadline();
        !self.is_stopped
    }

    /// Whether a search that holds `count` states may take another.
    pub fn has_room(&mut self, count: usize) -> bool {
        let is_full =
            count > 0 && bytes_held() as f64 > self.me.budget().limits.memory as f64 * MEMORY_SHARE;
        let bound = if count >= self.search_options.max_states {
            Some(SearchLimit::States)
        } else {
            is_full.then_some(SearchLimit::Memory)
        };
        bound.map(|bound| self.note(bound)).is_none()
    }

    /// Makes the world `state`, until `leave`.
    pub fn enter(&self, state: &[u32]) -> Savepoint {
        let savepoint = self.me.world_mut().begin();
        self.space.enter(&mut self.me.world_mut(), state);
        savepoint
    }

    pub fn leave(&self, savepoint: Savepoint) {
        self.me.world_mut().roll_back(savepoint);
    }

    pub fn capture(&mut self) -> Option<State> {
        let state = self.space.capture(&self.me.world());
        if state.is_none() {
            self.note(SearchLimit::SearchStep(UntrustedReason::Closure));
        }
        state
    }

    pub fn moves(&mut self) -> Option<Vec<Value>> {
        let me = self.me;
        let puzzle = self.search_target.puzzle;
        self.consult("`moves`", || puzzle.moves(me))
    }

    pub fn status(&mut self) -> Option<NodeStatus> {
        let me = self.me;
        let puzzle = self.search_target.puzzle;
        self.coverage.see_state(&me.world());
        self.consult("`is_won` or `is_lost`", || {
            Ok(if puzzle.is_won(me)? {
                NodeStatus::Won
            } else if puzzle.is_lost(me)? {
                NodeStatus::Lost
            } else {
                NodeStatus::Waiting
            })
        })
    }

    /// Makes a move, which lasts until `leave`. Answers whether the world can now be trusted.
    pub fn perform(
        &mut self,
        chosen: &Value,
        dice: (&[u64], DicePolicy),
    ) -> (bool, Observations, Savepoint) {
        let (outcome, seen, savepoint) = self
            .me
            .run_search_step(dice, || self.search_target.puzzle.perform(self.me, chosen));
        self.tries += 1;
        let answer = self.trust(outcome, &seen);
        if let Some(answer) = &answer {
            self.coverage.see_move(chosen, answer);
        }
        (answer.is_some(), seen, savepoint)
    }

    /// Asks a question that must neither change the world nor use dice. Nothing if it has no
    /// trustworthy answer.
    fn consult<T>(&mut self, asked: &str, question: impl FnOnce() -> Outcome<T>) -> Option<T> {
        let (mut answer, mut seen, savepoint) =
            self.me.run_search_step((&[], DicePolicy::Calm), question);
        if answer.is_ok() && (self.me.world().has_changed() || !seen.throws.is_empty()) {
            answer = Err(Fault::new(format!(
                "{asked} changed the world or used dice, which only `perform` may do"
            )));
            seen.doubt = None;
        }
        self.leave(savepoint);
        self.trust(answer, &seen)
    }

    fn trust<T>(&mut self, outcome: Outcome<T>, seen: &Observations) -> Option<T> {
        if self.me.budget().interrupt.is_raised() {
            self.note(SearchLimit::Interrupted);
            return None;
        }
        let is_limit = matches!(
            seen.doubt,
            Some(UntrustedReason::Limit(_) | UntrustedReason::EndlessDice)
        );
        if let Some(fault) = outcome
            .as_ref()
            .err()
            .or(seen.tick_error.as_ref())
            .filter(|_| !is_limit)
        {
            self.fault = Some(fault.clone());
        }
        match (outcome, &seen.doubt) {
            (Ok(answer), None) => return Some(answer),
            (Err(_), _) if !is_limit => self.note(SearchLimit::ScriptError),
            (_, Some(doubt)) => self.note(SearchLimit::SearchStep(doubt.clone())),
            (_, None) => {}
        }
        None
    }
}
