//! Breadth first through the states, trying every move with every way that its dice can fall.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, Hope, Node, Status, UNKNOWN};
use super::probe::{Bound, Probe, Throws, next_way};
use super::story::Face;
use super::{Progress, Step};
use crate::eval::{Doubt, Whim};
use crate::report::Fault;
use crate::world::{State, Value};

/// The most ways that one move's dice may fall.
const MAX_OUTCOMES: usize = 2_000_000;
/// A way that was cut off as endless counts as this many, since it has endless siblings.
const ENDLESS_WEIGHT: usize = 2000;

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    from: Node,
    choice: u32,
    /// An index into the search's `rolls`.
    dice: u32,
}

pub struct Search<'a> {
    pub probe: Probe<'a>,
    states: IndexSet<State, FxBuildHasher>,
    arrivals: Vec<Arrival>,
    rolls: IndexSet<Vec<Face>, FxBuildHasher>,
    /// The next node to expand, and the next at which to see whether the win is certain.
    next: usize,
    next_look: usize,
    pub graph: Graph,
    pub first_win: Option<Node>,
    pub error: Option<(Fault, Vec<Step>)>,
}

impl<'a> Search<'a> {
    pub fn new(probe: Probe<'a>) -> Self {
        let (states, arrivals, rolls, graph, first_win, error) = Default::default();
        let mut search = Self { probe, states, arrivals, rolls, next: 0, next_look: 0, graph, first_win, error };
        search.arrive(Arrival { from: UNKNOWN, choice: 0, dice: 0 }, &[]);
        search
    }

    pub fn is_over(&self) -> bool {
        self.probe.is_stopped || self.next >= self.graph.len()
    }

    /// Goes on until it is over, or has made about this many more `tries`.
    pub fn advance(&mut self, tries: u64, progress: Progress) {
        let mut until = self.probe.tries.saturating_add(tries);
        while !self.is_over() && self.probe.tries < until {
            if self.graph.statuses[self.next] == Status::Waiting {
                self.expand(self.next as Node);
            }
            self.graph.finish_node();
            self.next += 1;
            if self.probe.has_missed_the_time() {
                let Probe { me, quest, wishes, coverage, .. } = self.probe;
                until = until.saturating_sub(self.probe.tries);
                *self = Self::new(Probe::new(me, quest, wishes, coverage, true));
                continue;
            }
            // A certain win leaves nothing to learn. Looking costs a pass, so it is done ever more rarely.
            if self.first_win.is_some() && !self.probe.wishes.finds_dead_ends && self.next >= self.next_look {
                self.probe.is_stopped |= self.graph.is_surely_won(Hope::None);
                self.next_look = self.next + self.next / 2;
            }
            if self.next.is_multiple_of(16) {
                progress(self.graph.len(), self.probe.wishes.max_states);
            }
        }
    }

    fn mind_errors(&mut self, steps: impl FnOnce(&Self) -> Vec<Step>) {
        if let Some(fault) = self.probe.fault.take().filter(|_| self.error.is_none()) {
            self.error = Some((fault, steps(self)));
        }
    }

    fn expand(&mut self, node: Node) {
        let savepoint = self.probe.enter(&self.states[node as usize]);
        let moves = self.probe.moves();
        self.mind_errors(|search| search.steps_to(node));
        if let Some(moves) = moves {
            for (choice, chosen) in moves.iter().enumerate() {
                self.follow(node, choice as u32, chosen);
            }
            self.graph.statuses[node as usize] = Status::Expanded;
        }
        self.probe.leave(savepoint);
    }

    fn follow(&mut self, from: Node, choice: u32, chosen: &Value) {
        let mut outcomes = IndexMap::<Node, f64, FxBuildHasher>::default();
        let (mut dice, mut ways) = (Some(Vec::new()), 0);
        while let Some(forced) = dice.as_ref().filter(|_| self.probe.may_go_on()) {
            let (is_trusted, seen, savepoint) = self.probe.perform(chosen, (forced, Whim::Calm));
            let arrival = Arrival { from, choice, dice: 0 };
            self.mind_errors(|search| search.steps_through(arrival, &seen.throws));
            let target = if is_trusted { self.arrive(arrival, &seen.throws) } else { UNKNOWN };
            self.probe.leave(savepoint);
            *outcomes.entry(target).or_default() +=
                seen.throws.iter().map(|&(luck, outcome)| luck.probability(outcome)).product::<f64>();
            ways += if seen.doubt == Some(Doubt::EndlessDice) { ENDLESS_WEIGHT } else { 1 };
            dice = next_way(&seen.throws);
            if ways > MAX_OUTCOMES {
                self.probe.note(Bound::Step(Doubt::EndlessDice));
                self.probe.is_stopped = true;
            }
        }
        if dice.is_some() {
            let rest = (1.0 - outcomes.values().sum::<f64>()).max(0.0);
            *outcomes.entry(UNKNOWN).or_default() += rest;
        }
        self.graph.add_move(outcomes.into_iter());
    }

    /// The node for the world as it is now.
    fn arrive(&mut self, arrival: Arrival, throws: &Throws) -> Node {
        let Some(state) = self.probe.capture() else { return UNKNOWN };
        if let Some(known) = self.states.get_index_of(&state) {
            return known as Node;
        }
        if !self.probe.has_room(self.states.len()) {
            return UNKNOWN;
        }
        let status = self.probe.status();
        self.mind_errors(|search| search.steps_through(arrival, throws));
        let Some(status) = status else {
            if self.states.is_empty() {
                self.graph.statuses.push(Status::Waiting);
                self.probe.is_stopped = true;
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

    /// No win is shorter than this, unless the search has found it.
    pub fn least_length_unseen(&self) -> usize {
        self.graph.first_incomplete().map_or(usize::MAX, |node| self.steps_to(node).len() + 1)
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

    fn steps_through(&self, arrival: Arrival, throws: &Throws) -> Vec<Step> {
        let last = (arrival.from != UNKNOWN).then(|| Step { choice: arrival.choice as usize, dice: Face::all(throws) });
        self.steps_to(arrival.from).into_iter().chain(last).collect()
    }
}
