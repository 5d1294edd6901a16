//! Tries things in any state of a puzzle, and notes whatever cannot be trusted. Every search is made of these tries.

use super::coverage::Coverage;
use super::graph::Status;
use super::{Quest, Wishes};
use crate::eval::{Context, Doubt, Observations, Whim};
use crate::host::bytes_held;
use crate::report::{Fault, Outcome};
use crate::world::{Luck, Savepoint, State, StateSpace, Value};

/// The rest of the memory limit is left for working out the answer.
const MEMORY_SHARE: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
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
    Step(Doubt),
}

/// Each throw, with its outcome counted from 0.
pub type Throws = [(Luck, u64)];

pub struct Probe<'a> {
    pub me: &'a Context<'a>,
    pub quest: &'a Quest,
    pub wishes: &'a Wishes,
    pub coverage: &'a Coverage,

    pub space: StateSpace,
    counts_time: bool,
    /// How many moves have been tried. Searches share out their effort by this, so that they repeat on any me.
    pub tries: u64,
    pub is_stopped: bool,
    pub bounds: Vec<Bound>,
    /// The latest script error, until someone takes it.
    pub fault: Option<Fault>,
}

/// Like an odometer: the last throw that has an outcome left moves on, and those after it start again.
pub fn next_way(throws: &Throws) -> Option<Vec<u64>> {
    let turning = throws.iter().rposition(|&(luck, outcome)| outcome < luck.last())?;
    Some(throws[..turning].iter().map(|throw| throw.1).chain([throws[turning].1 + 1]).collect())
}

impl<'a> Probe<'a> {
    /// The world's journal must be empty, and every use of the probe must leave it so.
    pub fn new(
        me: &'a Context<'a>,
        quest: &'a Quest,
        wishes: &'a Wishes,
        coverage: &'a Coverage,
        counts_time: bool,
    ) -> Self {
        let space = StateSpace::new(&me.world(), counts_time);
        Self {
            me,
            quest,
            wishes,
            coverage,
            space,
            counts_time,
            tries: 0,
            is_stopped: false,
            bounds: Vec::new(),
            fault: None,
        }
    }

    pub fn note(&mut self, bound: Bound) {
        self.is_stopped |= matches!(bound, Bound::States | Bound::Memory | Bound::Interrupted | Bound::Time);
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    /// Time is left out of the states until a script asks for it. Then those seen so far were too few.
    pub fn has_missed_the_time(&self) -> bool {
        !self.counts_time && self.me.rehearsal().has_read_time.get()
    }

    pub fn mind_the_time(&mut self) {
        if self.wishes.deadline.is_some_and(|it| self.me.budget().now() > it) {
            self.note(Bound::Time);
        }
    }

    /// To be asked before each try, since one move can have millions of ways to fall.
    pub fn may_go_on(&mut self) -> bool {
        self.mind_the_time();
        !self.is_stopped
    }

    /// Whether a search that holds `count` states may take another.
    pub fn has_room(&mut self, count: usize) -> bool {
        let is_full = count > 0 && bytes_held() as f64 > self.me.budget().limits.memory as f64 * MEMORY_SHARE;
        let bound =
            if count >= self.wishes.max_states { Some(Bound::States) } else { is_full.then_some(Bound::Memory) };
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
            self.note(Bound::Step(Doubt::Closure));
        }
        state
    }

    pub fn moves(&mut self) -> Option<Vec<Value>> {
        let (me, puzzle) = (self.me, self.quest.puzzle);
        self.consult("`moves`", || puzzle.moves(me))
    }

    pub fn status(&mut self) -> Option<Status> {
        let (me, puzzle) = (self.me, self.quest.puzzle);
        self.coverage.see_state(&me.world());
        self.consult("`is_won` or `is_lost`", || {
            Ok(if puzzle.is_won(me)? {
                Status::Won
            } else if puzzle.is_lost(me)? {
                Status::Lost
            } else {
                Status::Waiting
            })
        })
    }

    /// Makes a move, which lasts until `leave`. Answers whether the world can now be trusted.
    pub fn perform(&mut self, chosen: &Value, dice: (&[u64], Whim)) -> (bool, Observations, Savepoint) {
        let (outcome, seen, savepoint) = self.me.rehearse(dice, || self.quest.puzzle.perform(self.me, chosen));
        self.tries += 1;
        let answer = self.trust(outcome, &seen);
        answer.iter().for_each(|answer| self.coverage.see_move(chosen, answer));
        (answer.is_some(), seen, savepoint)
    }

    /// Asks a question that must neither change the world nor use dice. Nothing if it has no trustworthy answer.
    fn consult<T>(&mut self, asked: &str, question: impl FnOnce() -> Outcome<T>) -> Option<T> {
        let (mut answer, mut seen, savepoint) = self.me.rehearse((&[], Whim::Calm), question);
        if answer.is_ok() && (self.me.world().has_changed() || !seen.throws.is_empty()) {
            answer = Err(Fault::new(format!("{asked} changed the world or used dice, which only `perform` may do")));
            seen.doubt = None;
        }
        self.leave(savepoint);
        self.trust(answer, &seen)
    }

    fn trust<T>(&mut self, outcome: Outcome<T>, seen: &Observations) -> Option<T> {
        if self.me.budget().interrupt.is_raised() {
            self.note(Bound::Interrupted);
            return None;
        }
        let is_limit = matches!(seen.doubt, Some(Doubt::Limit(_) | Doubt::EndlessDice));
        if let Some(fault) = outcome.as_ref().err().or(seen.tick_error.as_ref()).filter(|_| !is_limit) {
            self.fault = Some(fault.clone());
        }
        match (outcome, &seen.doubt) {
            (Ok(answer), None) => return Some(answer),
            (Err(_), _) if !is_limit => self.note(Bound::ScriptError),
            (_, doubt) => doubt.iter().for_each(|doubt| self.note(Bound::Step(doubt.clone()))),
        }
        None
    }
}
