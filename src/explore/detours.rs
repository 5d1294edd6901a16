//! At each step of a win, tries the other moves, and asks whether the game can still be won.

use rustc_hash::{FxHashMap, FxHashSet};

use super::SearchStep;
use super::graph::NodeStatus;
use super::novelty_run::NoveltyRun;
use super::probe::{Probe, SearchLimit, Setting, Time};
use super::shorten::{replay, states_along};
use super::state_cache::{Edge, Effort, StateCache, StateId};
use super::target::Breadth;
use crate::eval::DicePolicy;
use crate::world::Atom;

/// How many states each of the searches for a way back may expand, for each move of the win that is
/// left.
const EXPANSIONS: [usize; 3] = [2, 3, 5];
const LEAST_EXPANSIONS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DetourOutcome {
    Lost,
    /// It is proved that no win is left.
    Hopeless,
    /// It is proved that none of the moves on offer can win, but other commands might.
    Stuck,
    /// No win was found.
    Doubtful,
    /// The move hit a limit or read a line, so its result is unknown.
    Unknown,
    Error,
}

/// A move that leaves the walkthrough, and what came of it.
#[derive(Clone)]
pub struct Detour {
    /// How many of the walkthrough's moves come before it.
    pub after: usize,
    /// What the player has done by then, which two detours may share.
    pub player_changes: Vec<Atom>,
    pub step: SearchStep,
    pub fate: DetourOutcome,
    /// Whether the move threw dice itself.
    pub throws_dice: bool,
}

/// What came of the other moves at one step of the win.
pub struct DetoursAtStep {
    pub detours: Vec<Detour>,
    pub states: usize,
    pub bounds: Vec<SearchLimit>,
}

impl Detour {
    /// From the start.
    pub fn steps(&self, win: &[SearchStep]) -> Vec<SearchStep> {
        [&win[..self.after], std::slice::from_ref(&self.step)].concat()
    }
}

struct DetourSearch<'a, 'b> {
    cache: &'a mut StateCache<'b>,
    way: &'a [Edge],
    guide: Vec<Vec<Atom>>,
    /// Whether a win was found from each state that has been asked about, or passed through.
    verdicts: FxHashMap<StateId, bool>,
}

impl DetourSearch<'_, '_> {
    fn resumes(&mut self, from: StateId, at: usize) -> bool {
        let verdicts = &self.verdicts;
        let rest = replay(self.cache, from, &self.way[at..], |id| {
            verdicts.get(&id) == Some(&true)
        });
        rest.map(|rest| {
            self.verdicts
                .extend(states_along(from, &rest).into_iter().map(|id| (id, true)))
        })
        .is_some()
    }

    /// Whether a win is found after a detour that replaced the winning move `at`. Usually
    /// stepping back, or carrying on with the win, is enough.
    fn can_win(&mut self, from: StateId, at: usize) -> bool {
        if let Some(&known) = self.verdicts.get(&from) {
            return known;
        }
        let is_in_place = self.cache.player_changes(from) == self.guide[at];
        let mut can_win = is_in_place && self.resumes(from, at);
        if !can_win && !is_in_place {
            let edges = self.cache.expand(from, DicePolicy::Calm, Effort::Hasty);
            let back = edges
                .iter()
                .filter_map(|it| it.to)
                .find(|&to| self.cache.player_changes(to) == self.guide[at]);
            can_win = back.is_some_and(|back| self.resumes(back, at)) || self.resumes(from, at);
        }
        for (variety, each) in (0..).zip(EXPANSIONS).filter(|_| !can_win) {
            let expansions = LEAST_EXPANSIONS + each * (self.way.len() - at);
            let run = NoveltyRun::along(&self.guide, variety);
            if let Some(rest) = run.search(self.cache, from, expansions).win {
                self.verdicts
                    .extend(states_along(from, &rest).into_iter().map(|id| (id, true)));
                return true;
            }
        }
        *self.verdicts.entry(from).or_insert(can_win)
    }

    /// Nothing if the game can still be won after a move that replaces the win's move `at`.
    fn fate_of(&mut self, edge: &Edge, at: usize) -> Option<DetourOutcome> {
        let Some(to) = edge.to.filter(|_| edge.fault.is_none()) else {
            let is_error = edge.fault.is_some();
            return Some(if is_error {
                DetourOutcome::Error
            } else {
                DetourOutcome::Unknown
            });
        };
        if self.cache.summaries[to].status == NodeStatus::Lost {
            return Some(DetourOutcome::Lost);
        }
        let goes_on = edge.action == self.way[at].action && self.resumes(to, at + 1);
        (!goes_on && !self.can_win(to, at)).then_some(DetourOutcome::Doubtful)
    }
}

/// Tries each other move in place of the one that comes `after` so many of the win's. The error has
/// what stopped it.
pub fn find(
    setting: Setting,
    win: &[SearchStep],
    after: usize,
) -> Result<DetoursAtStep, Vec<SearchLimit>> {
    let cache_for = |breadth| StateCache::new(Probe::new(setting, breadth, Time::Ignored));
    let mut cache = cache_for(Breadth::Sensible);
    // Where the search finished a walkthrough, it may have needed a guess.
    if cache.follow_steps(win).is_none() && !cache.probe.has_missed_the_time() {
        cache = cache_for(Breadth::WithGuesses);
    }
    let mut detours = find_in(&mut cache, win, after);
    if cache.probe.has_missed_the_time() {
        cache = StateCache::new(cache.probe.with_time());
        detours = find_in(&mut cache, win, after);
    }
    match detours {
        Some(detours) => Ok(DetoursAtStep {
            detours,
            states: cache.summaries.len(),
            bounds: cache.probe.bounds,
        }),
        None => Err(cache.probe.bounds),
    }
}

fn find_in(cache: &mut StateCache, win: &[SearchStep], after: usize) -> Option<Vec<Detour>> {
    let (start, way) = cache.follow_steps(win)?;
    let states = states_along(start, &way);
    cache.learn_along(&states);
    let edges = cache.expand(states[after], DicePolicy::Calm, Effort::Thorough);
    let guide = states.iter().map(|&id| cache.player_changes(id)).collect();
    let mut inquiry = DetourSearch {
        cache,
        way: &way,
        guide,
        verdicts: states.iter().map(|&id| (id, true)).collect(),
    };
    let mut detours = Vec::new();
    let mut told = FxHashSet::default();
    for edge in edges.iter() {
        let fate = inquiry.fate_of(edge, after);
        if inquiry.cache.is_spent() {
            return None;
        }
        if let Some(fate) = fate.filter(|_| told.insert(edge.step().choice)) {
            let player_changes = edge.to.map(|to| inquiry.cache.player_changes(to));
            detours.push(Detour {
                after,
                player_changes: player_changes.unwrap_or_default(),
                step: edge.step(),
                fate,
                throws_dice: edge.own_throws > 0,
            });
        }
    }
    Some(detours)
}
