//! A state as small facts of the form "this has that value", for a search that looks for new ones.
//! They are hashed, and ignore the order of contents, so they can guide a search but never prove
//! anything.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::state_space::{StateFact, StateSpace};
use super::{ObjectId, Value};

/// Of a longer list or map, only the whole counts.
const MOST_PARTS: usize = 64;

/// Something that has a value in every state, such as where one thing is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Aspect(u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    pub aspect: Aspect,
    /// 0 stands for the value that it had at the start.
    pub value: u64,
}

fn hash(it: impl Hash) -> u64 {
    FxBuildHasher.hash_one(it)
}

impl Aspect {
    pub fn whereabouts(object: ObjectId) -> Self {
        Self::place_of(object.index)
    }

    fn place_of(index: u32) -> Self {
        Self(hash(("place", index)))
    }

    fn being(self, value: impl Hash) -> Atom {
        Atom {
            aspect: self,
            value: hash(value) | 1,
        }
    }
}

fn parts_of(whole: impl Hash + Copy, value: Option<&Value>, atoms: &mut Vec<Atom>) {
    let mut part = |key: u64, item: &Value| atoms.push(Aspect(hash((whole, key))).being(item));
    match value {
        Some(Value::List(items)) if items.len() <= MOST_PARTS => {
            (0..).zip(items.iter()).for_each(|(at, it)| part(at, it))
        }
        Some(Value::Vector(items)) if items.len() <= MOST_PARTS => {
            (0..).zip(items.iter()).for_each(|(at, it)| part(at, it))
        }
        Some(Value::Map(entries)) if entries.len() <= MOST_PARTS => {
            entries.iter().for_each(|(key, it)| part(hash(key), it))
        }
        _ => {}
    }
    atoms.push(Aspect(hash(whole)).being(value));
}

impl StateSpace {
    /// How `state` differs from the start, in order of aspect. `matters` is asked of an object's
    /// number and a slot's.
    pub fn atoms(&self, state: &[u32], matters: impl Fn(u32, u32) -> bool) -> Vec<Atom> {
        let mut atoms = Vec::new();
        let mut departed = Vec::new();
        for fact in state.iter().map(|&fact| &self.facts[fact as usize]) {
            match fact {
                StateFact::Contents(holder, now) => {
                    let before = self.old_contents.get(holder).map_or(&[][..], |it| it);
                    atoms.extend(
                        now.iter()
                            .filter(|it| !before.contains(it))
                            .map(|&it| Aspect::place_of(it).being(holder)),
                    );
                    departed.extend(
                        before
                            .iter()
                            .filter(|it| !now.contains(it))
                            .map(|&it| Aspect::place_of(it).being("nowhere")),
                    );
                }
                &StateFact::Slot(object, slot, ref value) if matters(object, slot) => {
                    parts_of(("slot", object, slot), value.as_ref(), &mut atoms)
                }
                StateFact::Slot(..) => {}

                StateFact::Captured(variable, value) => {
                    parts_of(("variable", variable), Some(value), &mut atoms)
                }
                StateFact::Made(index, made) => {
                    atoms.push(Aspect(hash(("made", index))).being(&made.1))
                }
                StateFact::Members(clock, members) => {
                    atoms.push(Aspect(hash(("members", clock))).being(members))
                }
                StateFact::Time(clock, time) => {
                    atoms.push(Aspect(hash(("time", clock))).being(time))
                }
                StateFact::Timer(_, timer) => {
                    atoms.push(Aspect(hash((timer.target, timer.message.text()))).being(timer.due))
                }
                StateFact::Role(role, object) => atoms.push(Aspect(hash(role)).being(object)),
                StateFact::Destroyed(index) => {
                    atoms.push(Aspect(hash(("destroyed", index))).being(true))
                }
            }
        }
        // The sort is stable, so a thing is nowhere only if it has not arrived somewhere.
        atoms.append(&mut departed);
        atoms.sort_by_key(|atom| atom.aspect);
        atoms.dedup_by_key(|atom| atom.aspect);
        atoms
    }
}
