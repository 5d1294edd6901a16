//! A state as small facts of the form "this has that value", for a search that looks for new ones.
//! They are hashed, and ignore the order of contents, so they can guide a search but never prove
//! anything.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use self::AspectKind::{Bookkeeping, Other};
use super::state_space::{StateFact, StateSpace};
use super::{ObjectId, Symbol, Value, World};

/// Of a longer list or map, only the whole counts.
const MOST_PARTS: usize = 64;

/// Something that has a value in every state, such as where one thing is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Aspect {
    hash: u64,
    pub kind: AspectKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AspectKind {
    Place,
    /// The time, a timer, or a slot in which the library keeps its books.
    Bookkeeping,
    Other,
}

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
        Self::of(AspectKind::Place, index)
    }

    fn of(kind: AspectKind, identity: impl Hash) -> Self {
        Self {
            hash: hash((kind, identity)),
            kind,
        }
    }

    fn being(self, value: impl Hash) -> Atom {
        Atom {
            aspect: self,
            value: hash(value) | 1,
        }
    }
}

fn parts_of(whole: impl Hash + Copy, value: Option<&Value>, atoms: &mut Vec<Atom>) {
    let mut part = |key: u64, item: &Value| atoms.push(Aspect::of(Other, (whole, key)).being(item));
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
        Some(Value::Table(entries)) if entries.len() <= MOST_PARTS => {
            entries.iter().for_each(|(key, it)| part(hash(key), it))
        }
        _ => {}
    }
    atoms.push(Aspect::of(Other, whole).being(value));
}

impl StateSpace {
    /// How `state`, which is the world's own, differs from the start, in order of aspect.
    pub fn atoms(
        &self,
        world: &World,
        state: &[u32],
        matters: impl Fn(Symbol) -> bool,
    ) -> Vec<Atom> {
        let mut atoms = Vec::new();
        let mut departed = Vec::new();
        // Such as a planner's search, which comes and goes.
        let is_machinery = |index| {
            index >= self.old_objects
                && world
                    .objects
                    .at(index)
                    .is_some_and(|it| world.is_inner(it.id()))
        };
        for &number in state {
            match &self.facts[number as usize] {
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
                &StateFact::Slot(object, position, ref value) => {
                    let class = world.objects.at(object).map(|it| it.class);
                    let slot = class.and_then(|class| world.layouts.slot_at(class, position));
                    let identity = ("slot", object, position);
                    match slot {
                        _ if is_machinery(object) => {}
                        Some(slot) if slot.is_library_own() => {
                            let aspect = Aspect::of(Bookkeeping, identity);
                            // A long log is known by its fact's number, which spares hashing it.
                            atoms.push(match value {
                                Some(Value::Vector(_) | Value::Table(_)) => aspect.being(number),
                                _ => aspect.being(value),
                            })
                        }
                        Some(slot) if !matters(slot) => {}
                        _ => parts_of(identity, value.as_ref(), &mut atoms),
                    }
                }
                StateFact::Question(_, question) => {
                    let prompt = question.as_ref().map(|it| &it.prompt);
                    atoms.push(Aspect::of(Other, ("question", prompt)).being(true))
                }
                StateFact::Made(index, _) | StateFact::Destroyed(index) if is_machinery(*index) => {
                }
                StateFact::Captured(variable, value) => {
                    parts_of(("variable", variable), Some(value), &mut atoms)
                }
                StateFact::Made(index, made) => {
                    atoms.push(Aspect::of(Other, ("made", index)).being(&made.1))
                }
                StateFact::Members(clock, members) => {
                    atoms.push(Aspect::of(Other, ("members", clock)).being(members))
                }
                StateFact::Time(clock, time) => {
                    atoms.push(Aspect::of(Bookkeeping, ("time", clock)).being(time))
                }
                StateFact::Timer(_, timer) => atoms.push(
                    Aspect::of(Bookkeeping, (timer.target, timer.message.text())).being(timer.due),
                ),
                StateFact::Role(role, object) => atoms.push(Aspect::of(Other, role).being(object)),
                StateFact::Destroyed(index) => {
                    atoms.push(Aspect::of(Other, ("destroyed", index)).being(true))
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
