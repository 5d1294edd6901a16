//! One run of the search by novelty, which goes first where the player has made most progress.
//!
//! A state is worth a look if it has a fact, or a pair of facts, that no state of the same progress
//! had.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::NodeStatus;
use super::state_cache::{Edge, Effort, StateCache, StateId, changes};
use crate::eval::DicePolicy;
use crate::world::{Aspect, Atom};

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

/// How a run ended. Each way is from the run's start.
#[derive(Default)]
pub struct RunEnd {
    pub win: Option<Vec<Edge>>,
    /// The way to the first script error, whose last edge has it.
    pub error: Option<Vec<Edge>>,
    /// Whether it ran out of states.
    pub is_dry: bool,
}

/// The states that a run has reached, and how it first came to each.
#[derive(Default)]
pub struct Arrivals(FxHashMap<StateId, Option<(StateId, Edge)>>);

impl Arrivals {
    pub fn begin_at(&mut self, start: StateId) {
        self.0.insert(start, None);
    }

    /// Notes an edge from a state, and a win or an error at its end. Answers the state that it
    /// leads to, if that is new and the game goes on there.
    pub fn add(
        &mut self,
        cache: &StateCache,
        (from, edge): (StateId, &Edge),
        end: &mut RunEnd,
    ) -> Option<StateId> {
        if edge.fault.is_some() && end.error.is_none() {
            end.error = Some(self.way_through(from, edge));
        }
        let to = edge.to.filter(|to| !self.0.contains_key(to))?;
        self.0.insert(to, Some((from, edge.clone())));
        let status = cache.summaries[to].status;
        if status == NodeStatus::Won && end.win.is_none() {
            end.win = Some(self.way_through(from, edge));
        }
        (status == NodeStatus::Waiting).then_some(to)
    }

    fn way_through(&self, from: StateId, last: &Edge) -> Vec<Edge> {
        let arrival = |id: &StateId| self.0[id].as_ref();
        let back = std::iter::successors(arrival(&from), |(parent, _)| arrival(parent));
        let mut way = vec![last.clone()];
        way.extend(back.map(|(_, edge)| edge.clone()));
        way.reverse();
        way
    }
}

#[derive(Clone, Copy)]
struct Visit {
    id: StateId,
    parent: Option<StateId>,
    depth: usize,
    /// The cost of reaching this state: the moves made, plus the resources used up on the way.
    cost: i64,
    is_expanded: bool,
}

pub struct NoveltyRun<'a> {
    /// Tells this run from others with the same measure.
    variety: u64,
    measure: Measure<'a>,
    patience: i64,
    visits: Vec<Visit>,
    /// By hash, each with the least cost at which it was met.
    seen: FxHashMap<u64, i64>,
    /// The open lists, which the run pops from in rotation.
    queues: [BinaryHeap<Reverse<Priority>>; 3],
}

pub fn hash(it: impl std::hash::Hash) -> u64 {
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

impl<'a> NoveltyRun<'a> {
    pub fn by_changes(variety: u64) -> Self {
        Self::new(
            variety,
            Measure::Changes((variety > 1).then(|| hash(variety))),
        )
    }

    /// One that keeps close to the states of a known win.
    pub fn along(guide: &'a [Vec<Atom>], variety: u64) -> Self {
        Self::new(variety, Measure::Likeness(guide))
    }

    fn new(variety: u64, measure: Measure<'a>) -> Self {
        Self {
            variety,
            measure,
            patience: PATIENCES[variety as usize % PATIENCES.len()],
            visits: Vec::new(),
            seen: FxHashMap::default(),
            queues: Default::default(),
        }
    }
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
        let before = visit
            .parent
            .map_or(&[][..], |it| &cache.summaries[it].atoms);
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
        cache.probe.setting.coverage.see_depth(visit.depth);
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

    fn dice_policy(&self, id: StateId) -> DicePolicy {
        let is_wild = match self.measure {
            Measure::Likeness(_) => self.variety > 0,
            Measure::Changes(_) => self.variety % 3 == 2,
        };
        if is_wild {
            DicePolicy::Wild(hash((self.variety, id)))
        } else {
            DicePolicy::Calm
        }
    }

    pub fn search(mut self, cache: &mut StateCache, start: StateId, expansions: usize) -> RunEnd {
        let mut end = RunEnd::default();
        let mut arrivals = Arrivals::default();
        arrivals.begin_at(start);
        let first = Visit {
            id: start,
            parent: None,
            depth: 0,
            cost: 0,
            is_expanded: false,
        };
        self.add(cache, first);
        let effort = match self.variety % 4 {
            3 => Effort::Thorough,
            _ => Effort::Hasty,
        };
        for turn in 0..expansions {
            if end.win.is_some() || cache.is_spent() {
                break;
            }
            let Some(parent) = self.next(turn).map(|number| self.visits[number]) else {
                end.is_dry = true;
                break;
            };
            for edge in cache
                .expand(parent.id, self.dice_policy(parent.id), effort)
                .iter()
            {
                if let Some(to) = arrivals.add(cache, (parent.id, edge), &mut end) {
                    self.add(cache, parent.followed_by(cache, to));
                }
            }
        }
        end
    }
}

impl Visit {
    fn followed_by(self, cache: &StateCache, to: StateId) -> Self {
        let worn = changes(&cache.summaries[self.id].atoms, &cache.summaries[to].atoms)
            .filter(|it| cache.drifts(it.aspect));
        Self {
            id: to,
            parent: Some(self.id),
            depth: self.depth + 1,
            cost: self.cost + 1 + 2 * worn.count().min(3) as i64,
            is_expanded: false,
        }
    }
}
