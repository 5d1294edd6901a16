//! Tries things in any state of a puzzle, and notes whatever cannot be trusted. Every search is made of these tries.

use super::coverage::Coverage;
use super::graph::Status;
use super::{Quest, Wishes};
use crate::eval::{Doubt, Machine, Observations, Operand, Whim};
use crate::host::bytes_held;
use crate::report::{Fault, Outcome};
use crate::world::{Luck, Savepoint, State, StateSpace, Symbol, Value};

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
    pub machine: &'a Machine,
    pub quest: &'a Quest,
    pub wishes: &'a Wishes,
    pub coverage: &'a Coverage,
    /// `moves`, `perform`, `is_won` and `is_lost`.
    messages: [Symbol; 4],
    pub space: StateSpace,
    counts_time: bool,
    /// How many moves have been tried. Searches share out their effort by this, so that they repeat on any machine.
    pub tries: u64,
    pub is_stopped: bool,
    pub bounds: Vec<Bound>,
    /// The latest script error, until someone takes it.
    pub fault: Option<Fault>,
}

pub fn list_of_moves(answer: &Operand) -> Outcome<Vec<Value>> {
    match answer.to_value()? {
        Value::List(moves) => Ok(moves.iter().cloned().collect()),
        Value::Vector(moves) => Ok(moves.iter().cloned().collect()),
        _ => Err(Fault::new("`moves` must answer a list")),
    }
}

/// Like an odometer: the last throw that has an outcome left moves on, and those after it start again.
pub fn next_way(throws: &Throws) -> Option<Vec<u64>> {
    let turning = throws.iter().rposition(|&(luck, outcome)| outcome < luck.last())?;
    Some(throws[..turning].iter().map(|throw| throw.1).chain([throws[turning].1 + 1]).collect())
}

impl<'a> Probe<'a> {
    /// The world's journal must be empty, and every use of the probe must leave it so.
    pub fn new(
        machine: &'a Machine,
        quest: &'a Quest,
        wishes: &'a Wishes,
        coverage: &'a Coverage,
        counts_time: bool,
    ) -> Self {
        let (space, messages) = (
            StateSpace::new(&machine.world(), counts_time),
            ["moves", "perform", "is_won", "is_lost"].map(Symbol::new),
        );
        Self {
            machine,
            quest,
            wishes,
            coverage,
            messages,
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
        !self.counts_time && self.machine.rehearsal.has_read_time.get()
    }

    pub fn mind_the_time(&mut self) {
        if self.wishes.deadline.is_some_and(|it| self.machine.budget.now() > it) {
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
        let is_full = count > 0 && bytes_held() as f64 > self.machine.budget.limits.memory as f64 * MEMORY_SHARE;
        let bound =
            if count >= self.wishes.max_states { Some(Bound::States) } else { is_full.then_some(Bound::Memory) };
        bound.map(|bound| self.note(bound)).is_none()
    }

    /// Makes the world `state`, until `leave`.
    pub fn enter(&self, state: &[u32]) -> Savepoint {
        let savepoint = self.machine.world_mut().begin();
        self.space.enter(&mut self.machine.world_mut(), state);
        savepoint
    }

    pub fn leave(&self, savepoint: Savepoint) {
        self.machine.world_mut().roll_back(savepoint);
    }

    pub fn capture(&mut self) -> Option<State> {
        let state = self.space.capture(&self.machine.world());
        if state.is_none() {
            self.note(Bound::Step(Doubt::Closure));
        }
        state
    }

    pub fn moves(&mut self) -> Option<Vec<Value>> {
        let (machine, puzzle, message) = (self.machine, self.quest.puzzle, self.messages[0]);
        self.consult(&[message], || list_of_moves(&machine.outside().ask_as(None, puzzle, message, &mut [])?))
    }

    pub fn status(&mut self) -> Option<Status> {
        let (machine, puzzle, [.., is_won, is_lost]) = (self.machine, self.quest.puzzle, self.messages);
        self.coverage.see_state(&machine.world());
        let holds = |message: Symbol| {
            let answer = machine.outside().ask_as(None, puzzle, message, &mut [])?;
            answer.as_bool().ok_or_else(|| Fault::new(format!("`{message}` must answer true or false")))
        };
        self.consult(&[is_won, is_lost], || {
            Ok(if holds(is_won)? {
                Status::Won
            } else if holds(is_lost)? {
                Status::Lost
            } else {
                Status::Waiting
            })
        })
    }

    /// Makes a move, which lasts until `leave`. Answers whether the world can now be trusted.
    pub fn perform(&mut self, chosen: &Value, dice: (&[u64], Whim)) -> (bool, Observations, Savepoint) {
        let (machine, puzzle, perform) = (self.machine, self.quest.puzzle, self.messages[1]);
        let (outcome, seen, savepoint) =
            machine.rehearse(dice, || machine.outside().ask_as(None, puzzle, perform, &mut [chosen.into()]));
        self.tries += 1;
        let answer = self.trust(outcome, &seen);
        answer.iter().for_each(|answer| self.coverage.see_move(chosen, answer));
        (answer.is_some(), seen, savepoint)
    }

    /// Asks a question that must neither change the world nor use dice. Nothing if it has no trustworthy answer.
    fn consult<T>(&mut self, messages: &[Symbol], question: impl FnOnce() -> Outcome<T>) -> Option<T> {
        let (mut answer, mut seen, savepoint) = self.machine.rehearse((&[], Whim::Calm), question);
        if answer.is_ok() && (self.machine.world().has_changed() || !seen.throws.is_empty()) {
            let asked = messages.iter().map(|it| it.text()).collect::<Vec<_>>().join("` or `");
            answer = Err(Fault::new(format!("`{asked}` changed the world or used dice, which only `perform` may do")));
            seen.doubt = None;
        }
        self.leave(savepoint);
        self.trust(answer, &seen)
    }

    fn trust<T>(&mut self, outcome: Outcome<T>, seen: &Observations) -> Option<T> {
        if self.machine.budget.interrupt.is_raised() {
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
