//! Tries things in any state of a puzzle, and notes whatever cannot be trusted. Every search is
//! made of these tries.

use super::coverage::Coverage;
use super::graph::NodeStatus;
use super::target::{Breadth, moves_in};
use super::{SearchOptions, SearchStep, SearchTarget};
use crate::eval::{Context, DicePolicy, Observations, UntrustedReason};
use crate::host::bytes_held;
use crate::report::{Fault, Outcome};
use crate::session::deliver_answer;
use crate::world::{Distribution, Effects, Savepoint, State, StateSpace, Value};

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
    /// A line of the walkthrough went wrong, and the rest does not win.
    Walkthrough,
    /// A win may need a command that names several things.
    Lists,
    ScriptError,
    SearchStep(UntrustedReason),
}

impl SearchLimit {
    pub fn ends_search(&self) -> bool {
        matches!(
            self,
            Self::States | Self::Memory | Self::Interrupted | Self::Time
        )
    }
}

/// Each throw, with its outcome counted from 0.
pub type Throws = [(Distribution, u64)];

/// What every search in one world shares.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub me: &'a Context<'a>,
    pub target: &'a SearchTarget,
    pub options: &'a SearchOptions,
    pub coverage: &'a Coverage,
    /// Whether another thread has made the search needless.
    pub is_needless: &'a dyn Fn() -> bool,
}

/// Whether states that differ only in the clock's time are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    Ignored,
    Counted,
}

/// What came of trying a move.
pub enum Trial {
    /// It does just what this earlier move of the same state does, so it was taken back.
    SameAs(usize),
    /// The world is as the move left it, until `leave`.
    Made {
        is_trusted: bool,
        seen: Observations,
        savepoint: Savepoint,
    },
}

/// What a move did before its tick, by which a later move is known for its twin.
struct Beginning {
    choice: usize,
    takes_time: bool,
    effects: Effects,
}

pub struct Probe<'a> {
    pub setting: Setting<'a>,
    pub space: StateSpace,
    breadth: Breadth,
    time: Time,
    has_read_time: bool,
    /// Of the moves tried in the state that was entered last.
    beginnings: Vec<Beginning>,
    /// How many moves have been tried, and how many sends and calls they ran. Searches share
    /// out their work by these, so that they repeat on any machine.
    pub tries: u64,
    pub effort: u64,
    pub has_met_dice: bool,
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
    pub fn new(setting: Setting<'a>, breadth: Breadth, time: Time) -> Self {
        setting.me.search_mode().has_read_time.take();
        Self {
            setting,
            space: StateSpace::new(&setting.me.world(), time == Time::Counted),
            breadth,
            time,
            has_read_time: false,
            beginnings: Vec::new(),
            tries: 0,
            effort: 0,
            has_met_dice: false,
            is_stopped: false,
            bounds: Vec::new(),
            fault: None,
        }
    }

    /// One like it that has tried nothing, and counts time.
    pub fn with_time(&self) -> Self {
        Self::new(self.setting, self.breadth, Time::Counted)
    }

    pub fn note(&mut self, bound: SearchLimit) {
        self.is_stopped |= bound.ends_search();
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    /// Whether a script has read the time although states omit it. If so, the search has merged
    /// states that differ.
    pub fn has_missed_the_time(&self) -> bool {
        self.time == Time::Ignored && self.has_read_time
    }

    /// Checks the search's limits. Call this before each try, since one move can have millions
    /// of dice outcomes.
    pub fn may_go_on(&mut self) -> bool {
        let budget = self.setting.me.budget();
        if self
            .setting
            .options
            .deadline
            .is_some_and(|it| budget.now() > it)
        {
            self.note(SearchLimit::Time);
        }
        if budget.interrupt.is_raised() {
            self.note(SearchLimit::Interrupted);
        }
        self.is_stopped |= (self.setting.is_needless)();
        !self.is_stopped
    }

    /// Whether a search that holds `count` states may take another.
    pub fn has_room(&mut self, count: usize) -> bool {
        let me = self.setting.me;
        let is_tight = || bytes_held() as f64 > me.budget().limits.memory as f64 * MEMORY_SHARE;
        let is_full = count > 0 && is_tight() && (!me.reuse().forget() || is_tight());
        let bound = if count >= self.setting.options.max_states {
            Some(SearchLimit::States)
        } else {
            is_full.then_some(SearchLimit::Memory)
        };
        bound.map(|bound| self.note(bound)).is_none()
    }

    /// Makes the world `state`, until `leave`.
    pub fn enter(&mut self, state: &[u32]) -> Savepoint {
        self.beginnings.clear();
        let mut world = self.setting.me.world_mut();
        let savepoint = world.begin();
        self.space.enter(&mut world, state);
        savepoint
    }

    pub fn leave(&self, savepoint: Savepoint) {
        self.setting.me.world_mut().rewind(savepoint);
    }

    pub fn capture(&mut self) -> Option<State> {
        let state = self.space.capture(&self.setting.me.world());
        if state.is_none() {
            self.note(SearchLimit::SearchStep(UntrustedReason::Closure));
        }
        state
    }

    pub fn moves(&mut self) -> Option<Vec<Value>> {
        let Setting { me, target, .. } = self.setting;
        let breadth = self.breadth;
        let groups = self.consult("`moves`", || target.move_groups(me, breadth))?;
        Some(moves_in(&groups).cloned().collect())
    }

    pub fn is_at_question(&self) -> bool {
        self.setting.me.world().question().is_some()
    }

    pub fn status(&mut self) -> Option<NodeStatus> {
        let me = self.setting.me;
        let puzzle = self.setting.target.puzzle;
        self.setting.coverage.see_state(&me.world());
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

    /// Makes a move, which is the one numbered `choice` in the state that was entered last.
    pub fn perform(&mut self, choice: usize, chosen: &Value, dice: (&[u64], DicePolicy)) -> Trial {
        let (outcome, seen, savepoint) = self.run(dice, |probe| probe.make_move(choice, chosen));
        if let Ok(Some(twin)) = outcome {
            self.leave(savepoint);
            return Trial::SameAs(twin);
        }
        self.tries += 1;
        self.has_met_dice |= !seen.throws.is_empty();
        Trial::Made {
            is_trusted: self.trust(outcome, &seen).is_some(),
            seen,
            savepoint,
        }
    }

    /// Stops short, with the number of an earlier move, if this one has done just the same so far.
    /// Most moves change nothing, and so need only one tick between them.
    fn make_move(&mut self, choice: usize, chosen: &Value) -> Outcome<Option<usize>> {
        let Setting { me, target, .. } = self.setting;
        if let (true, Value::Text(answer)) = (self.is_at_question(), chosen) {
            return deliver_answer(me, Some(answer)).map(|_| None);
        }
        let Some(adventure) = target.adventure else {
            return target.puzzle.perform(me, chosen).map(|_| None);
        };
        let begun = adventure.begin_move(me, chosen)?;
        if !begun.is_refused {
            self.setting.coverage.see_success(chosen);
        }
        if let Some(effects) = begun.effects {
            let is_alike =
                |it: &&Beginning| it.takes_time == begun.takes_time && it.effects == effects;
            match self.beginnings.iter().find(is_alike) {
                Some(earlier) if earlier.choice != choice => return Ok(Some(earlier.choice)),
                Some(_) => {}
                None => self.beginnings.push(Beginning {
                    choice,
                    takes_time: begun.takes_time,
                    effects,
                }),
            }
        }
        if begun.takes_time {
            adventure.pass_time(me)?;
        }
        Ok(None)
    }

    /// The first script error along some steps from the start, and how many of them lead to it.
    pub fn first_fault_along(&mut self, steps: &[SearchStep]) -> Option<(Fault, usize)> {
        self.faults_along(steps).into_iter().next()
    }

    pub fn last_fault_along(&mut self, steps: &[SearchStep]) -> Option<Fault> {
        self.faults_along(steps).pop().map(|(fault, _)| fault)
    }

    fn faults_along(&mut self, steps: &[SearchStep]) -> Vec<(Fault, usize)> {
        let mut savepoints = Vec::new();
        let mut faults = Vec::new();
        for step in steps {
            self.beginnings.clear();
            let Some(chosen) = self.moves().and_then(|it| it.into_iter().nth(step.choice)) else {
                break;
            };
            self.fault = None;
            let dice = (&step.outcomes()[..], DicePolicy::Calm);
            if let Trial::Made { savepoint, .. } = self.perform(step.choice, &chosen, dice) {
                savepoints.push(savepoint);
            }
            if self.fault.is_none() {
                self.status();
            }
            faults.extend(self.fault.take().map(|fault| (fault, savepoints.len())));
        }
        for savepoint in savepoints.into_iter().rev() {
            self.leave(savepoint);
        }
        faults
    }

    pub fn run<T>(
        &mut self,
        dice: (&[u64], DicePolicy),
        step: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> (Outcome<T>, Observations, Savepoint) {
        let me = self.setting.me;
        let effort_before = me.effort();
        let done = me.run_search_step(dice, || step(self));
        self.effort += me.effort() - effort_before;
        self.has_read_time |= me.search_mode().has_read_time.take();
        done
    }

    /// Asks a question that must neither change the world nor use dice. Nothing if it has no
    /// trustworthy answer.
    fn consult<T>(&mut self, asked: &str, question: impl FnOnce() -> Outcome<T>) -> Option<T> {
        let (mut answer, mut seen, savepoint) = self.run((&[], DicePolicy::Calm), |_| question());
        if answer.is_ok() && (self.setting.me.world().has_changed() || !seen.throws.is_empty()) {
            answer = Err(Fault::new(format!(
                "{asked} changed the world or used dice, which only `perform` may do"
            )));
            seen.doubt = None;
        }
        self.leave(savepoint);
        self.trust(answer, &seen)
    }

    fn trust<T>(&mut self, outcome: Outcome<T>, seen: &Observations) -> Option<T> {
        if self.setting.me.budget().interrupt.is_raised() {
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
