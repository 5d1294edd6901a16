//! Takes the detours out of a win. Whatever it proposes is played through, so the result is still a
//! win.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::SearchStep;
use super::probe::{Probe, Setting, Time};
use super::state_cache::{Edge, StateCache, StateId};
use super::target::Breadth;
use crate::world::{ObjectId, Value};

/// The most moves that each of the two shortening passes may try.
const MOST_TRIES: u64 = 5000;
/// For all of the passes together.
const MOST_EFFORT: u64 = 1_000_000;
/// Leaving out a move may make others pointless, such as the dropping of what was never taken.
const MOST_SKIPPED: usize = 3;

/// Plays as many of these moves as are on offer, and answers them if they win. `is_safe` may know a
/// state that does.
pub fn replay(
    cache: &mut StateCache,
    mut id: StateId,
    way: &[Edge],
    is_safe: impl Fn(StateId) -> bool,
) -> Option<Vec<Edge>> {
    let mut played = Vec::new();
    let mut skipped = 0;
    for old in way {
        if cache.is_won(id) || is_safe(id) || skipped > MOST_SKIPPED {
            break;
        }
        match cache.follow(id, &old.action, &old.outcomes()) {
            Some(edge) => id = played.push_mut(edge).to?,
            None => skipped += 1,
        }
    }
    (cache.is_won(id) || is_safe(id)).then_some(played)
}

/// The state before each move, and then the last.
pub fn states_along(start: StateId, way: &[Edge]) -> Vec<StateId> {
    [start]
        .into_iter()
        .chain(way.iter().filter_map(|edge| edge.to))
        .collect()
}

/// Leaves the first `kept` steps as they are.
pub fn shorten_steps(setting: Setting, win: Vec<SearchStep>, kept: usize) -> Vec<SearchStep> {
    // Guesses are costly to list, and most wins need none.
    let followed = [Breadth::Sensible, Breadth::WithGuesses]
        .into_iter()
        .find_map(|breadth| {
            let mut cache = StateCache::new(Probe::new(setting, breadth, Time::Counted));
            Some((cache.follow_steps(&win)?, cache))
        });
    let Some(((start, mut way), mut cache)) = followed else {
        return win;
    };
    let states = states_along(start, &way);
    cache.most_effort = cache.probe.effort + MOST_EFFORT / 3;
    cache.learn_along(&states);
    cache.most_effort = cache.probe.effort + MOST_EFFORT;
    let rest = shorten(&mut cache, states[kept], way.split_off(kept));
    way.iter().chain(&rest).map(Edge::step).collect()
}

fn shorten(cache: &mut StateCache, start: StateId, way: Vec<Edge>) -> Vec<Edge> {
    let pruned = prune(cache, start, way);
    match reorder(cache, start, &pruned) {
        Some(shorter) => prune(cache, start, shorter),
        None => pruned,
    }
}

/// From the end backwards, it leaves out each round trip and then each single move that the win can
/// do without.
fn prune(cache: &mut StateCache, start: StateId, mut way: Vec<Edge>) -> Vec<Edge> {
    let until = cache.probe.tries + MOST_TRIES;
    let mut at = way.len();
    while at > 0 && cache.probe.tries < until && cache.probe.may_go_on() && !cache.is_spent() {
        at -= 1;
        let states = states_along(start, &way);
        let player_changes = cache.player_changes(states[at]);
        let round_trip = (at + 2..way.len())
            .rfind(|&later| cache.player_changes(states[later]) == player_changes);
        let is_travel = cache.summaries[states[at]].place != cache.summaries[states[at + 1]].place;
        let mut resumptions = round_trip.into_iter().chain((!is_travel).then_some(at + 1));
        if let Some(rest) =
            resumptions.find_map(|later| replay(cache, states[at], &way[later..], |_| false))
        {
            way.splice(at.., rest);
        }
    }
    way
}

/// Breadth first, with only the win's own moves: those that travel anywhere, and the others where
/// they were made.
fn reorder(cache: &mut StateCache, start: StateId, way: &[Edge]) -> Option<Vec<Edge>> {
    let mut allowed = IndexMap::<(&Value, Option<ObjectId>), Vec<u64>>::new();
    for (edge, ends) in way.iter().zip(states_along(start, way).windows(2)) {
        let [from, to] = [0, 1].map(|end| cache.summaries[ends[end]].place);
        allowed
            .entry((&edge.action, from.filter(|_| from == to)))
            .or_insert_with(|| edge.outcomes());
    }
    let until = cache.probe.tries + MOST_TRIES;
    let mut seen = FxHashSet::default();
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((id, played)) = queue.pop_front() {
        let is_spent = cache.probe.tries > until || !cache.probe.may_go_on() || cache.is_spent();
        if played.len() + 1 >= way.len() || is_spent {
            break;
        }
        let place = cache.summaries[id].place;
        for (&(action, _), outcomes) in allowed
            .iter()
            .filter(|((_, only_at), _)| only_at.is_none() || *only_at == place)
        {
            let Some(edge @ Edge { to: Some(to), .. }) = cache.follow(id, action, outcomes) else {
                continue;
            };
            if cache.is_won(to) {
                return Some([played, vec![edge]].concat());
            }
            if seen.insert(cache.player_changes(to)) {
                queue.push_back((to, [&played[..], &[edge]].concat()));
            }
        }
    }
    None
}
