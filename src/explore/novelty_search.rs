//! Looks for a win by novelty, in a world too large to see whole.
//!
//! A state is worth a look if it has a fact, or a pair of facts, that no state of the same progress
//! had. No one measure of progress suits every world, so each run draws a new one, and goes on for
//! longer than the last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Progress;
use super::graph::NodeStatus;
use super::state_cache::{Edge, Effort, StateCache, StateId, changes};
use crate::eval::DicePolicy;
use crate::world::{Aspect, Atom};

const FIRST_EXPANSIONS: usize = 1000;
/// After this many runs in a row find no new state, the search assumes that none is left.
const MOST_BARREN_RUNS: u32 = 12;
/// What a step of progress is worth in moves, from run to run. At first, the length of the way does
/// not count.
const PATIENCES: [i64; 5] = [1000, 12, 30, 6, 1000];

/// From the most novel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    Fact,
    FactForItsProgress,
    PairForItsProgress,
    Combination,
    None,
}

/// What one run takes for progress.
enum Measure<'a> {
    /// Things changed and things carried. With a seed, it ignores some changes and shuns others.
    Changes(Option<u64>),
    /// Progress is similarity to one of these states, and a later state counts for more.
    Likeness(&'a [Vec<Atom>]),
}

/// A queue key, compared in order: novelty band, progress behind the best state, novelty, cost,
/// and visit number.
type Priority = (u8, i64, u8, i64, usize);

struct Visit {
    id: StateId,
    from: Option<(usize, Edge)>,
    depth: usize,
    /// The cost of reaching this state: the moves made, plus the resources used up on the way.
    cost: i64,
    is_expanded: bool,
}

struct NoveltyRun<'a> {
    measure: Measure<'a>,
    patience: i64,
    visits: Vec<Visit>,
    met: FxHashSet<StateId>,
    /// By hash, each with the least cost at which it was met.
    seen: FxHashMap<u64, i64>,
    /// The open lists, which the run pops from in rotation.
    queues: [BinaryHeap<Reverse<Priority>>; 3],
}

#[derive(Default)]
pub struct NoveltySearch {
    runs: u64,
    barren_runs: u32,
    /// The way to the first script error, whose last edge has it.
    pub error: Option<Vec<Edge>>,
}

fn hash(it: impl std::hash::Hash) -> u64 {
    // The high bits are the better mixed.
    FxBuildHasher.hash_one(it).rotate_left(5)
}

impl Measure<'_> {
    fn of(&self, cache: &StateCache, id: StateId, player_changes: &[Atom]) -> i64 {
        match self {
            Self::Changes(seed) => {
                let weight = |aspect: Aspect| {
                    seed.map_or(1, |seed| {
                        [1, 1, 1, 1, 1, 2, 0, -1][hash((seed, aspect)) as usize % 8]
                    })
                };
                let changed = player_changes
                    .iter()
                    .filter(|it| Some(it.aspect) != cache.whereabouts);
                let values_load = seed.is_none_or(|seed| !seed.is_multiple_of(3));
                changed.map(|it| weight(it.aspect)).sum::<i64>()
                    + i64::from(values_load) * cache.summaries[id].load as i64
            }
            Self::Likeness(guide) => {
                let likeness = |(at, other): (i64, &Vec<Atom>)| {
                    at - 2 * changes(other, player_changes).count() as i64
                };
                (0..).zip(guide.iter()).map(likeness).max().unwrap_or(0)
            }
        }
    }
}

impl NoveltyRun<'_> {
    /// A fact counts as new again if it is reached much more cheaply, since what ran down may be
    /// needed later.
    fn is_new(&mut self, key: u64, cost: i64) -> bool {
        let least = self.seen.entry(key).or_insert(i64::MAX);
        let is_new = *least == i64::MAX || cost < *least - self.patience.max(*least / 4);
        if is_new {
            *least = cost;
        }
        is_new
    }

    fn novelty(
        &mut self,
        cache: &StateCache,
        visit: &Visit,
        player_changes: &[Atom],
        progress: i64,
    ) -> Novelty {
        let lasting = player_changes
            .iter()
            .filter(|it| !cache.is_reversible(it.aspect))
            .map(|it| it.aspect);
        let stage = hash((
            progress,
            lasting.fold(0, |sum: u64, it| sum.wrapping_add(hash(it))),
        ));
        let before = visit.from.as_ref().map_or(&[][..], |(parent, _)| {
            &cache.summaries[self.visits[*parent].id].atoms
        });
        let (drifted, fresh): (Vec<_>, Vec<_>) = changes(before, &cache.summaries[visit.id].atoms)
            .partition(|it| cache.drifts(it.aspect));
        let mut novelty = Novelty::None;
        let mut meet = |key: u64, level: Novelty| {
            novelty = if self.is_new(key, visit.cost) {
                novelty.min(level)
            } else {
                novelty
            }
        };
        meet(hash(player_changes), Novelty::Combination);
        for atom in drifted.iter() {
            meet(hash((stage, atom)), Novelty::Combination);
        }
        for atom in fresh.iter() {
            meet(hash(atom), Novelty::Fact);
        }
        for atom in player_changes.iter().chain(&fresh) {
            meet(hash((stage, atom)), Novelty::FactForItsProgress);
            for other in fresh.iter() {
                meet(
                    hash((stage, atom.min(other), atom.max(other))),
                    Novelty::PairForItsProgress,
                );
            }
        }
        novelty
    }

    fn add(&mut self, cache: &StateCache, visit: Visit) {
        let player_changes = cache.player_changes(visit.id);
        let progress = self.measure.of(cache, visit.id, &player_changes);
        let novelty = self.novelty(cache, &visit, &player_changes, progress);
        let rank = novelty as u8;
        let lag = visit.cost - progress * self.patience;
        let number = self.visits.len();
        let is_worse_than = |level: Novelty| u8::from(novelty > level) * rank;
        let keys = [
            (rank, lag, 0),
            (is_worse_than(Novelty::PairForItsProgress), lag, rank),
            (is_worse_than(Novelty::FactForItsProgress), lag, rank),
        ];
        for (queue, (first, second, third)) in self.queues.iter_mut().zip(keys) {
            queue.push(Reverse((first, second, third, visit.cost, number)));
        }
        cache.probe.coverage.see_depth(visit.depth);
        self.visits.push(visit);
    }

    fn next(&mut self, turn: usize) -> Option<usize> {
        let queue = &mut self.queues[turn % 3];
        let number = std::iter::from_fn(|| queue.pop())
            .map(|it| it.0.4)
            .find(|&it| !self.visits[it].is_expanded)?;
        self.visits[number].is_expanded = true;
        Some(number)
    }

    fn way_through(&self, number: usize, last: &Edge) -> Vec<Edge> {
        let back = std::iter::successors(self.visits[number].from.as_ref(), |(parent, _)| {
            self.visits[*parent].from.as_ref()
        });
        let mut way: Vec<_> = [last]
            .into_iter()
            .chain(back.map(|(_, edge)| edge))
            .cloned()
            .collect();
        way.reverse();
        way
    }
}

impl NoveltySearch {
    pub fn is_over(&self, cache: &StateCache) -> bool {
        cache.probe.is_stopped || self.barren_runs >= MOST_BARREN_RUNS
    }

    /// Makes runs from `start` until one wins, or they have made about this many more `tries`.
    pub fn advance(
        &mut self,
        cache: &mut StateCache,
        start: StateId,
        tries: u64,
        progress: Progress,
    ) -> Option<Vec<Edge>> {
        let until = cache.probe.tries.saturating_add(tries);
        while !self.is_over(cache) && cache.probe.tries < until {
            let number = self.runs;
            let known = cache.summaries.len();
            let measure = Measure::Changes((number > 1).then(|| hash(number)));
            let expansions = FIRST_EXPANSIONS + FIRST_EXPANSIONS * number as usize / 2;
            let win = self.run(cache, start, measure, expansions, progress);
            self.barren_runs = if cache.summaries.len() > known {
                0
            } else {
                self.barren_runs + 1
            };
            if win.is_some() {
                return win;
            }
        }
        None
    }

    /// One run that keeps close to the states of a known win.
    pub fn trail(
        &mut self,
        cache: &mut StateCache,
        start: StateId,
        guide: &[Vec<Atom>],
        expansions: usize,
    ) -> Option<Vec<Edge>> {
        self.run(
            cache,
            start,
            Measure::Likeness(guide),
            expansions,
            &mut |_, _| {},
        )
    }

    fn run(
        &mut self,
        cache: &mut StateCache,
        start: StateId,
        measure: Measure,
        expansions: usize,
        progress: Progress,
    ) -> Option<Vec<Edge>> {
        let number = self.runs;
        self.runs += 1;
        let (visits, seen, queues) = Default::default();
        let patience = PATIENCES[number as usize % PATIENCES.len()];
        let mut run = NoveltyRun {
            measure,
            patience,
            visits,
            met: [start].into_iter().collect(),
            seen,
            queues,
        };
        run.add(
            cache,
            Visit {
                id: start,
                from: None,
                depth: 0,
                cost: 0,
                is_expanded: false,
            },
        );
        for turn in 0..expansions {
            let parent = run.next(turn).filter(|_| !cache.probe.is_stopped)?;
            let Visit {
                id, depth, cost, ..
            } = run.visits[parent];
            let is_wild = if matches!(run.measure, Measure::Likeness(_)) {
                number > 0
            } else {
                number % 3 == 2
            };
            let dice_policy = if is_wild {
                DicePolicy::Wild(hash((number, id)))
            } else {
                DicePolicy::Calm
            };
            for edge in cache
                .expand(
                    id,
                    dice_policy,
                    if number % 4 == 3 {
                        Effort::Thorough
                    } else {
                        Effort::Hasty
                    },
                )
                .iter()
            {
                if edge.fault.is_some() && self.error.is_none() {
                    self.error = Some(run.way_through(parent, edge));
                }
                match edge
                    .to
                    .filter(|&to| run.met.insert(to))
                    .map(|to| (to, cache.summaries[to].status))
                {
                    Some((_, NodeStatus::Won)) => return Some(run.way_through(parent, edge)),
                    Some((to, NodeStatus::Waiting)) => {
                        let worn = changes(&cache.summaries[id].atoms, &cache.summaries[to].atoms)
                            .filter(|it| cache.drifts(it.aspect));
                        let from = Some((parent, edge.clone()));
                        let cost = cost + 1 + 2 * worn.count().min(3) as i64;
                        run.add(
                            cache,
                            Visit {
                                id: to,
                                from,
                                depth: depth + 1,
                                cost,
                                is_expanded: false,
                            },
                        );
                    }
                    _ => {}
                }
            }
            progress(cache.summaries.len(), cache.probe.search_options.max_states);
        }
        None
    }
}
