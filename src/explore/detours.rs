//! At each step of a win, tries the other moves, and asks whether the game can still be won.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::NodeStatus;
use super::novelty_search::NoveltySearch;
use super::shorten::{replay, states_along};
use super::state_cache::{Edge, Effort, StateCache, StateId};
use super::{Progress, SearchStep};
use crate::eval::DicePolicy;
use crate::report::Fault;
use crate::world::Atom;

/// How many states each of the searches for a way back may expand, for each move of the win that is
/// left.
const EXPANSIONS: [usize; 3] = [2, 3, 5];
const LEAST_EXPANSIONS: usize = 60;

pub enum DetourOutcome {
    Lost,
    /// It is proved that no win is left.
    Hopeless,
    /// It is proved that none of the moves on offer can win, but other commands might.
    Stuck,
    /// No win was found.
    Doubtful,
    /// The move hit a limit or asked a question, so its result is unknown.
    Unknown,
    Error(Fault),
}

/// A move that leaves the walkthrough, and what came of it.
pub struct Detour {
    /// How many of the walkthrough's moves come before it.
    pub after: usize,
    /// What the player has done by then, which two detours may share.
    pub player_changes: Vec<Atom>,
    /// From the start.
    pub steps: Vec<SearchStep>,
    pub fate: DetourOutcome,
    /// Whether the move threw dice itself.
    pub throws_dice: bool,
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
        let mut novelty = NoveltySearch::default();
        for each in EXPANSIONS.into_iter().filter(|_| !can_win) {
            let expansions = LEAST_EXPANSIONS + each * (self.way.len() - at);
            if let Some(rest) = novelty.trail(self.cache, from, &self.guide, expansions) {
                self.verdicts
                    .extend(states_along(from, &rest).into_iter().map(|id| (id, true)));
                return true;
            }
        }
        *self.verdicts.entry(from).or_insert(can_win)
    }
}

/// Answers the detours, and after how many of the win's moves it had to stop, if it did.
pub fn find(
    cache: &mut StateCache,
    start: StateId,
    way: &[Edge],
    progress: Progress,
) -> (Vec<Detour>, Option<usize>) {
    let states = states_along(start, way);
    let mut detours = Vec::new();
    let mut errors = FxHashSet::default();
    let choices: Vec<_> = states[..way.len()]
        .iter()
        .map(|&id| cache.expand(id, DicePolicy::Calm, Effort::Thorough))
        .collect();
    let guide = states.iter().map(|&id| cache.player_changes(id)).collect();
    let mut inquiry = DetourSearch {
        cache,
        way,
        guide,
        verdicts: states.iter().map(|&id| (id, true)).collect(),
    };
    for (after, edges) in choices.iter().enumerate() {
        let mut told = FxHashSet::default();
        for edge in edges.iter() {
            let fate = match (&edge.fault, edge.to) {
                (Some(fault), _) => errors
                    .insert(fault.location().map(|it| it.span()))
                    .then(|| DetourOutcome::Error(fault.clone())),
                (_, Some(to)) if inquiry.cache.summaries[to].status == NodeStatus::Lost => {
                    Some(DetourOutcome::Lost)
                }
                (_, Some(to))
                    if edge.action == way[after].action && inquiry.resumes(to, after + 1) =>
                {
                    None
                }
                (_, Some(to)) => (!inquiry.can_win(to, after)).then_some(DetourOutcome::Doubtful),
                (_, None) => Some(DetourOutcome::Unknown),
            };
            if inquiry.cache.probe.is_stopped || inquiry.cache.probe.has_missed_the_time() {
                return (detours, Some(after));
            }
            let player_changes = edge
                .to
                .map(|to| inquiry.cache.player_changes(to))
                .unwrap_or_default();
            let steps = way[..after].iter().chain([edge]).map(Edge::step).collect();
            detours.extend(
                fate.filter(|_| told.insert(edge.action))
                    .map(|fate| Detour {
                        after,
                        player_changes,
                        steps,
                        fate,
                        throws_dice: edge.own_throws > 0,
                    }),
            );
        }
        progress(after + 1, 2 * way.len());
    }
    (detours, None)
}
