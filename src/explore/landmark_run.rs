//! One run of the search by novelty, which starts afresh from each landmark that it finds.
//!
//! A landmark is something that happens for the first time: a place reached, a thing moved, a slot
//! changed. The state in which it happened begins a stage, which is searched breadth first, and the
//! stages take turns. So one wrong step spoils only the stages that come from it, where a greedy
//! search would spend all its time beyond that step.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::novelty_run::{Arrivals, RunEnd, hash};
use super::state_cache::{Edge, Effort, StateCache, StateId, changes};
use crate::eval::DicePolicy;
use crate::library::is_waiting;
use crate::world::{Aspect, AspectKind, Atom};

/// An aspect that has had more values than this is a counter or a log, and tells nothing.
const MOST_VALUES: usize = 8;
/// A story may have to unfold by itself, so a run first waits: until this many turns in a row have
/// brought no landmark, and for no more than this many in all.
const MOST_IDLE_WAITS: usize = 12;
const MOST_WAITS: usize = 100;

/// Of two states with the same landmark, the greater is better to go on from.
type Promise = (usize, i64);

/// A state that is yet to be expanded. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Whether it showed nothing that is new to its stage.
    is_stale: bool,
    load: Reverse<usize>,
    depth: usize,
    id: StateId,
    /// Of the move that led to it, which is a fair guess at each of its own.
    effort: u64,
}

struct Stage {
    root: StateId,
    queue: BinaryHeap<Reverse<Candidate>>,
    /// How many stages lead to it.
    generation: u64,
    effort: u64,
    /// The landmarks for which it is still the best start.
    landmarks: usize,
}

#[derive(Default)]
pub struct LandmarkRun {
    /// Tells this run from others of its kind.
    variety: u64,
    stages: Vec<Stage>,
    /// By hash: the best promise with which each was reached, and the stage that began there.
    landmarks: FxHashMap<u64, (Promise, usize)>,
    /// Hashes of a stage, the player's place and an atom.
    seen: FxHashSet<u64>,
    values: FxHashMap<Aspect, FxHashSet<u64>>,
    arrivals: Arrivals,
    end: RunEnd,
}

impl LandmarkRun {
    pub fn new(variety: u64) -> Self {
        Self {
            variety,
            ..Self::default()
        }
    }

    pub fn search(mut self, cache: &mut StateCache, start: StateId, expansions: usize) -> RunEnd {
        self.arrivals.begin_at(start);
        self.begin_stage(start, 0, 1);
        self.enqueue(cache, 0, start, 0, 0);
        self.wait(cache, start);
        for _ in 0..expansions {
            if self.end.win.is_some() || cache.is_spent() {
                break;
            }
            let Some((stage, from)) = self.next() else {
                self.end.is_dry = true;
                break;
            };
            let dice_policy = match self.variety % 3 {
                2 => DicePolicy::Wild(hash((self.variety, from.id))),
                _ => DicePolicy::Calm,
            };
            for edge in cache.expand(from.id, dice_policy, Effort::Hoarding).iter() {
                self.follow(cache, (stage, from.id, from.depth), edge);
            }
        }
        self.end
    }

    fn wait(&mut self, cache: &mut StateCache, start: StateId) {
        let waiting = cache.within(start, |_, moves| {
            moves.iter().find(|it| is_waiting(it)).cloned()
        });
        let mut at = (0, start, 0);
        let mut idle_waits = 0;
        while let Some(waiting) = &waiting
            && idle_waits < MOST_IDLE_WAITS
            && at.2 < MOST_WAITS
            && !cache.is_spent()
            && let Some(edge) = cache.follow(at.1, waiting, &[])
            && let Some(next) = self.follow(cache, at, &edge)
        {
            cache.learn_from_waiting(at.1, next.1);
            idle_waits = if next.0 == at.0 { idle_waits + 1 } else { 0 };
            at = next;
        }
    }

    /// Takes in an edge from a state of a stage, at a depth. Answers the same three for where it
    /// leads, if that is new.
    fn follow(
        &mut self,
        cache: &StateCache,
        (stage, from, depth): (usize, StateId, usize),
        edge: &Edge,
    ) -> Option<(usize, StateId, usize)> {
        let to = self.arrivals.add(cache, (from, edge), &mut self.end)?;
        let stage = self.stage_for(cache, stage, from, to);
        self.enqueue(cache, stage, to, depth + 1, edge.effort);
        Some((stage, to, depth + 1))
    }

    fn begin_stage(&mut self, root: StateId, generation: u64, landmarks: usize) -> usize {
        self.stages.push(Stage {
            root,
            queue: BinaryHeap::new(),
            generation,
            effort: 0,
            landmarks,
        });
        self.stages.len() - 1
    }

    /// The stage that has had least of its due, and its best state. A later generation is due more.
    fn next(&mut self) -> Option<(usize, Candidate)> {
        let key = |stage: &Stage| {
            let Reverse(best) = stage.queue.peek()?;
            let share = ((stage.effort + best.effort) << 20) / (stage.generation + 1).pow(2);
            Some((best.is_stale || stage.landmarks == 0, share))
        };
        let stages = self.stages.iter().enumerate();
        let (_, number) = stages
            .filter_map(|(number, stage)| Some((key(stage)?, number)))
            .min()?;
        let stage = &mut self.stages[number];
        let Reverse(best) = stage.queue.pop()?;
        stage.effort += best.effort;
        Some((number, best))
    }

    /// A full load is promising. So are few changes, in some runs, since one may be a mistake; and
    /// many changes in others, since all may be needed.
    fn promise(&self, cache: &StateCache, id: StateId) -> Promise {
        let summary = &cache.summaries[id];
        let weight = |aspect: Aspect| match self.variety % 4 {
            0 => -1,
            1 => 1,
            _ => [-1, 1][hash((self.variety, aspect)) as usize % 2],
        };
        let changed = summary.atoms.iter().map(|it| it.aspect);
        let changed = changed.filter(|it| it.kind == AspectKind::Other && !cache.drifts(*it));
        (summary.load, changed.map(weight).sum())
    }

    /// A new stage, if the move from one state to the other makes a landmark or betters one.
    fn stage_for(&mut self, cache: &StateCache, stage: usize, from: StateId, to: StateId) -> usize {
        let promise = self.promise(cache, to);
        let next_stage = self.stages.len();
        let mut count = 0;
        for atom in changes(&cache.summaries[from].atoms, &cache.summaries[to].atoms) {
            let values = self.values.entry(atom.aspect).or_default();
            if values.len() <= MOST_VALUES {
                values.insert(atom.value);
            }
            let Some(landmark) = landmark_in(cache, atom) else {
                continue;
            };
            let known = self.landmarks.get(&landmark);
            if known.is_some_and(|&(best, _)| best >= promise) {
                continue;
            }
            if let Some((_, bettered)) = self.landmarks.insert(landmark, (promise, next_stage)) {
                self.stages[bettered].landmarks -= 1;
            }
            count += 1;
        }
        match count {
            0 => stage,
            _ => self.begin_stage(to, self.stages[stage].generation + 1, count),
        }
    }

    fn enqueue(
        &mut self,
        cache: &StateCache,
        stage: usize,
        id: StateId,
        depth: usize,
        effort: u64,
    ) {
        let summary = &cache.summaries[id];
        let mut is_new = self.seen.insert(hash((stage, summary.place)));
        for atom in changes(
            &cache.summaries[self.stages[stage].root].atoms,
            &summary.atoms,
        ) {
            let values = self.values.get(&atom.aspect).map_or(0, |it| it.len());
            let drifts = cache.drifts(atom.aspect);
            if atom.aspect.kind == AspectKind::Place || values <= MOST_VALUES || drifts {
                // What changes by itself does so wherever the player is.
                let place = summary.place.filter(|_| !drifts);
                is_new |= self.seen.insert(hash((stage, place, atom)));
            }
        }
        self.stages[stage].queue.push(Reverse(Candidate {
            is_stale: !is_new,
            load: Reverse(summary.load),
            depth,
            id,
            effort: effort.max(1),
        }));
        cache.probe.setting.coverage.see_depth(depth);
    }
}

/// Each place that the player reaches is a landmark. Of any other aspect, only a first change is.
fn landmark_in(cache: &StateCache, atom: Atom) -> Option<u64> {
    match atom.aspect.kind {
        _ if atom.value == 0 => None,
        _ if Some(atom.aspect) == cache.whereabouts => Some(hash(atom)),
        AspectKind::Place | AspectKind::Other => Some(hash(atom.aspect)),
        AspectKind::Bookkeeping => None,
    }
}
