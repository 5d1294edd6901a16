//! States of the world for a search, each held as the facts in which it differs from the start.
//!
//! The journal since the start names every cell that may differ, so taking a state costs by what
//! has changed. Facts are interned whole and a state is a list of their numbers, so equal states
//! are equal worlds. No hash is trusted.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::captured::Handle;
use super::journal::Change;
use super::object::Object;
use super::{ObjectId, Question, Role, Seat, Symbol, Text, Timer, TimerId, Value, World};
use crate::report::Guest;

/// This slot of the library's is kept only for error reports, and is no part of a state.
pub const PROTOCOL_PASTS: &str = "_protocol_pasts";
/// The birth of every object made during the search, so that it has the same id in equal states.
const REBORN: u32 = u32::MAX;

pub type State = Box<[u32]>;

/// The order is that in which facts must be put back.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum StateFact {
    Made(u32, Rc<(Symbol, Text, u32, Option<Guest>)>),
    Slot(u32, u32, Option<Value>),
    Contents(u32, Box<[u32]>),
    Members(u32, Box<[u32]>),
    Time(u32, u64),
    /// Its `due` is what is left of it. A timer from the start that has no fact has stopped.
    Timer(TimerId, Rc<Timer>),
    Role(Role, Option<ObjectId>),
    Question(Seat, Option<Rc<Question>>),
    Captured(Handle, Value),
    Destroyed(u32),
}

pub struct StateSpace {
    pub(super) facts: IndexSet<StateFact, FxBuildHasher>,
    counts_time: bool,
    ignored_slot: Symbol,
    pub(super) old_objects: u32,
    old_stamp: u64,
    pub(super) old_contents: FxHashMap<u32, Box<[u32]>>,
    old_members: FxHashMap<u32, Box<[u32]>>,
    scratch: Vec<StateFact>,
}

/// Numbers the objects and timers made since the start by age, leaving out the destroyed that
/// nothing mentions.
struct IdRenumbering<'a> {
    space: &'a StateSpace,
    world: &'a World,
    objects: Vec<u32>,
    timers: Vec<TimerId>,
}

fn indexes(objects: Vec<ObjectId>) -> Box<[u32]> {
    objects.into_iter().map(|id| id.index).collect()
}

impl StateSpace {
    /// The world's journal must be empty.
    pub fn new(world: &World, counts_time: bool) -> Self {
        let lists = |list: fn(&World, ObjectId) -> Vec<ObjectId>| {
            world
                .everything()
                .map(|id| (id.index, indexes(list(world, id))))
                .filter(|it| !it.1.is_empty())
                .collect()
        };
        Self {
            facts: IndexSet::default(),
            counts_time,
            ignored_slot: Symbol::library_own(PROTOCOL_PASTS),
            old_objects: world.objects.made,
            old_stamp: world.last_stamp,
            old_contents: lists(World::contents),
            old_members: lists(World::members),
            scratch: Vec::new(),
        }
    }

    /// Nothing if a captured variable has changed to something that is not data, such as another
    /// closure.
    pub fn capture(&mut self, world: &World) -> Option<State> {
        let mut facts = std::mem::take(&mut self.scratch);
        let renaming = IdRenumbering::new(self, world);
        renaming.changed_cells(&mut facts)?;
        renaming.new_objects_and_timers(&mut facts);
        let mut state: State = facts
            .drain(..)
            .map(|fact| self.facts.insert_full(fact).0 as u32)
            .collect();
        self.scratch = facts;
        state.sort_unstable();
        Some(state)
    }

    /// Turns the starting world into `state`, through the journal.
    pub fn enter(&self, world: &mut World, state: &[u32]) {
        let mut facts: smallvec::SmallVec<[_; 16]> = state
            .iter()
            .map(|&fact| &self.facts[fact as usize])
            .collect();
        facts.sort_unstable();
        for id in world.clocks.timers.keys().copied().collect::<Vec<_>>() {
            world.cancel_timer(id);
        }
        // Everything leaves first, or a thing that moved could be taken out again after it was put
        // in.
        for fact in &facts {
            match fact {
                StateFact::Contents(holder, _) => self
                    .old_contents
                    .get(holder)
                    .into_iter()
                    .flatten()
                    .for_each(|&inner| world.write(Change::Place(inner, None))),
                &&StateFact::Members(clock, _) => self
                    .old_members
                    .get(&clock)
                    .into_iter()
                    .flatten()
                    .for_each(|&member| {
                        world.write(Change::Joined {
                            clock,
                            member,
                            joined: None,
                        })
                    }),
                _ => {}
            }
        }
        for fact in facts {
            establish(world, fact.clone());
        }
    }
}

fn establish(world: &mut World, fact: StateFact) {
    let change = match fact {
        StateFact::Made(index, made) => {
            let (class, name, ordinal, guest) = Rc::unwrap_or_clone(made);
            let slots = Rc::default();
            return world.add(Object {
                index,
                name,
                class,
                birth: REBORN,
                ordinal,
                alive: true,
                guest,
                placement: None,
                slots,
            });
        }
        StateFact::Contents(holder, contents) => {
            for inner in contents {
                world.place_last(inner, holder);
            }
            return;
        }
        StateFact::Members(clock, members) => {
            for member in members {
                world.join_last(clock, member);
            }
            return;
        }
        StateFact::Slot(object, slot, value) => Change::Slot(object, slot, value),
        StateFact::Time(clock, time) => Change::Time(clock, time),
        StateFact::Timer(id, timer) => Change::Timer(
            id,
            Some(Box::new(Timer {
                due: world.now().saturating_add(timer.due),
                ..Timer::clone(&timer)
            })),
        ),
        StateFact::Role(role, object) => Change::Role(role, object),
        StateFact::Question(seat, question) => Change::Question(seat, question),
        StateFact::Captured(variable, value) => {
            let contents = variable.0.contents_for(&value);
            Change::Captured(Box::new((variable, contents)))
        }
        StateFact::Destroyed(object) => Change::Alive(object, false),
    };
    world.write(change);
}

impl<'a> IdRenumbering<'a> {
    fn new(space: &'a StateSpace, world: &'a World) -> Self {
        let mut objects: Vec<_> = (space.old_objects..world.objects.made).collect();
        objects.retain(|&index| {
            world.objects[index].alive || is_mentioned(space, world, world.objects.id(index))
        });
        let timers = world
            .clocks
            .timers
            .range(TimerId(space.old_stamp + 1)..)
            .map(|(&id, _)| id)
            .collect();
        Self {
            space,
            world,
            objects,
            timers,
        }
    }

    fn index(&self, index: u32) -> u32 {
        if index < self.space.old_objects {
            index
        } else {
            self.space.old_objects + self.objects.partition_point(|&it| it < index) as u32
        }
    }

    fn object(&self, id: ObjectId) -> ObjectId {
        if id.index < self.space.old_objects {
            id
        } else {
            ObjectId {
                index: self.index(id.index),
                birth: REBORN,
            }
        }
    }

    fn timer(&self, id: TimerId) -> TimerId {
        let renumbered = self
            .timers
            .binary_search(&id)
            .map(|at| TimerId(self.space.old_stamp + 1 + at as u64));
        renumbered.unwrap_or(if self.world.clocks.timers.contains_key(&id) {
            id
        } else {
            TimerId::STOPPED
        })
    }

    fn value(&self, value: &Value) -> Value {
        value.replacing(&mut |it| match *it {
            Value::Object(id) if id.index >= self.space.old_objects => Some(
                self.world
                    .objects
                    .get(id)
                    .map_or(Value::Nothing, |_| Value::Object(self.object(id))),
            ),
            Value::Timer(id) => Some(Value::Timer(self.timer(id))),
            _ => None,
        })
    }

    fn question(&self, question: &Question) -> Rc<Question> {
        Rc::new(Question {
            asker: question.asker.map(|it| self.object(it)),
            target: self.object(question.target),
            args: question.args.iter().map(|arg| self.value(arg)).collect(),
            ..question.clone()
        })
    }

    fn counts(&self, object: u32, slot: u32) -> bool {
        self.world
            .layouts
            .slot_at(self.world.objects[object].class, slot)
            != Some(self.space.ignored_slot)
    }

    fn changed_cells(&self, facts: &mut Vec<StateFact>) -> Option<()> {
        let world = self.world;
        let space = self.space;
        let mut holders = Vec::new();
        let mut clocks = Vec::new();
        for original in world.journal.originals() {
            let is_gone = |index: &u32| !world.objects[*index].alive;
            facts.extend(match original {
                Change::Slot(object, slot, old)
                    if *object < space.old_objects && !is_gone(object) =>
                {
                    let now = &world.objects[*object].slots[*slot as usize];
                    (now != old && self.counts(*object, *slot)).then(|| {
                        StateFact::Slot(*object, *slot, now.as_ref().map(|value| self.value(value)))
                    })
                }
                Change::Alive(object, _) if *object < space.old_objects => {
                    Some(StateFact::Destroyed(*object))
                }
                Change::Place(object, old) => {
                    holders.extend(
                        [*old, world.objects[*object].placement]
                            .into_iter()
                            .flatten()
                            .map(|it| it.holder),
                    );
                    None
                }
                Change::Joined { clock, .. } => {
                    clocks.push(*clock);
                    None
                }
                Change::Time(clock, _) if space.counts_time && !is_gone(clock) => Some(
                    StateFact::Time(self.index(*clock), world.time(world.objects.id(*clock))),
                ),

                Change::Role(role, old) => (world.role(*role) != *old)
                    .then(|| StateFact::Role(*role, world.role(*role).map(|it| self.object(it)))),
                Change::Question(seat, old) => {
                    let now = world.questions.get(seat);
                    (now != old.as_ref())
                        .then(|| StateFact::Question(*seat, now.map(|it| self.question(it))))
                }
                Change::Captured(change) if !change.0.0.holds(&change.1) => Some(
                    StateFact::Captured(change.0.clone(), self.value(&change.0.0.data()?)),
                ),
                _ => None,
            });
        }
        self.changed_lists(
            holders,
            World::contents,
            &space.old_contents,
            StateFact::Contents,
            facts,
        );
        self.changed_lists(
            clocks,
            World::members,
            &space.old_members,
            StateFact::Members,
            facts,
        );
        Some(())
    }

    fn changed_lists(
        &self,
        mut owners: Vec<u32>,
        list: fn(&World, ObjectId) -> Vec<ObjectId>,
        old: &FxHashMap<u32, Box<[u32]>>,
        fact: fn(u32, Box<[u32]>) -> StateFact,
        facts: &mut Vec<StateFact>,
    ) {
        owners.sort_unstable();
        owners.dedup();
        for owner in owners {
            let now: Box<[u32]> = list(self.world, self.world.objects.id(owner))
                .into_iter()
                .map(|id| self.index(id.index))
                .collect();
            if *now != *old.get(&owner).map_or(&[][..], |old| old) {
                facts.push(fact(self.index(owner), now));
            }
        }
    }

    fn new_objects_and_timers(&self, facts: &mut Vec<StateFact>) {
        for &index in &self.objects {
            let object = &self.world.objects[index];
            let index = self.index(index);
            facts.push(StateFact::Made(
                index,
                Rc::new((
                    object.class,
                    object.name.clone(),
                    object.ordinal,
                    object.guest,
                )),
            ));
            let slots = (0..)
                .zip(&*object.slots)
                .filter(|(slot, _)| self.counts(object.index, *slot))
                .filter_map(|(slot, value)| {
                    Some(StateFact::Slot(
                        index,
                        slot,
                        Some(self.value(value.as_ref()?)),
                    ))
                });
            if object.alive {
                facts.extend(slots)
            } else {
                facts.push(StateFact::Destroyed(index))
            }
        }
        facts.extend(self.world.timers().map(|(id, timer)| {
            let maker = timer.maker.map(|it| self.object(it));
            let target = self.object(timer.target);
            let args = timer.args.iter().map(|arg| self.value(arg)).collect();
            StateFact::Timer(
                self.timer(id),
                Rc::new(Timer {
                    due: timer.due.saturating_sub(self.world.now()),
                    maker,
                    target,
                    args,
                    ..*timer
                }),
            )
        }));
    }
}

/// Only a slot or a captured variable written since the start, a timer or a question can mention an object
/// made since.
fn is_mentioned(space: &StateSpace, world: &World, id: ObjectId) -> bool {
    let mentions = |value: &Value| value.any(&mut |it| *it == Value::Object(id));
    let written = world.journal.originals().filter_map(|change| {
        if let Change::Slot(object, ..) = change {
            Some(*object)
        } else {
            None
        }
    });
    let suspects = written
        .chain(space.old_objects..world.objects.made)
        .map(|index| &world.objects[index]);
    let is_captured = |change: &Change| matches!(change, Change::Captured(change) if change.0.0.data().is_some_and(|value| mentions(&value)));
    suspects
        .filter(|object| object.alive)
        .any(|object| object.slots.iter().flatten().any(mentions))
        || world.journal.originals().any(is_captured)
        || world
            .all_questions()
            .any(|it| it.target == id || it.asker == Some(id) || it.args.iter().any(mentions))
        || world
            .timers()
            .any(|(_, timer)| timer.maker == Some(id) || timer.args.iter().any(mentions))
}
