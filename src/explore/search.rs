//! Breadth first through the states, trying every move with every way that its dice can fall.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, Hope, Node, Status, UNKNOWN};
use super::story::Face;
use super::{Step, Wishes};
use crate::eval::{Doubt, Interrupt, Machine, Observations, Operand};
use crate::host::bytes_held;
use crate::report::{Fault, Outcome};
use crate::session::Session;
use crate::world::{Luck, ObjectId, State, StateSpace, Symbol, Value};

/// The most ways that one move's dice may fall.
const MAX_OUTCOMES: usize = 2_000_000;
/// A way that was cut off as endless counts as this many, since it has endless siblings.
const ENDLESS_WEIGHT: usize = 2000;
/// The rest of the memory limit is left for working out the answer.
const MEMORY_SHARE: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
    States,
    Memory,
    Interrupted,
    Time,
    Verbs(Vec<String>),
    /// A win may need a command that names several things.
    Lists,
    ScriptError,
    Step(Doubt),
}

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    from: Node,
    choice: u32,
    /// An index into the search's `rolls`.
    dice: u32,
}

pub struct Search<'a> {
    session: &'a Session,
    machine: &'a Machine,
    wishes: &'a Wishes,
    puzzle: ObjectId,
    /// `moves`, `perform`, `is_won` and `is_lost`.
    messages: [Symbol; 4],
    space: StateSpace,
    states: IndexSet<State, FxBuildHasher>,
    arrivals: Vec<Arrival>,
    rolls: IndexSet<Vec<Face>, FxBuildHasher>,
    is_stopped: bool,
    pub graph: Graph,
    pub first_win: Option<Node>,
    pub bounds: Vec<Bound>,
    pub error: Option<(Fault, Vec<Step>)>,
}

impl<'a> Search<'a> {
    /// Nothing if a script asked for the time while it did not count.
    pub fn run(
        session: &'a Session,
        puzzle: ObjectId,
        wishes: &'a Wishes,
        counts_time: bool,
        progress: &mut dyn FnMut(usize),
    ) -> Option<Self> {
        let machine = session.machine();
        let space = StateSpace::new(&machine.world(), counts_time);
        let messages = ["moves", "perform", "is_won", "is_lost"].map(Symbol::new);
        let (states, arrivals, rolls, graph, bounds) = Default::default();
        let mut search = Self {
            session,
            machine,
            wishes,
            puzzle,
            messages,
            space,
            states,
            arrivals,
            rolls,
            is_stopped: false,
            graph,
            first_win: None,
            bounds,
            error: None,
        };
        search.arrive(Arrival { from: UNKNOWN, choice: 0, dice: 0 }, &[]);
        let (mut node, mut next_look) = (0, 0);
        while node < search.graph.len() && !search.is_stopped {
            if search.graph.statuses[node] == Status::Waiting {
                search.expand(node as Node);
            }
            search.graph.finish_node();
            node += 1;
            if machine.rehearsal.take_has_read_time() && !counts_time {
                return None;
            }
            // A certain win leaves nothing to learn. Looking costs a pass, so it is done ever more rarely.
            if search.first_win.is_some() && !wishes.finds_dead_ends && node >= next_look {
                search.is_stopped |= search.graph.is_surely_won(Hope::None);
                next_look = node + node / 2;
            }
            if node.is_multiple_of(16) {
                progress(search.graph.len());
                if node < search.graph.len() && wishes.deadline.is_some_and(|it| machine.budget.now() > it) {
                    search.note(Bound::Time);
                }
            }
        }
        Some(search)
    }

    pub fn interrupt(&self) -> &Interrupt {
        self.session.interrupt()
    }

    fn note(&mut self, bound: Bound) {
        self.is_stopped |= matches!(bound, Bound::States | Bound::Memory | Bound::Interrupted | Bound::Time);
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    fn expand(&mut self, node: Node) {
        let savepoint = self.machine.world_mut().begin();
        self.space.enter(&mut self.machine.world_mut(), &self.states[node as usize]);
        let (machine, puzzle, message) = (self.machine, self.puzzle, self.messages[0]);
        if let Some(moves) = self.consult(
            &[message],
            |search| search.steps_to(node),
            || list_of_moves(&machine.outside().ask_as(None, puzzle, message, &mut [])?),
        ) {
            for (choice, chosen) in moves.iter().enumerate() {
                self.follow(node, choice as u32, chosen);
            }
            self.graph.statuses[node as usize] = Status::Expanded;
        }
        self.machine.world_mut().roll_back(savepoint);
    }

    /// Asks a question that must neither change the world nor use dice. Nothing if it has no trustworthy answer.
    fn consult<T>(
        &mut self,
        messages: &[Symbol],
        steps: impl FnOnce(&Self) -> Vec<Step>,
        question: impl FnOnce() -> Outcome<T>,
    ) -> Option<T> {
        let (mut answer, mut seen, savepoint) = self.machine.rehearse(&[], question);
        if answer.is_ok() && (self.machine.world().has_changed() || !seen.throws.is_empty()) {
            let asked = messages.iter().map(|it| it.as_str()).collect::<Vec<_>>().join("` or `");
            answer = Err(Fault::new(format!("`{asked}` changed the world or used dice, which only `perform` may do")));
            seen.doubt = None;
        }
        self.machine.world_mut().roll_back(savepoint);
        self.trust(answer, &seen, steps)
    }

    fn trust<T>(
        &mut self,
        outcome: Outcome<T>,
        seen: &Observations,
        steps: impl FnOnce(&Self) -> Vec<Step>,
    ) -> Option<T> {
        if self.interrupt().is_raised() {
            self.note(Bound::Interrupted);
            return None;
        }
        let is_limit = matches!(seen.doubt, Some(Doubt::Limit(_) | Doubt::EndlessDice));
        if let Some(fault) =
            outcome.as_ref().err().or(seen.tick_error.as_ref()).filter(|_| !is_limit && self.error.is_none())
        {
            self.error = Some((fault.clone(), steps(self)));
        }
        match (outcome, &seen.doubt) {
            (Ok(answer), None) => return Some(answer),
            (Err(_), _) if !is_limit => self.note(Bound::ScriptError),
            (_, doubt) => doubt.iter().for_each(|doubt| self.note(Bound::Step(doubt.clone()))),
        }
        None
    }

    fn follow(&mut self, from: Node, choice: u32, chosen: &Value) {
        let (machine, puzzle, perform) = (self.machine, self.puzzle, self.messages[1]);
        let mut outcomes = IndexMap::<Node, f64, FxBuildHasher>::default();
        let (mut dice, mut ways) = (Some(Vec::new()), 0);
        while let Some(forced) = dice.as_ref().filter(|_| !self.is_stopped) {
            let (outcome, seen, savepoint) =
                machine.rehearse(forced, || machine.outside().ask_as(None, puzzle, perform, &mut [chosen.into()]));
            let arrival = Arrival { from, choice, dice: 0 };
            let is_trusted = self.trust(outcome, &seen, |search| search.steps_through(arrival, &seen.throws)).is_some();
            let target = if is_trusted { self.arrive(arrival, &seen.throws) } else { UNKNOWN };
            machine.world_mut().roll_back(savepoint);
            *outcomes.entry(target).or_default() +=
                seen.throws.iter().map(|&(luck, outcome)| luck.probability(outcome)).product::<f64>();
            ways += if seen.doubt == Some(Doubt::EndlessDice) { ENDLESS_WEIGHT } else { 1 };
            dice = next_way(&seen.throws);
            if ways > MAX_OUTCOMES {
                self.note(Bound::Step(Doubt::EndlessDice));
                self.is_stopped = true;
            }
        }
        if dice.is_some() {
            let rest = (1.0 - outcomes.values().sum::<f64>()).max(0.0);
            *outcomes.entry(UNKNOWN).or_default() += rest;
        }
        self.graph.add_move(outcomes.into_iter());
    }

    /// The node for the world as it is now.
    fn arrive(&mut self, arrival: Arrival, throws: &[(Luck, u64)]) -> Node {
        let Some(state) = self.space.capture(&self.machine.world()) else {
            self.note(Bound::Step(Doubt::Closure));
            return UNKNOWN;
        };
        if let Some(known) = self.states.get_index_of(&state) {
            return known as Node;
        }
        if self.states.len() >= self.wishes.max_states {
            self.note(Bound::States);
            return UNKNOWN;
        }
        if bytes_held() as f64 > self.session.setup().limits.memory as f64 * MEMORY_SHARE && !self.states.is_empty() {
            self.note(Bound::Memory);
            return UNKNOWN;
        }
        let (machine, puzzle, [.., is_won, is_lost]) = (self.machine, self.puzzle, self.messages);
        let holds = |message: Symbol| {
            let answer = machine.outside().ask_as(None, puzzle, message, &mut [])?;
            answer.as_bool().ok_or_else(|| Fault::new(format!("`{message}` must answer true or false")))
        };
        let judge = || {
            Ok(if holds(is_won)? {
                Status::Won
            } else if holds(is_lost)? {
                Status::Lost
            } else {
                Status::Waiting
            })
        };
        let Some(status) = self.consult(&[is_won, is_lost], |search| search.steps_through(arrival, throws), judge)
        else {
            if self.states.is_empty() {
                self.graph.statuses.push(Status::Waiting);
                self.is_stopped = true;
            }
            return UNKNOWN;
        };
        let node = self.states.insert_full(state).0 as Node;
        self.arrivals.push(Arrival { dice: self.rolls.insert_full(Face::all(throws)).0 as u32, ..arrival });
        self.graph.statuses.push(status);
        if status == Status::Won {
            self.first_win.get_or_insert(node);
        }
        node
    }

    pub fn steps_to(&self, node: Node) -> Vec<Step> {
        let arrivals =
            std::iter::successors(self.arrivals.get(node as usize), |arrival| self.arrivals.get(arrival.from as usize));
        let step = |arrival: &Arrival| Step {
            choice: arrival.choice as usize,
            dice: self.rolls[arrival.dice as usize].clone(),
        };
        let mut steps: Vec<_> = arrivals.filter(|arrival| arrival.from != UNKNOWN).map(step).collect();
        steps.reverse();
        steps
    }

    fn steps_through(&self, arrival: Arrival, throws: &[(Luck, u64)]) -> Vec<Step> {
        let last = (arrival.from != UNKNOWN).then(|| Step { choice: arrival.choice as usize, dice: Face::all(throws) });
        self.steps_to(arrival.from).into_iter().chain(last).collect()
    }
}

pub fn list_of_moves(answer: &Operand) -> Outcome<Vec<Value>> {
    match answer.to_value()? {
        Value::List(moves) => Ok(moves.iter().cloned().collect()),
        Value::Vector(moves) => Ok(moves.iter().cloned().collect()),
        _ => Err(Fault::new("`moves` must answer a list")),
    }
}

/// Like an odometer: the last throw that has an outcome left moves on, and those after it start again.
fn next_way(throws: &[(Luck, u64)]) -> Option<Vec<u64>> {
    let turning = throws.iter().rposition(|&(luck, outcome)| outcome < luck.last())?;
    Some(throws[..turning].iter().map(|throw| throw.1).chain([throws[turning].1 + 1]).collect())
}
