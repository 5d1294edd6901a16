//! Takes the detours out of a win. Whatever it proposes is played through, so the result is still a win.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::terrain::{Edge, StateId, Terrain};
use crate::world::ObjectId;

/// For each of its two ways to shorten.
const MOST_TRIES: u64 = 12_000;
/// Leaving out a move may make others pointless, such as the dropping of what was never taken.
const MOST_SKIPPED: usize = 3;

/// Plays as many of these moves as are on offer, and answers them if they win. `is_safe` may know a state that does.
pub fn replay(
    terrain: &mut Terrain,
    mut id: StateId,
    way: &[Edge],
    is_safe: impl Fn(StateId) -> bool,
) -> Option<Vec<Edge>> {
    let (mut played, mut skipped) = (Vec::new(), 0);
    for old in way {
        if terrain.is_won(id) || is_safe(id) || skipped > MOST_SKIPPED {
            break;
        }
        match terrain.follow(id, old.action, &old.outcomes()) {
            Some(edge) => id = played.push_mut(edge).to?,
            None => skipped += 1,
        }
    }
    (terrain.is_won(id) || is_safe(id)).then_some(played)
}

/// The state before each move, and then the last.
pub fn states_along(start: StateId, way: &[Edge]) -> Vec<StateId> {
    [start].into_iter().chain(way.iter().filter_map(|edge| edge.to)).collect()
}

pub fn shorten(terrain: &mut Terrain, start: StateId, way: Vec<Edge>) -> Vec<Edge> {
    let pruned = prune(terrain, start, way);
    match reorder(terrain, start, &pruned) {
        Some(shorter) => prune(terrain, start, shorter),
        None => pruned,
    }
}

/// From the end backwards, it leaves out each round trip and then each single move that the win can do without.
fn prune(terrain: &mut Terrain, start: StateId, mut way: Vec<Edge>) -> Vec<Edge> {
    let (until, mut at) = (terrain.probe.tries + MOST_TRIES, way.len());
    while at > 0 && terrain.probe.tries < until && !terrain.probe.is_stopped {
        at -= 1;
        let states = states_along(start, &way);
        let deeds = terrain.deeds(states[at]);
        let round_trip = (at + 2..way.len()).rfind(|&later| terrain.deeds(states[later]) == deeds);
        let is_travel = terrain.sights[states[at]].place != terrain.sights[states[at + 1]].place;
        let mut resumptions = round_trip.into_iter().chain((!is_travel).then_some(at + 1));
        if let Some(rest) = resumptions.find_map(|later| replay(terrain, states[at], &way[later..], |_| false)) {
            way.splice(at.., rest);
        }
    }
    way
}

/// Breadth first, with only the win's own moves: those that travel anywhere, and the others where they were made.
fn reorder(terrain: &mut Terrain, start: StateId, way: &[Edge]) -> Option<Vec<Edge>> {
    let mut allowed = IndexMap::<(usize, Option<ObjectId>), Vec<u64>>::new();
    for (edge, ends) in way.iter().zip(states_along(start, way).windows(2)) {
        let [from, to] = [0, 1].map(|end| terrain.sights[ends[end]].place);
        allowed.entry((edge.action, from.filter(|_| from == to))).or_insert_with(|| edge.outcomes());
    }
    let (until, mut seen) = (terrain.probe.tries + MOST_TRIES, FxHashSet::default());
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((id, played)) = queue.pop_front() {
        if played.len() + 1 >= way.len() || terrain.probe.tries > until || terrain.probe.is_stopped {
            break;
        }
        let place = terrain.sights[id].place;
        for (&(action, _), outcomes) in
            allowed.iter().filter(|((_, only_at), _)| only_at.is_none() || *only_at == place)
        {
            let Some(edge @ Edge { to: Some(to), .. }) = terrain.follow(id, action, outcomes) else { continue };
            if terrain.is_won(to) {
                return Some([played, vec![edge]].concat());
            }
            if seen.insert(terrain.deeds(to)) {
                queue.push_back((to, [&played[..], &[edge]].concat()));
            }
        }
    }
    None
}
