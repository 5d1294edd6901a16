//! One run of the search by novelty, which wanders as a curious player would.
//!
//! Where characters act by themselves, a win is a matter of being there at the right time, and
//! every tick is costly. A walk makes one move in a state where the other runs try them all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::novelty_run::{Arrivals, RunEnd, hash};
use super::state_cache::{StateCache, StateId};
use super::target::verb_of;
use crate::world::{ObjectId, Value};

const MOST_MOVES_IN_A_WALK: usize = 50;
/// After this many walks in a row that go nowhere, the run assumes that no state is left.
const MOST_IDLE_WALKS: usize = 20;

#[derive(Default)]
pub struct WanderRun {
    /// Tells this run from others of its kind.
    variety: u64,
    /// How often each move has been tried in each place, and each verb anywhere.
    tries: FxHashMap<(Value, Option<ObjectId>), u32>,
    verb_tries: FxHashMap<Value, u32>,
    /// The verbs that have taken the player somewhere.
    travelling_verbs: FxHashSet<Value>,
    /// Each state that a walk has been in, after how many moves from the start.
    visited: Vec<(usize, StateId)>,
    arrivals: Arrivals,
    end: RunEnd,
}

impl WanderRun {
    pub fn new(variety: u64) -> Self {
        Self {
            variety,
            ..Self::default()
        }
    }

    pub fn search(mut self, cache: &mut StateCache, start: StateId, moves: usize) -> RunEnd {
        self.arrivals.begin_at(start);
        self.visited.push((0, start));
        let mut idle_walks = 0;
        while self.visited.len() < moves && self.end.win.is_none() && !cache.is_spent() {
            let visited_before = self.visited.len();
            self.walk(cache);
            idle_walks = if self.visited.len() > visited_before {
                0
            } else {
                idle_walks + 1
            };
            if idle_walks == MOST_IDLE_WALKS {
                self.end.is_dry = true;
                break;
            }
        }
        self.end
    }

    /// Sets out from the earlier of two states drawn by lot, since a late one may be past winning.
    fn walk(&mut self, cache: &mut StateCache) {
        let draw = |lot: u8| {
            let luck = hash((self.variety, cache.probe.effort, lot));
            self.visited[(luck % self.visited.len() as u64) as usize]
        };
        let (first_depth, mut at) = draw(0).min(draw(1));
        for depth in (first_depth + 1..).take(MOST_MOVES_IN_A_WALK) {
            let Some(next) = self.step(cache, at) else {
                return;
            };
            at = next;
            self.visited.push((depth, at));
            cache.probe.setting.coverage.see_depth(depth);
        }
    }

    /// Makes the least tried move that leads somewhere new, and does not lose.
    fn step(&mut self, cache: &mut StateCache, from: StateId) -> Option<StateId> {
        let luck = hash((self.variety, from, cache.probe.tries));
        let place = cache.summaries[from].place;
        cache.within(from, |cache, moves| {
            let mut choices: Vec<_> = moves.iter().enumerate().collect();
            choices.sort_by_cached_key(|&(choice, action)| {
                (self.rank(action, place, luck), hash((luck, choice)))
            });
            for (choice, action) in choices {
                if self.end.win.is_some() || !cache.probe.may_go_on() || cache.is_spent() {
                    break;
                }
                *self.tries.entry((action.clone(), place)).or_default() += 1;
                *self.verb_tries.entry(verb_of(action).clone()).or_default() += 1;
                let Some(edge) = cache.try_move(choice, action) else {
                    continue;
                };
                if let Some(to) = self.arrivals.add(cache, (from, &edge), &mut self.end) {
                    if cache.summaries[to].place != place {
                        self.travelling_verbs.insert(verb_of(action).clone());
                    }
                    return Some(to);
                }
            }
            None
        })
    }

    /// The least comes first. Every other step or so, travel comes before all but a new verb.
    fn rank(&self, action: &Value, place: Option<ObjectId>, luck: u64) -> (u32, u32) {
        let verb = verb_of(action);
        let mut verb_tries = self.verb_tries.get(verb).copied().unwrap_or(0);
        if luck.is_multiple_of(2) && self.travelling_verbs.contains(verb) {
            verb_tries = 1;
        }
        let tries = self.tries.get(&(action.clone(), place));
        (verb_tries, tries.copied().unwrap_or(0))
    }
}
