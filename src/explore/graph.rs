//! What the search has seen: states, the moves of each, and where each move may lead.

use std::ops::Range;

pub type NodeId = u32;
/// Where an outcome leads when the search could not follow it.
pub const UNKNOWN: NodeId = NodeId::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeStatus {
    Won,
    Lost,
    /// Its moves have not been followed.
    Waiting,
    Expanded,
}

/// What to assume of everything unknown: that it is lost, or that it is won.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnknownsAssumed {
    None,
    Full,
}

/// Nodes are numbered as they are found and expanded in that order, so each list below is one flat
/// array.
#[derive(Default)]
pub struct Graph {
    pub statuses: Vec<NodeStatus>,
    /// For each node so far visited, where its moves end.
    move_ends: Vec<u32>,
    /// For each move, where its outcomes end.
    outcome_ends: Vec<u32>,
    targets: Vec<NodeId>,
    chances: Vec<f64>,
}

fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index
        .checked_sub(1)
        .and_then(|before| ends.get(before))
        .map_or(0, |&start| start as usize);
    ends.get(index).map_or(0..0, |&end| start..end as usize)
}

/// For each node, the moves that may lead to it, each with the node that it belongs to.
pub struct Predecessors {
    ends: Vec<u32>,
    moves: Vec<(NodeId, u32)>,
}

impl Predecessors {
    pub fn of(&self, node: NodeId) -> &[(NodeId, u32)] {
        &self.moves[span(&self.ends, node as usize)]
    }
}

impl Graph {
    pub fn len(&self) -> usize {
        self.statuses.len()
    }

    pub fn add_move(&mut self, outcomes: impl Iterator<Item = (NodeId, f64)>) {
        for (target, chance) in outcomes {
            self.targets.push(target);
            self.chances.push(chance);
        }
        self.outcome_ends.push(self.targets.len() as u32);
    }

    /// Gives the moves added since the last call to the next node.
    pub fn finish_node(&mut self) {
        self.move_ends.push(self.outcome_ends.len() as u32);
    }

    pub fn moves(&self, node: NodeId) -> Range<usize> {
        span(&self.move_ends, node as usize)
    }

    pub fn outcomes(&self, choice: usize) -> impl Iterator<Item = (NodeId, f64)> {
        span(&self.outcome_ends, choice).map(|at| (self.targets[at], self.chances[at]))
    }

    pub fn is_whole(&self) -> bool {
        !self.statuses.contains(&NodeStatus::Waiting) && !self.targets.contains(&UNKNOWN)
    }

    /// The first node of which not every outcome is known.
    pub fn first_incomplete(&self) -> Option<NodeId> {
        (0..self.len() as NodeId).find(|&node| {
            self.statuses[node as usize] == NodeStatus::Waiting
                || self
                    .moves(node)
                    .flat_map(|choice| self.outcomes(choice))
                    .any(|(target, _)| target == UNKNOWN)
        })
    }

    pub fn is_goal(&self, node: NodeId, hope: UnknownsAssumed) -> bool {
        match self.statuses.get(node as usize) {
            Some(NodeStatus::Won) => true,
            Some(NodeStatus::Waiting) | None => hope == UnknownsAssumed::Full,
            Some(NodeStatus::Lost | NodeStatus::Expanded) => false,
        }
    }

    /// The unknown counts as one more node, after all the others.
    pub fn sources(&self) -> Predecessors {
        let slot = |target: NodeId| (target as usize).min(self.len());
        let edges = || {
            (0..self.len() as NodeId).flat_map(|node| {
                self.moves(node).flat_map(move |choice| {
                    self.outcomes(choice)
                        .map(move |(target, _)| (node, choice as u32, target))
                })
            })
        };
        let mut ends = vec![0u32; self.len() + 1];
        for (.., target) in edges() {
            ends[slot(target)] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut moves = vec![(0, 0); total as usize];
        for (node, choice, target) in edges() {
            moves[ends[slot(target)] as usize] = (node, choice);
            ends[slot(target)] += 1;
        }
        Predecessors { ends, moves }
    }

    /// Spreads back from the goals. A node joins through the first move for which `is_enough`
    /// holds, which is asked once for each of the move's outcomes that has joined.
    fn spread(
        &self,
        hope: UnknownsAssumed,
        mut is_enough: impl FnMut(u32) -> bool,
    ) -> Vec<Option<u32>> {
        let sources = self.sources();
        let mut through: Vec<_> = (0..=self.len() as NodeId)
            .map(|node| self.is_goal(node, hope).then_some(0))
            .collect();
        let mut queue: std::collections::VecDeque<_> = (0..=self.len() as NodeId)
            .filter(|&node| through[node as usize].is_some())
            .collect();
        while let Some(node) = queue.pop_front() {
            for &(source, choice) in sources.of(node) {
                if through[source as usize].is_none() && is_enough(choice) {
                    through[source as usize] = Some(choice);
                    queue.push_back(source);
                }
            }
        }
        through
    }

    /// For each node from which a goal can be reached, a move that may bring it closer.
    pub fn ways_to_goal(&self, hope: UnknownsAssumed) -> Vec<Option<u32>> {
        self.spread(hope, |_| true)
    }

    /// Whether some way of playing wins from the start, whatever the dice do.
    pub fn is_surely_won(&self, hope: UnknownsAssumed) -> bool {
        let mut open: Vec<_> = (0..self.outcome_ends.len())
            .map(|choice| span(&self.outcome_ends, choice).len() as u32)
            .collect();
        let through = self.spread(hope, |choice| {
            open[choice as usize] -= 1;
            open[choice as usize] == 0
        });
        through[0].is_some()
    }

    pub fn first_dead_end(&self) -> Option<NodeId> {
        let ways = self.ways_to_goal(UnknownsAssumed::Full);
        (0..self.len())
            .find(|&node| self.statuses[node] == NodeStatus::Expanded && ways[node].is_none())
            .map(|node| node as NodeId)
    }
}
