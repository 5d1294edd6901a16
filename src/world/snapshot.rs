//! The whole world as plain records. Two equal worlds give equal records, whatever their pasts.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::dice::DicePosition;
use super::journal::Change;
use super::{ObjectId, Question, Role, Symbol, Timer, TimerId, Value, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectRecord {
    id: ObjectId,
    name: String,
    class: Symbol,
    #[serde(default)]
    ordinal: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    destroyed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "by_name")]
    slots: Vec<(Symbol, Value)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    contents: Vec<ObjectId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<Box<ClockRecord>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockRecord {
    time: u64,
    /// Oldest first.
    members: Vec<ObjectId>,
}

/// All of a world but its objects.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circumstances {
    dice: DicePosition,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forced_dice: Vec<i64>,
    timers: Vec<Timer>,
    roles: BTreeMap<Role, ObjectId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    question: Option<Question>,
}

/// A list of pairs is a fraction of a map's size, which counts with a million objects.
mod by_name {
    use super::{Deserialize, FxBuildHasher, IndexMap, Symbol, Value};

    pub fn serialize<S: serde::Serializer>(slots: &[(Symbol, Value)], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(slots.iter().map(|(slot, value)| (slot, value)))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<(Symbol, Value)>, D::Error> {
        let slots = IndexMap::<Symbol, Value, FxBuildHasher>::deserialize(deserializer)?;
        let mut pairs = Vec::with_capacity(slots.len());
        pairs.extend(slots);
        Ok(pairs)
    }
}

pub struct Snapshot<'a> {
    world: &'a World,
    timers: Vec<TimerId>,
}

impl Snapshot<'_> {
    /// A value with its timers numbered from 1, and without objects whose making was rolled back.
    pub fn portable(&self, value: &Value) -> Value {
        value.replacing(&mut |it| match it {
            Value::Timer(id) => {
                Some(Value::Timer(self.timers.binary_search(id).map_or(TimerId::STOPPED, |at| TimerId(at as u64 + 1))))
            }
            Value::Object(id) if self.world.objects.get(*id).is_none() => Some(Value::Nothing),
            _ => None,
        })
    }

    pub fn circumstances(&self) -> Circumstances {
        let timers = self.world.timers().map(|(_, timer)| Timer {
            args: timer.args.iter().map(|arg| self.portable(arg)).collect(),
            ..timer.clone()
        });
        Circumstances {
            dice: self.world.dice.position,
            forced_dice: self.world.dice.forced.to_vec(),
            timers: timers.collect(),
            roles: self.world.roles.clone(),
            question: self.world.question().map(|question| Question {
                args: question.args.iter().map(|arg| self.portable(arg)).collect(),
                ..Question::clone(question)
            }),
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectRecord> {
        let world = self.world;
        world.ever_made().zip(&world.objects.all).map(move |(id, object)| {
            let mut slots = world.slots(id);
            slots.iter_mut().for_each(|(_, value)| *value = self.portable(value));
            slots.sort_by_key(|(slot, _)| slot.as_str());
            let (time, members) = (world.time(id), world.members(id));
            ObjectRecord {
                id,
                name: object.name.to_string(),
                class: object.class,
                ordinal: object.ordinal,
                destroyed: !object.alive,
                slots,
                contents: world.contents(id),
                clock: (time > 0 || !members.is_empty()).then(|| Box::new(ClockRecord { time, members })),
                marks: world.marks_of(id).map(|(key, value)| (key.to_string(), value.clone())).collect(),
            }
        })
    }
}

impl World {
    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { world: self, timers: self.timers().map(|(id, _)| id).collect() }
    }

    /// Builds a world that has no classes yet. An error says what is wrong with the records.
    pub fn restore(circumstances: Circumstances, records: Vec<ObjectRecord>) -> Result<Self, String> {
        let mut world = Self::new(0);
        let count = records.len();
        let mut relations = Vec::new();
        for (position, record) in records.into_iter().enumerate() {
            if record.id.index as usize != position {
                return Err(format!(
                    "object {position} is missing: the next one, `{}`, has the id {}",
                    record.name, record.id.index
                ));
            }
            record.slots.iter().try_for_each(|(_, value)| check_references(value, count))?;
            let positions: Vec<_> =
                record.slots.iter().map(|(slot, _)| world.layouts.index(record.class, *slot) as usize).collect();
            let mut slots = vec![None; world.layouts.width(record.class)];
            positions.into_iter().zip(record.slots).for_each(|(at, (_, value))| slots[at] = Some(value));
            let alike = world
                .objects
                .all
                .last()
                .map(|previous| &previous.slots)
                .filter(|previous| ***previous == *slots)
                .cloned();
            let id = world.add(record.class, record.name.into(), record.ordinal, alike.unwrap_or_else(|| slots.into()));
            record.marks.into_iter().for_each(|(key, value)| world.set_mark(id, key.into(), Some(value)));
            if record.destroyed {
                world.write(Change::Alive(id.index, false));
            }
            if record.clock.is_some() || !record.contents.is_empty() {
                relations.push((id, record.contents, record.clock));
            }
            world.settle();
        }
        world.start_timers(circumstances.timers, count)?;
        for (id, contents, clock) in relations {
            world.relate(id, &contents, clock.map(|clock| *clock), count)?;
        }
        for (role, object) in circumstances.roles {
            check_references(&Value::Object(object), count)?;
            world.set_role(role, Some(object));
        }
        if let Some(question) = &circumstances.question {
            let objects = question.asker.into_iter().chain([question.target]).map(Value::Object);
            objects.chain(question.args.clone()).try_for_each(|it| check_references(&it, count))?;
        }
        world.set_question(circumstances.question);
        world.set_dice(circumstances.dice);
        world.force_dice(circumstances.forced_dice);
        world.settle();
        Ok(world)
    }

    /// These come before anything else takes a stamp, so that they get the ids that the snapshot gave them.
    fn start_timers(&mut self, timers: Vec<Timer>, count: usize) -> Result<(), String> {
        for timer in timers {
            timer
                .maker
                .into_iter()
                .chain([timer.target])
                .map(Value::Object)
                .chain(timer.args.clone())
                .try_for_each(|it| check_references(&it, count))?;
            if timer.period == Some(0) {
                return Err("a timer repeats every 0 ticks".into());
            }
            self.start_timer(timer).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn relate(
        &mut self,
        id: ObjectId,
        contents: &[ObjectId],
        clock: Option<ClockRecord>,
        count: usize,
    ) -> Result<(), String> {
        let ClockRecord { time, members } = clock.unwrap_or(ClockRecord { time: 0, members: Vec::new() });
        contents.iter().chain(&members).try_for_each(|&it| check_references(&Value::Object(it), count))?;
        self.write(Change::Time(id.index, time));
        for &inner in contents {
            if !matches!(self.location(inner), Ok(None) | Err(_)) {
                return Err(format!("`{}` is in two places", self.name(inner)));
            }
            self.put(inner, Some(id)).map_err(|error| error.to_string())?;
            self.settle();
        }
        members.into_iter().try_for_each(|member| {
            self.join_clock(id, member).map(|()| drop(self.settle())).map_err(|error| error.to_string())
        })
    }

    /// The (class, slot) pairs that objects have values for, but that their class does not declare.
    pub fn undeclared_slots(&self) -> Vec<(Symbol, Symbol)> {
        let mut found = Vec::new();
        for class in self.classes.values() {
            let Some(object) = self.objects.of_class(class.name).next().map(|index| &self.objects.all[index as usize])
            else {
                continue;
            };
            let stored = (0..)
                .zip(&*object.slots)
                .filter(|(_, value)| value.is_some())
                .filter_map(|(index, _)| self.layouts.slot_at(class.name, index));
            found.extend(stored.filter(|slot| !class.slots.contains_key(slot)).map(|slot| (class.name, slot)));
        }
        found
    }

    /// The classes that have living instances but no declaration.
    pub fn undeclared_classes(&self) -> Vec<Symbol> {
        let living = self.objects.all.iter().filter(|object| object.alive && !self.classes.contains_key(&object.class));
        living.map(|object| object.class).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

/// Whether every object that a value mentions is among the first `count`.
pub fn check_references(value: &Value, count: usize) -> Result<(), String> {
    let mut outcome = Ok(());
    value.any(&mut |it| {
        if let Value::Object(id) = it
            && id.index as usize >= count
        {
            outcome = Err(format!("it mentions object {}, but holds only {count} objects", id.index));
        }
        outcome.is_err()
    });
    outcome
}
