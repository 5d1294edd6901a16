//! Breadth first through the states, trying every move with every way that its dice can fall.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, NodeId, NodeStatus, UNKNOWN, UnknownsAssumed};
use super::narrated_steps::Face;
use super::probe::{Probe, SearchLimit, Throws, next_dice_outcomes};
use super::{Progress, SearchStep};
use crate::eval::{DicePolicy, UntrustedReason};
use crate::report::Fault;
use crate::world::{State, Value};

/// The most ways that one move's dice may fall.
const MAX_OUTCOMES: usize = 2_000_000;
/// A dice sequence that was cut off as endless counts as this many outcomes, since endlessly
/// many others branch from it.
const ENDLESS_WEIGHT: usize = 2000;

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    from: NodeId,
    choice: u32,
    /// An index into the search's `rolls`.
    dice: u32,
}

pub struct ExhaustiveSearch<'a> {
    pub probe: Probe<'a>,
    states: IndexSet<State, FxBuildHasher>,
    arrivals: Vec<Arrival>,
    rolls: IndexSet<Vec<Face>, FxBuildHasher>,
    /// The next node to expand, and the next at which to see whether the win is certain.
    next: usize,
    next_look: usize,
    pub graph: Graph,
    pub first_win: Option<NodeId>,
    pub error: Option<(Fault, Vec<SearchStep>)>,
}

impl<'a> ExhaustiveSearch<'a> {
    pub fn new(probe: Probe<'a>) -> Self {
        let (states, arrivals, rolls, graph, first_win, error) = Default::default();
        let mut search = Self {
            probe,
            states,
            arrivals,
            rolls,
            next: 0,
            next_look: 0,
            graph,
            first_win,
            error,
        };
        search.arrive(
            Arrival {
                from: UNKNOWN,
                choice: 0,
                dice: 0,
            },
            &[],
        );
        search
    }

    pub fn is_over(&self) -> bool {
        self.probe.is_stopped || self.next >= self.graph.len()
    }

    /// Goes on until it is over, or has made about this many more `tries`.
    pub fn advance(&mut self, tries: u64, progress: Progress) {
        let mut until = self.probe.tries.saturating_add(tries);
        while !self.is_over() && self.probe.tries < until {
            if self.graph.statuses[self.next] == NodeStatus::Waiting {
                self.expand(self.next as NodeId);
            }
            self.graph.finish_node();
            self.next += 1;
            if self.probe.has_missed_the_time() {
                let Probe {
                    me,
                    search_target,
                    search_options,
                    coverage,
                    ..
                } = self.probe;
                until = until.saturating_sub(self.probe.tries);
                *self = Self::new(Probe::new(
                    me,
                    search_target,
                    search_options,
                    coverage,
                    true,
                ));
                continue;
            }
            // A certain win leaves nothing to learn. Looking costs a pass, so it is done ever more
            // rarely.
            if self.first_win.is_some()
                && !self.probe.search_options.finds_dead_ends
                && self.next >= self.next_look
            {
                self.probe.is_stopped |= self.graph.is_surely_won(UnknownsAssumed::None);
                self.next_look = self.next + self.next / 2;
            }
            if self.next.is_multiple_of(16) {
                progress(self.graph.len(), self.probe.search_options.max_states);
            }
        }
    }

    fn record_first_error(&mut self, steps: impl FnOnce(&Self) -> Vec<SearchStep>) {
        if let Some(fault) = self.probe.fault.take().filter(|_| self.error.is_none()) {
            self.error = Some((fault, steps(self)));
        }
    }

    fn expand(&mut self, node: NodeId) {
        let savepoint = self.probe.enter(&self.states[node as usize]);
        let moves = self.probe.moves();
        self.record_first_error(|search| search.steps_to(node));
        if let Some(moves) = moves {
            for (choice, chosen) in moves.iter().enumerate() {
                self.follow(node, choice as u32, chosen);
            }
            self.graph.statuses[node as usize] = NodeStatus::Expanded;
        }
        self.probe.leave(savepoint);
    }

    fn follow(&mut self, from: NodeId, choice: u32, chosen: &Value) {
        let mut outcomes = IndexMap::<NodeId, f64, FxBuildHasher>::default();
        let mut dice = Some(Vec::new());
        let mut ways = 0;
        while let Some(forced) = dice.as_ref().filter(|_| self.probe.may_go_on()) {
            let (is_trusted, seen, savepoint) =
                self.probe.perform(chosen, (forced, DicePolicy::Calm));
            let arrival = Arrival {
                from,
                choice,
                dice: 0,
            };
            self.record_first_error(|search| search.steps_through(arrival, &seen.throws));
            let target = if is_trusted {
                self.arrive(arrival, &seen.throws)
            } else {
                UNKNOWN
            };
            self.probe.leave(savepoint);
            *outcomes.entry(target).or_default() += seen
                .throws
                .iter()
                .map(|&(distribution, outcome)| distribution.probability(outcome))
                .product::<f64>();
            ways += if seen.doubt == Some(UntrustedReason::EndlessDice) {
                ENDLESS_WEIGHT
            } else {
                1
            };
            dice = next_dice_outcomes(&seen.throws);
            if ways > MAX_OUTCOMES {
                self.probe
                    .note(SearchLimit::SearchStep(UntrustedReason::EndlessDice));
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
    fn arrive(&mut self, arrival: Arrival, throws: &Throws) -> NodeId {
        let Some(state) = self.probe.capture() else {
            return UNKNOWN;
        };
        if let Some(known) = self.states.get_index_of(&state) {
            return known as NodeId;
        }
        if !self.probe.has_room(self.states.len()) {
            return UNKNOWN;
        }
        let status = self.probe.status();
        self.record_first_error(|search| search.steps_through(arrival, throws));
        let Some(status) = status else {
            if self.states.is_empty() {
                self.graph.statuses.push(NodeStatus::Waiting);
                self.probe.is_stopped = true;
            }
            return UNKNOWN;
        };
        let node = self.states.insert_full(state).0 as NodeId;
        self.arrivals.push(Arrival {
            dice: self.rolls.insert_full(Face::all(throws)).0 as u32,
            ..arrival
        });
        self.graph.statuses.push(status);
        if status == NodeStatus::Won {
            self.first_win.get_or_insert(node);
        }
        node
    }

    /// No win is shorter than this, unless the search has found it.
    pub fn least_length_unseen(&self) -> usize {
        self.graph
            .first_incomplete()
            .map_or(usize::MAX, |node| self.steps_to(node).len() + 1)
    }

    pub fn steps_to(&self, node: NodeId) -> Vec<SearchStep> {
        let arrivals = std::iter::successors(self.arrivals.get(node as usize), |arrival| {
            self.arrivals.get(arrival.from as usize)
        });
        let step = |arrival: &Arrival| SearchStep {
            choice: arrival.choice as usize,
            dice: self.rolls[arrival.dice as usize].clone(),
        };
        let mut steps: Vec<_> = arrivals
            .filter(|arrival| arrival.from != UNKNOWN)
            .map(step)
            .collect();
        steps.reverse();
        steps
    }

    fn steps_through(&self, arrival: Arrival, throws: &Throws) -> Vec<SearchStep> {
        let last = (arrival.from != UNKNOWN).then(|| SearchStep {
            choice: arrival.choice as usize,
            dice: Face::all(throws),
        });
        self.steps_to(arrival.from)
            .into_iter()
            .chain(last)
            .collect()
    }
}
