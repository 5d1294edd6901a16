//! Breadth first through the states, trying every move with every way that its dice can fall.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, NodeId, NodeStatus, UNKNOWN, UnknownsAssumed};
use super::narrated_steps::Face;
use super::probe::{Probe, SearchLimit, Throws, Trial, next_dice_outcomes};
use super::{Progress, SearchResult, SearchStep, Winnability, win_probability};
use crate::eval::{DicePolicy, UntrustedReason};
use crate::report::Fault;
use crate::world::{State, Value};

/// The most ways that one move's dice may fall.
const MAX_OUTCOMES: usize = 2_000_000;
/// A dice sequence that was cut off as endless counts as this many outcomes, since endlessly
/// many others branch from it.
const ENDLESS_WEIGHT: usize = 2000;

/// Bounds on the best chance that are closer than this count as one value.
const CLOSE_ENOUGH: f64 = 1e-11;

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

    /// Goes on until it is over, or has spent about this much more `effort`.
    pub fn advance(&mut self, effort: u64, progress: Progress) {
        let mut until = self.probe.effort.saturating_add(effort);
        while !self.is_over() && self.probe.effort < until {
            if self.graph.statuses[self.next] == NodeStatus::Waiting {
                self.expand(self.next as NodeId);
            }
            self.graph.finish_node();
            self.next += 1;
            if self.probe.has_missed_the_time() {
                until = until.saturating_sub(self.probe.effort);
                *self = Self::new(self.probe.with_time());
                continue;
            }
            // A certain win leaves nothing to learn. Looking costs a pass, so it is done ever more
            // rarely.
            if self.first_win.is_some()
                && !self.probe.setting.options.finds_dead_ends
                && self.next >= self.next_look
            {
                self.probe.is_stopped |= self.graph.is_surely_won(UnknownsAssumed::None);
                self.next_look = self.next + self.next / 2;
            }
            if self.next.is_multiple_of(16) {
                progress(self.graph.len(), self.probe.setting.options.max_states);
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
            if self.probe.is_at_question() {
                // The answer could be anything else.
                self.probe
                    .note(SearchLimit::SearchStep(UntrustedReason::Input));
                self.graph.add_move([(UNKNOWN, 1.0)].into_iter());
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
            let trial = self
                .probe
                .perform(choice as usize, chosen, (forced, DicePolicy::Calm));
            let Trial::Made {
                is_trusted,
                seen,
                savepoint,
            } = trial
            else {
                return;
            };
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

    /// All that can be said of what it has seen.
    pub fn conclude(&self) -> SearchResult {
        let graph = &self.graph;
        let setting = self.probe.setting;
        let is_certain = match (graph.is_surely_won(UnknownsAssumed::None), graph.is_whole()) {
            (true, _) => Some(true),
            (false, true) => Some(false),
            (false, false) => (!graph.is_surely_won(UnknownsAssumed::Full)).then_some(false),
        };
        let answer = match (self.first_win, graph.is_whole()) {
            (Some(_), _) => Winnability::Yes,
            (None, true) => Winnability::No,
            (None, false) => Winnability::Unknown,
        };
        let win = self.first_win.map(|node| self.steps_to(node));
        let latest = graph.len().saturating_sub(1) as NodeId;
        setting.coverage.see_depth(self.steps_to(latest).len());
        let dead_end = setting
            .options
            .finds_dead_ends
            .then(|| graph.first_dead_end());
        SearchResult {
            is_shortest: win
                .as_ref()
                .is_some_and(|win| win.len() <= self.least_length_unseen()),
            answer,
            is_certain: is_certain.filter(|_| answer != Winnability::Unknown),
            best_chance: match is_certain {
                Some(true) => Some(1.0),
                _ => self.best_chance(),
            },
            states: graph.len(),
            has_dice: self.probe.has_met_dice,
            win,
            dead_end: dead_end.flatten().map(|node| self.steps_to(node)),
            bounds: self.probe.bounds.clone(),
            error: self.error.clone(),
            ..SearchResult::default()
        }
    }

    /// Nothing if what is unknown could change it.
    fn best_chance(&self) -> Option<f64> {
        let interrupt = &self.probe.setting.me.budget().interrupt;
        let chance = |hope| win_probability::best(&self.graph, hope, interrupt);
        let least = chance(UnknownsAssumed::None)?;
        let is_close =
            || chance(UnknownsAssumed::Full).is_some_and(|most| most - least < CLOSE_ENOUGH);
        let is_known =
            self.graph.is_whole() || least == 1.0 || self.first_win.is_some() && is_close();
        is_known.then_some(least)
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
