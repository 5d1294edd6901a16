//! Looks for a win by novelty, in a world too large to see whole.
//!
//! A state is worth a look if it has a fact, or a pair of facts, that no state of the same progress had. No one measure
//! of progress suits every world, so each run draws a new one, and goes on for longer than the last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Progress;
use super::graph::Status;
use super::terrain::{Edge, Effort, StateId, Terrain, changes};
use crate::eval::Whim;
use crate::world::{Aspect, Atom};

const FIRST_EXPANSIONS: usize = 1000;
/// With so many runs in a row that meet no new state, there is none to meet.
const MOST_BARREN_RUNS: u32 = 12;
/// What a step of progress is worth in moves, from run to run. At first, the length of the way does not count.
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
    /// Being like a late one of these states.
    Likeness(&'a [Vec<Atom>]),
}

/// A band of novelty, the lag behind the best, novelty itself, the cost, and last the number of the visit.
type Priority = (u8, i64, u8, i64, usize);

struct Visit {
    id: StateId,
    from: Option<(usize, Edge)>,
    depth: usize,
    /// Its moves, and the things that ran down on the way.
    cost: i64,
    is_expanded: bool,
}

struct Run<'a> {
    measure: Measure<'a>,
    patience: i64,
    visits: Vec<Visit>,
    met: FxHashSet<StateId>,
    /// By hash, each with the least cost at which it was met.
    seen: FxHashMap<u64, i64>,
    /// It takes from each in turn.
    queues: [BinaryHeap<Reverse<Priority>>; 3],
}

#[derive(Default)]
pub struct Scout {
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
    fn of(&self, terrain: &Terrain, id: StateId, deeds: &[Atom]) -> i64 {
        match self {
            Self::Changes(seed) => {
                let weight = |aspect: Aspect| {
                    seed.map_or(1, |seed| [1, 1, 1, 1, 1, 2, 0, -1][hash((seed, aspect)) as usize % 8])
                };
                let changed = deeds.iter().filter(|it| Some(it.aspect) != terrain.whereabouts);
                let values_load = seed.is_none_or(|seed| !seed.is_multiple_of(3));
                changed.map(|it| weight(it.aspect)).sum::<i64>()
                    + i64::from(values_load) * terrain.sights[id].load as i64
            }
            Self::Likeness(guide) => {
                let likeness = |(at, other): (i64, &Vec<Atom>)| at - 2 * changes(other, deeds).count() as i64;
                (0..).zip(guide.iter()).map(likeness).max().unwrap_or(0)
            }
        }
    }
}

impl Run<'_> {
    /// A fact counts as new again if it is reached much more cheaply, since what ran down may be needed later.
    fn is_new(&mut self, key: u64, cost: i64) -> bool {
        let least = self.seen.entry(key).or_insert(i64::MAX);
        let is_new = *least == i64::MAX || cost < *least - self.patience.max(*least / 4);
        if is_new {
            *least = cost;
        }
        is_new
    }

    fn novelty(&mut self, terrain: &Terrain, visit: &Visit, deeds: &[Atom], progress: i64) -> Novelty {
        let lasting = deeds.iter().filter(|it| !terrain.is_reversible(it.aspect)).map(|it| it.aspect);
        let stage = hash((progress, lasting.fold(0, |sum: u64, it| sum.wrapping_add(hash(it)))));
        let before = visit.from.as_ref().map_or(&[][..], |(parent, _)| &terrain.sights[self.visits[*parent].id].atoms);
        let (drifted, fresh): (Vec<_>, Vec<_>) =
            changes(before, &terrain.sights[visit.id].atoms).partition(|it| terrain.drifts(it.aspect));
        let mut novelty = Novelty::None;
        let mut meet = |key: u64, level: Novelty| {
            novelty = if self.is_new(key, visit.cost) { novelty.min(level) } else { novelty }
        };
        meet(hash(deeds), Novelty::Combination);
        drifted.iter().for_each(|atom| meet(hash((stage, atom)), Novelty::Combination));
        fresh.iter().for_each(|atom| meet(hash(atom), Novelty::Fact));
        for atom in deeds.iter().chain(&fresh) {
            meet(hash((stage, atom)), Novelty::FactForItsProgress);
            fresh
                .iter()
                .for_each(|other| meet(hash((stage, atom.min(other), atom.max(other))), Novelty::PairForItsProgress));
        }
        novelty
    }

    fn add(&mut self, terrain: &Terrain, visit: Visit) {
        let deeds = terrain.deeds(visit.id);
        let progress = self.measure.of(terrain, visit.id, &deeds);
        let novelty = self.novelty(terrain, &visit, &deeds, progress);
        let (rank, lag, number) = (novelty as u8, visit.cost - progress * self.patience, self.visits.len());
        let is_worse_than = |level: Novelty| u8::from(novelty > level) * rank;
        let keys = [
            (rank, lag, 0),
            (is_worse_than(Novelty::PairForItsProgress), lag, rank),
            (is_worse_than(Novelty::FactForItsProgress), lag, rank),
        ];
        for (queue, (first, second, third)) in self.queues.iter_mut().zip(keys) {
            queue.push(Reverse((first, second, third, visit.cost, number)));
        }
        terrain.probe.coverage.see_depth(visit.depth);
        self.visits.push(visit);
    }

    fn next(&mut self, turn: usize) -> Option<usize> {
        let queue = &mut self.queues[turn % 3];
        let number = std::iter::from_fn(|| queue.pop()).map(|it| it.0.4).find(|&it| !self.visits[it].is_expanded)?;
        self.visits[number].is_expanded = true;
        Some(number)
    }

    fn way_through(&self, number: usize, last: &Edge) -> Vec<Edge> {
        let back =
            std::iter::successors(self.visits[number].from.as_ref(), |(parent, _)| self.visits[*parent].from.as_ref());
        let mut way: Vec<_> = [last].into_iter().chain(back.map(|(_, edge)| edge)).cloned().collect();
        way.reverse();
        way
    }
}

impl Scout {
    pub fn is_over(&self, terrain: &Terrain) -> bool {
        terrain.probe.is_stopped || self.barren_runs >= MOST_BARREN_RUNS
    }

    /// Makes runs from `start` until one wins, or they have made about this many more `tries`.
    pub fn advance(
        &mut self,
        terrain: &mut Terrain,
        start: StateId,
        tries: u64,
        progress: Progress,
    ) -> Option<Vec<Edge>> {
        let until = terrain.probe.tries.saturating_add(tries);
        while !self.is_over(terrain) && terrain.probe.tries < until {
            let (number, known) = (self.runs, terrain.sights.len());
            let measure = Measure::Changes((number > 1).then(|| hash(number)));
            let expansions = FIRST_EXPANSIONS + FIRST_EXPANSIONS * number as usize / 2;
            let win = self.run(terrain, start, measure, expansions, progress);
            self.barren_runs = if terrain.sights.len() > known { 0 } else { self.barren_runs + 1 };
            if win.is_some() {
                return win;
            }
        }
        None
    }

    /// One run that keeps close to the states of a known win.
    pub fn trail(
        &mut self,
        terrain: &mut Terrain,
        start: StateId,
        guide: &[Vec<Atom>],
        expansions: usize,
    ) -> Option<Vec<Edge>> {
        self.run(terrain, start, Measure::Likeness(guide), expansions, &mut |_, _| {})
    }

    fn run(
        &mut self,
        terrain: &mut Terrain,
        start: StateId,
        measure: Measure,
        expansions: usize,
        progress: Progress,
    ) -> Option<Vec<Edge>> {
        let number = self.runs;
        self.runs += 1;
        let (visits, seen, queues) = Default::default();
        let patience = PATIENCES[number as usize % PATIENCES.len()];
        let mut run = Run { measure, patience, visits, met: [start].into_iter().collect(), seen, queues };
        run.add(terrain, Visit { id: start, from: None, depth: 0, cost: 0, is_expanded: false });
        for turn in 0..expansions {
            let parent = run.next(turn).filter(|_| !terrain.probe.is_stopped)?;
            let Visit { id, depth, cost, .. } = run.visits[parent];
            let is_wild = if matches!(run.measure, Measure::Likeness(_)) { number > 0 } else { number % 3 == 2 };
            let whim = if is_wild { Whim::Wild(hash((number, id))) } else { Whim::Calm };
            for edge in terrain.expand(id, whim, if number % 4 == 3 { Effort::Thorough } else { Effort::Hasty }).iter()
            {
                if edge.fault.is_some() && self.error.is_none() {
                    self.error = Some(run.way_through(parent, edge));
                }
                match edge.to.filter(|&to| run.met.insert(to)).map(|to| (to, terrain.sights[to].status)) {
                    Some((_, Status::Won)) => return Some(run.way_through(parent, edge)),
                    Some((to, Status::Waiting)) => {
                        let worn = changes(&terrain.sights[id].atoms, &terrain.sights[to].atoms)
                            .filter(|it| terrain.drifts(it.aspect));
                        let (from, cost) = (Some((parent, edge.clone())), cost + 1 + 2 * worn.count().min(3) as i64);
                        run.add(terrain, Visit { id: to, from, depth: depth + 1, cost, is_expanded: false });
                    }
                    _ => {}
                }
            }
            progress(terrain.sights.len(), terrain.probe.wishes.max_states);
        }
        None
    }
}
