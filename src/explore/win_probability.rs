//! The chance of winning with the best play.
//!
//! Repeating the sums until they settle can stop far from the truth where states loop. So each
//! strongly connected part is solved by policy iteration, and each policy's chances come from
//! eliminating states one by one, which only adds and multiplies.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::graph::{Graph, NodeId, NodeStatus, UnknownsAssumed};
use crate::eval::Interrupt;

/// A change of move must gain more than rounding could.
const LEAST_GAIN: f64 = 1e-14;
/// Beyond this much fill-in for each state, closing in from both sides is cheaper than elimination.
const WORK_PER_STATE: usize = 50;
const LEAST_WORK: usize = 30_000_000;
const TOLERANCE: f64 = 1e-13;

struct Solver<'a> {
    graph: &'a Graph,
    /// With one more entry at the end, for the unknown.
    values: Vec<f64>,
    policy: Vec<Option<u32>>,
    interrupt: &'a Interrupt,
}

/// Where a state leads under a policy: to other states of its part, or out of it.
#[derive(Clone, Default)]
struct Row {
    next: BTreeMap<usize, f64>,
    wins: f64,
    loses: f64,
}

/// Nothing if it is interrupted.
pub fn best(graph: &Graph, hope: UnknownsAssumed, interrupt: &Interrupt) -> Option<f64> {
    let values = (0..=graph.len() as NodeId)
        .map(|node| f64::from(graph.is_goal(node, hope)))
        .collect();
    let mut solver = Solver {
        graph,
        values,
        policy: graph.ways_to_goal(hope),
        interrupt,
    };
    let is_open = |node: NodeId| {
        graph.statuses.get(node as usize) == Some(&NodeStatus::Expanded)
            && solver.policy[node as usize].is_some()
    };
    if !is_open(0) {
        return Some(solver.values[0]);
    }
    let mut links = DiGraph::<(), ()>::from_edges(
        (0..graph.len() as NodeId)
            .filter(|&node| is_open(node))
            .flat_map(|node| {
                graph
                    .moves(node)
                    .flat_map(|choice| graph.outcomes(choice))
                    .filter(|&(target, _)| is_open(target))
                    .map(move |(target, _)| (node, target))
            }),
    );
    if links.node_count() == 0 {
        links.add_node(());
    }
    let parts = petgraph::algo::kosaraju_scc(&links)
        .into_iter()
        .map(|part| {
            part.into_iter()
                .map(|it| it.index() as NodeId)
                .filter(|&it| is_open(it))
                .collect()
        });
    // Each part comes after all those that it leads to.
    for part in parts.collect::<Vec<Vec<_>>>() {
        solver.solve(part)?;
    }
    Some(solver.values[0].min(1.0))
}

impl Solver<'_> {
    fn value(&self, node: NodeId) -> f64 {
        self.values[(node as usize).min(self.graph.len())]
    }

    /// What a move is worth if it is repeated for as long as it leads back to `node`.
    fn worth(&self, node: NodeId, choice: usize) -> f64 {
        let away = self
            .graph
            .outcomes(choice)
            .filter(|&(target, _)| target != node);
        let (gain, leaving) = away.fold((0.0, 0.0), |(gain, leaving), (target, chance)| {
            (gain + chance * self.value(target), leaving + chance)
        });
        if leaving > 0.0 { gain / leaving } else { 0.0 }
    }

    /// Answers whether a better move was found.
    fn improve(&mut self, node: NodeId) -> bool {
        let best = self
            .graph
            .moves(node)
            .map(|choice| (self.worth(node, choice), choice))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let better = best.filter(|&(worth, _)| worth > self.value(node) * (1.0 + LEAST_GAIN));
        if let Some((worth, choice)) = better {
            (self.values[node as usize], self.policy[node as usize]) = (worth, Some(choice as u32));
        }
        better.is_some()
    }

    fn solve(&mut self, mut part: Vec<NodeId>) -> Option<()> {
        if part.len() < 2 {
            for &node in part.iter() {
                self.improve(node);
            }
            return Some(());
        }
        // The farthest states go first, which keeps the fill-in to a band.
        part.sort_unstable_by(|a, b| b.cmp(a));
        let positions: FxHashMap<_, _> = part.iter().copied().zip(0..).collect();
        loop {
            let rows: Vec<_> = part
                .iter()
                .map(|&node| self.row(node, &positions))
                .collect();
            let values =
                eliminate(rows.clone()).or_else(|| iterate_bounds(&rows, self.interrupt))?;
            for (&node, value) in part.iter().zip(values) {
                self.values[node as usize] = value.max(self.value(node));
            }
            let before: Vec<_> = part
                .iter()
                .map(|&node| self.policy[node as usize])
                .collect();
            for &node in part.iter().chain(part.iter().rev()) {
                self.improve(node);
            }
            if part
                .iter()
                .map(|&node| self.policy[node as usize])
                .eq(before)
            {
                return Some(());
            }
            if self.interrupt.is_raised() {
                return None;
            }
        }
    }

    fn row(&self, node: NodeId, positions: &FxHashMap<NodeId, usize>) -> Row {
        let mut row = Row::default();
        for (target, chance) in self.policy[node as usize]
            .into_iter()
            .flat_map(|choice| self.graph.outcomes(choice as usize))
        {
            match positions.get(&target) {
                Some(&at) => *row.next.entry(at).or_default() += chance,
                None => {
                    (row.wins, row.loses) = (
                        row.wins + chance * self.value(target),
                        row.loses + chance * (1.0 - self.value(target)),
                    )
                }
            }
        }
        row
    }
}

/// Nothing if the fill-in grows too large.
fn eliminate(mut rows: Vec<Row>) -> Option<Vec<f64>> {
    let mut sources = vec![BTreeSet::new(); rows.len()];
    for (from, row) in rows.iter().enumerate() {
        for &to in row.next.keys() {
            sources[to].insert(from);
        }
    }
    let mut work_left = LEAST_WORK.max(rows.len() * WORK_PER_STATE);
    for at in 0..rows.len() {
        let mut row = std::mem::take(&mut rows[at]);
        row.next.remove(&at);
        let leaving =
            (row.wins + row.loses + row.next.values().sum::<f64>()).max(f64::MIN_POSITIVE);
        for chance in row.next.values_mut().chain([&mut row.wins, &mut row.loses]) {
            *chance /= leaving;
        }
        for from in std::mem::take(&mut sources[at]).split_off(&(at + 1)) {
            work_left = work_left.checked_sub(row.next.len())?;
            let source = &mut rows[from];
            let share = source.next.remove(&at).unwrap_or(0.0);
            (source.wins, source.loses) = (
                source.wins + share * row.wins,
                source.loses + share * row.loses,
            );
            for (&to, chance) in &row.next {
                *source.next.entry(to).or_default() += share * chance;
                sources[to].insert(from);
            }
        }
        rows[at] = row;
    }
    let mut values = vec![0.0; rows.len()];
    for (at, row) in rows.iter().enumerate().rev() {
        values[at] = row.wins
            + row
                .next
                .iter()
                .map(|(&to, chance)| chance * values[to])
                .sum::<f64>();
    }
    Some(values)
}

/// Value iteration: raises lower bounds on the chances of winning and of losing until they sum
/// to nearly 1.
fn iterate_bounds(rows: &[Row], interrupt: &Interrupt) -> Option<Vec<f64>> {
    let mut known = vec![(0.0, 0.0); rows.len()];
    while !interrupt.is_raised() {
        let mut doubt = 0.0f64;
        let mut has_moved = false;
        for (at, row) in rows.iter().enumerate() {
            let sums = row
                .next
                .iter()
                .fold((row.wins, row.loses), |sums, (&to, chance)| {
                    (sums.0 + chance * known[to].0, sums.1 + chance * known[to].1)
                });
            has_moved |= std::mem::replace(&mut known[at], sums) != sums;
            doubt = doubt.max(1.0 - sums.0 - sums.1);
        }
        if doubt < TOLERANCE || !has_moved {
            return Some(known.into_iter().map(|(wins, _)| wins).collect());
        }
    }
    None
}
