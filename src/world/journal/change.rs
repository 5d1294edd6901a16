//! Every kind of change to a world, and how each is applied.

use std::mem::replace;
use std::num::NonZeroU64;
use std::rc::Rc;

use crate::world::captured::{Contents, Handle, Moment};
use crate::world::class::Class;
use crate::world::containment::Placement;
use crate::world::object::Object;
use crate::world::{
    ObjectId, Question, Role, Seat, Stream, Symbol, Text, Timer, TimerId, Value, World,
};

pub(in crate::world) enum Change {
    Push(Box<Object>),
    /// Takes away the youngest object, which has this number.
    Pop(u32),
    MadeCount(u32),
    /// Drops the entries of these destroyed objects, or puts them back.
    Forget(Box<[u32]>),
    Remember(Box<[Object]>),
    Alive(u32, bool),
    Name(u32, Text),
    Slot(u32, u32, Option<Value>),
    Place(u32, Option<Placement>),
    Joined {
        clock: u32,
        member: u32,
        joined: Option<NonZeroU64>,
    },
    Time(u32, u64),
    Timer(TimerId, Option<Box<Timer>>),
    Role(Role, Option<ObjectId>),
    Seed(u64),
    Throws(Stream, u64),
    ForcedDice(Rc<Vec<i64>>),
    Seated(ObjectId, bool),
    Question(Seat, Option<Rc<Question>>),
    /// With its place in the order of declaration.
    Class(Symbol, Option<(u32, Rc<Class>)>),
    Captured(Box<(Handle, Contents)>),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum CellKey {
    MadeCount,
    Slot(u32, u32),
    Place(u32),
    Joined(u32, u32),
    Time(u32),
    Timer(TimerId),
    Role(Role),
    Seed,
    Throws(Stream),
    ForcedDice,
    Seated(ObjectId),
    Question(Seat),
    Captured(Moment),
}

impl Change {
    pub(super) fn is_throw(&self) -> bool {
        matches!(self, Self::Throws(..) | Self::ForcedDice(_))
    }

    /// Whether it is to a variable that was captured after `moment`, and so was not there to change
    /// before.
    pub(super) fn is_to_variable_since(&self, moment: Moment) -> bool {
        matches!(self, Self::Captured(change) if change.0.born() > moment)
    }

    /// Making, renaming, destroying and declaring are rare for any one object or class, so they
    /// name no cell to be thinned.
    pub(super) fn cell(&self) -> Option<CellKey> {
        Some(match self {
            Self::Push(_) | Self::Pop(_) | Self::Alive(..) | Self::Name(..) | Self::Class(..) => {
                return None;
            }
            Self::Forget(_) | Self::Remember(_) => return None,
            Self::MadeCount(_) => CellKey::MadeCount,
            Self::Slot(object, slot, _) => CellKey::Slot(*object, *slot),
            Self::Place(object, _) => CellKey::Place(*object),
            Self::Joined { clock, member, .. } => CellKey::Joined(*clock, *member),
            Self::Time(clock, _) => CellKey::Time(*clock),
            Self::Timer(id, _) => CellKey::Timer(*id),
            Self::Role(role, _) => CellKey::Role(*role),
            Self::Seed(_) => CellKey::Seed,
            Self::Throws(stream, _) => CellKey::Throws(*stream),
            Self::ForcedDice(_) => CellKey::ForcedDice,
            Self::Seated(person, _) => CellKey::Seated(*person),
            Self::Question(seat, _) => CellKey::Question(*seat),
            Self::Captured(change) => CellKey::Captured(change.0.born()),
        })
    }

    /// Whether it is to a cell of an object for whose number `is_meant` holds.
    pub(super) fn is_about(&self, is_meant: impl Fn(u32) -> bool) -> bool {
        match *self {
            Self::Pop(object)
            | Self::Alive(object, _)
            | Self::Name(object, _)
            | Self::Slot(object, ..)
            | Self::Place(object, _)
            | Self::Time(object, _) => is_meant(object),
            Self::Joined { clock, member, .. } => is_meant(clock) || is_meant(member),
            _ => false,
        }
    }
}

impl World {
    pub(super) fn swap(&mut self, change: Change) -> Change {
        match change {
            Change::Push(object) => {
                let index = object.index;
                self.objects.push(*object);
                Change::Pop(index)
            }
            Change::Pop(index) => self
                .objects
                .pop()
                .map_or(Change::Pop(index), |object| Change::Push(Box::new(object))),
            Change::MadeCount(count) => Change::MadeCount(replace(&mut self.objects.made, count)),
            Change::Forget(indexes) => Change::Remember(self.objects.take_out(&indexes).into()),
            Change::Remember(objects) => {
                let indexes = objects.iter().map(|object| object.index).collect();
                self.objects.put_back(objects.into());
                Change::Forget(indexes)
            }
            Change::Alive(index, alive) => {
                self.objects.set_listed(index, alive);
                Change::Alive(index, replace(&mut self.objects[index].alive, alive))
            }
            Change::Name(index, name) => {
                self.objects.set_listed(index, false);
                let old = replace(&mut self.objects[index].name, name);
                self.objects.set_listed(index, self.objects[index].alive);
                Change::Name(index, old)
            }
            Change::Slot(object, slot, value) => {
                Change::Slot(object, slot, replace(self.slot_cell(object, slot), value))
            }
            Change::Place(index, new) => {
                let old = replace(&mut self.objects[index].placement, new);
                let key = |at: Placement| (at.holder, self.objects[index].class, at.arrival.get());
                if let Some(old) = old {
                    self.contents.remove(&key(old));
                }
                if let Some(new) = new {
                    self.contents.insert(key(new), index);
                }
                Change::Place(index, old)
            }
            Change::Joined {
                clock,
                member,
                joined,
            } => {
                self.clocks.known_memberships.take();
                let entry = (clock, self.objects[member].class, member);
                if joined.is_some() {
                    self.clocks.by_class.insert(entry);
                } else {
                    self.clocks.by_class.remove(&entry);
                }
                Change::Joined {
                    clock,
                    member,
                    joined: set(&mut self.clocks.joined, (member, clock), joined),
                }
            }
            Change::Time(clock, time) => Change::Time(
                clock,
                set(&mut self.clocks.times, clock, (time > 0).then_some(time)).unwrap_or(0),
            ),
            Change::Timer(id, new) => Change::Timer(
                id,
                self.swap_timer(id, new.map(|timer| *timer)).map(Box::new),
            ),

            Change::Role(role, object) => Change::Role(role, set(&mut self.roles, role, object)),
            Change::Seed(seed) => Change::Seed(replace(&mut self.dice.position.seed, seed)),
            Change::Throws(stream, count) => {
                Change::Throws(stream, replace(self.dice.throws_mut(stream), count))
            }
            Change::ForcedDice(faces) => Change::ForcedDice(replace(&mut self.dice.forced, faces)),
            Change::Seated(person, true) => Change::Seated(person, !self.seated.insert(person)),
            Change::Seated(person, false) => Change::Seated(person, self.seated.remove(&person)),
            Change::Question(seat, question) => {
                Change::Question(seat, set(&mut self.questions, seat, question))
            }
            Change::Class(name, class) => Change::Class(name, self.swap_class(name, class)),
            Change::Captured(change) => {
                let (variable, contents) = *change;
                // The journal's copy is gone, so the next change needs another.
                variable.0.record().copied.set(0);
                let old = variable.0.swap(contents);
                Change::Captured(Box::new((variable, old)))
            }
        }
    }

    fn swap_class(
        &mut self,
        name: Symbol,
        new: Option<(u32, Rc<Class>)>,
    ) -> Option<(u32, Rc<Class>)> {
        match (new, self.classes.get_full_mut(&name)) {
            (Some((_, new)), Some((at, _, old))) => Some((at as u32, replace(old, new))),
            (Some((at, new)), None) => self
                .classes
                .shift_insert(at as usize, name, new)
                .map(|old| (at, old)),
            (None, _) => self
                .classes
                .shift_remove_full(&name)
                .map(|(at, _, old)| (at as u32, old)),
        }
    }

    fn swap_timer(&mut self, id: TimerId, new: Option<Timer>) -> Option<Timer> {
        let clocks = &mut self.clocks;
        let old = clocks.timers.remove(&id);
        if let Some(old) = &old {
            clocks.by_due.remove(&(old.due, id));
            clocks.by_target.remove(&(old.target.index, id));
        }
        if let Some(new) = new {
            clocks.by_due.insert((new.due, id));
            clocks.by_target.insert((new.target.index, id));
            clocks.timers.insert(id, new);
        }
        old
    }

    pub(super) fn already_holds(&self, change: &Change) -> bool {
        match change {
            Change::Slot(object, slot, value) => self
                .objects
                .at(*object)
                .is_some_and(|it| it.slots[*slot as usize] == *value),
            Change::Place(object, placement) => self
                .objects
                .at(*object)
                .is_some_and(|it| it.placement == *placement),
            Change::Joined {
                clock,
                member,
                joined,
            } => self.clocks.joined.get(&(*member, *clock)) == joined.as_ref(),
            Change::Timer(id, timer) => self.clocks.timers.get(id) == timer.as_deref(),
            Change::Role(role, object) => self.roles.get(role) == object.as_ref(),
            Change::Seed(seed) => self.seed() == *seed,
            Change::Throws(stream, count) => self.dice.throws(*stream) == *count,
            Change::ForcedDice(faces) => self.dice.forced == *faces,
            Change::Seated(person, is_seated) => self.seated.contains(person) == *is_seated,
            Change::Question(seat, question) => self.questions.get(seat) == question.as_ref(),
            Change::Captured(change) => change.0.0.holds(&change.1),
            Change::Class(..) => false,
            Change::Push(_)
            | Change::Pop(_)
            | Change::Alive(..)
            | Change::Name(..)
            | Change::Time(..) => false,
            Change::MadeCount(_) | Change::Forget(_) | Change::Remember(_) => false,
        }
    }
}

fn set<K: Ord, V>(
    map: &mut std::collections::BTreeMap<K, V>,
    key: K,
    value: Option<V>,
) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}
