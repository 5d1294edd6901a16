//! The whole world as plain records. Two equal worlds give equal records, whatever their pasts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::dice::DicePosition;
use super::journal::Change;
use super::object::Object;
use super::{
    Behaviour, Mentions, ObjectId, Question, Role, Seat, Stream, Symbol, Text, Timer, TimerId,
    Value, World,
};
use crate::report::Guest;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectRecord {
    pub(super) id: ObjectId,
    name: String,
    class: Symbol,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guest: Option<Guest>,
    #[serde(default)]
    ordinal: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    destroyed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "by_name")]
    pub(super) slots: Vec<(Symbol, Value)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) contents: Vec<ObjectId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<Box<ClockRecord>>,
    /// Only formats 1 and 2 have these: facts that were kept beside the slots.
    #[serde(default, skip_serializing)]
    marks: BTreeMap<String, Value>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClockRecord {
    pub time: u64,
    /// Oldest first.
    pub members: Vec<ObjectId>,
}

/// All of a world but its objects.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldRecord {
    /// How many objects have been made. Before format 3, the list of objects had them all.
    #[serde(default)]
    pub(super) made: u32,
    pub(super) dice: DicePosition,
    /// How many throws each guest's dice have made.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) guests_dice: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) forced_dice: Vec<i64>,
    pub(super) timers: Vec<Timer>,
    pub(super) roles: BTreeMap<Role, ObjectId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) question: Option<Question>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) seats: Vec<SeatRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatRecord {
    player: ObjectId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    question: Option<Question>,
}

/// A list of pairs is a fraction of a map's size, which counts with a million objects.
mod by_name {
    use serde::de::{MapAccess, Visitor};
    use smallvec::SmallVec;

    use super::{Symbol, Value};

    pub fn serialize<S: serde::Serializer>(
        slots: &[(Symbol, Value)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(slots.iter().map(|(slot, value)| (slot, value)))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(Symbol, Value)>, D::Error> {
        deserializer.deserialize_map(PairsReader)
    }

    struct PairsReader;

    impl<'de> Visitor<'de> for PairsReader {
        type Value = Vec<(Symbol, Value)>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            // Gathering them on the stack lets the list be allocated once, at its final size.
            let mut pairs = SmallVec::<[_; 16]>::new();
            while let Some(pair) = map.next_entry()? {
                pairs.push(pair);
            }
            Ok(pairs.into_vec())
        }
    }
}

impl ObjectRecord {
    pub fn take_marks(&mut self) -> Vec<(ObjectId, Text, Value)> {
        let marks = std::mem::take(&mut self.marks).into_iter();
        marks
            .map(|(key, value)| (self.id, key.into(), value))
            .collect()
    }
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.slots
            .iter_mut()
            .map(|(_, value)| value)
            .chain(self.marks.values_mut())
    }
}

impl WorldRecord {
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let timer_args = self.timers.iter_mut().flat_map(|timer| &mut timer.args);
        let questions = self
            .seats
            .iter_mut()
            .flat_map(|seat| &mut seat.question)
            .chain(&mut self.question);
        timer_args.chain(questions.flat_map(|question| &mut question.args))
    }
}

pub struct Snapshot<'a> {
    pub(super) world: &'a World,
    /// Those that are running, by which it numbers them. With none, each keeps its id.
    timers: Option<Vec<TimerId>>,
    /// Respells the path by which a stored function knows its file.
    respell_path: &'a dyn Fn(&Text) -> Text,
    mentions: RefCell<Mentions>,
}

impl Value {
    /// A copy in which each stored function knows its file by another path.
    pub fn with_paths(&self, respell: &dyn Fn(&Text) -> Text) -> Self {
        self.replacing(&mut |it| {
            let Self::Behaviour(function) = it else {
                return None;
            };
            let owner = match &function.owner {
                Self::Text(path) => Self::Text(respell(path)),
                object => object.clone(),
            };
            let curried = function
                .curried
                .iter()
                .map(|arg| arg.with_paths(respell))
                .collect();
            Some(Self::Behaviour(Rc::new(Behaviour {
                owner,
                name: function.name.clone(),
                curried,
            })))
        })
    }
}

impl Snapshot<'_> {
    /// A value with its timers numbered from 1, and without objects whose making was rolled back.
    /// The destroyed objects in it are noted, for `objects` to include.
    pub fn portable(&self, value: &Value) -> Value {
        self.mentions.borrow_mut().add_all_in(self.world, value);
        let value = value.replacing(&mut |it| match it {
            Value::Timer(id) => Some(Value::Timer(
                self.timers
                    .as_ref()?
                    .binary_search(id)
                    .map_or(TimerId::STOPPED, |at| TimerId(at as u64 + 1)),
            )),
            Value::Object(id) if self.world.objects.get(*id).is_none() => Some(Value::Nothing),
            _ => None,
        });
        value.with_paths(self.respell_path)
    }

    /// Notes an object that `objects` must include, even if it is destroyed.
    pub fn mention(&self, object: ObjectId) {
        self.mentions.borrow_mut().add(self.world, object);
    }

    pub fn into_mentions(self) -> Mentions {
        self.mentions.into_inner()
    }

    pub(super) fn portable_timer(&self, timer: &Timer) -> Timer {
        Timer {
            args: timer.args.iter().map(|arg| self.portable(arg)).collect(),
            ..timer.clone()
        }
    }

    pub(super) fn question_at(&self, seat: Seat) -> Option<Question> {
        let question = self.world.question_at(seat)?;
        let args = question.args.iter().map(|arg| self.portable(arg)).collect();
        Some(Question {
            args,
            ..Question::clone(question)
        })
    }

    pub(super) fn seats(&self) -> Vec<SeatRecord> {
        let seat = |player| SeatRecord {
            player,
            question: self.question_at(Seat::Of(player)),
        };
        self.world.seated_players().map(seat).collect()
    }

    pub fn circumstances(&self) -> WorldRecord {
        let timers = self.world.timers().map(|(_, it)| self.portable_timer(it));
        WorldRecord {
            made: self.world.objects.made,
            dice: self.world.dice.position,
            guests_dice: self.world.dice.throws_by_guests_name(),
            forced_dice: self.world.dice.forced.to_vec(),
            timers: timers.collect(),
            roles: self.world.roles.clone(),
            question: self.question_at(Seat::Main),
            seats: self.seats(),
        }
    }

    /// The living objects, and the destroyed ones that are mentioned in the world or in what was
    /// made portable.
    pub fn objects(&self) -> impl Iterator<Item = ObjectRecord> {
        let world = self.world;
        world.complete_mentions(&mut self.mentions.borrow_mut());
        let is_wanted =
            |object: &&Object| object.alive || self.mentions.borrow().contains(object.index);
        world
            .objects
            .all()
            .iter()
            .filter(is_wanted)
            .map(move |object| {
                let id = object.id();
                let time = world.time(id);
                let members = world.members(id);
                ObjectRecord {
                    contents: world.contents(id),
                    clock: (time > 0 || !members.is_empty())
                        .then(|| Box::new(ClockRecord { time, members })),
                    ..self.record_alone(object)
                }
            })
    }

    /// Without its relations to other objects.
    pub(super) fn record_alone(&self, object: &Object) -> ObjectRecord {
        let id = object.id();
        let mut slots = [self.world.slots(id), self.world.library_slots(id)].concat();
        for (_, value) in slots.iter_mut() {
            *value = self.portable(value);
        }
        slots.sort_by_cached_key(|(slot, _)| slot.qualified());
        ObjectRecord {
            id,
            name: object.name.to_string(),
            class: object.class,
            guest: object.guest,
            ordinal: object.ordinal,
            destroyed: !object.alive,
            slots,
            contents: Vec::new(),
            clock: None,
            marks: BTreeMap::new(),
        }
    }
}

impl World {
    pub fn snapshot<'a>(&'a self, respell_path: &'a dyn Fn(&Text) -> Text) -> Snapshot<'a> {
        Snapshot {
            timers: Some(self.timers().map(|(id, _)| id).collect()),
            ..self.snapshot_for_patch(respell_path)
        }
    }

    /// One in which each timer keeps its id.
    pub fn snapshot_for_patch<'a>(
        &'a self,
        respell_path: &'a dyn Fn(&Text) -> Text,
    ) -> Snapshot<'a> {
        Snapshot {
            world: self,
            timers: None,
            respell_path,
            mentions: RefCell::default(),
        }
    }

    /// Builds a world that has no classes yet. An error says what is wrong with the records.
    pub fn restore(circumstances: WorldRecord, records: Vec<ObjectRecord>) -> Result<Self, String> {
        let mut world = Self::new(0);
        let mut relations = Vec::new();
        for mut record in records {
            if record.clock.is_some() || !record.contents.is_empty() {
                relations.push((
                    record.id,
                    std::mem::take(&mut record.contents),
                    record.clock.take(),
                ));
            }
            world.restore_object(record, circumstances.made)?;
        }
        world.objects.made = world.objects.made.max(circumstances.made);
        world.objects.births = world.objects.made;
        world.settle();
        let slots = world
            .objects
            .all()
            .iter()
            .flat_map(|object| object.slots.iter().flatten());
        for value in slots {
            world.check_references(value)?;
        }
        world.start_timers(circumstances.timers)?;
        for (id, contents, clock) in relations {
            world.relate(id, &contents, clock.map(|clock| *clock))?;
        }
        for (role, object) in circumstances.roles {
            world.check_references(&Value::Object(object))?;
            world.set_role(role, Some(object));
        }
        world.restore_question(Seat::Main, circumstances.question)?;
        for SeatRecord { player, question } in circumstances.seats {
            world.check_references(&Value::Object(player))?;
            world.seat(player);
            world.restore_question(Seat::Of(player), question)?;
        }
        world.set_dice(circumstances.dice);
        for (name, throws) in circumstances.guests_dice {
            world.write(Change::Throws(Stream::Guest(Guest::called(&name)), throws));
        }
        world.force_dice(circumstances.forced_dice);
        world.settle();
        Ok(world)
    }

    fn restore_question(&mut self, seat: Seat, question: Option<Question>) -> Result<(), String> {
        if let Some(question) = &question {
            let objects = question
                .asker
                .into_iter()
                .chain([question.target])
                .map(Value::Object);
            for it in objects.chain(question.args.clone()) {
                self.check_references(&it)?;
            }
        }
        self.set_question_at(seat, question);
        Ok(())
    }

    /// With `made` at 0, as before format 3, no number may be left out.
    fn restore_object(&mut self, record: ObjectRecord, made: u32) -> Result<(), String> {
        let ObjectRecord {
            id,
            name,
            class,
            guest,
            ordinal,
            ..
        } = record;
        let next = self.objects.made;
        if id.index == u32::MAX || (id.index != next && !(next..made).contains(&id.index)) {
            return Err(format!(
                "object {next} is missing: the next one, `{name}`, has the id {}",
                id.index
            ));
        }
        let positions: Vec<_> = record
            .slots
            .iter()
            .map(|(slot, _)| self.layouts.index(class, *slot))
            .collect();
        let mut slots = vec![None; self.layouts.width(class)];
        for (position, (_, value)) in positions.into_iter().zip(record.slots) {
            slots[position as usize] = Some(value);
        }
        // Neighbours that are alike share their slots, as new objects do.
        let previous = self.objects.all().last().map(|previous| &previous.slots);
        let slots = previous
            .filter(|previous| ***previous == *slots)
            .cloned()
            .unwrap_or_else(|| slots.into());
        let ObjectId { index, birth } = id;
        let alive = !record.destroyed;
        // A world that is being built has no past to journal.
        self.objects.made = index + 1;
        self.objects.push(Object {
            index,
            name: name.into(),
            class,
            birth,
            ordinal,
            alive,
            guest,
            placement: None,
            slots,
        });

        Ok(())
    }

    /// These come before anything else takes a stamp, so that they get the ids that the snapshot
    /// gave them.
    fn start_timers(&mut self, timers: Vec<Timer>) -> Result<(), String> {
        for timer in timers {
            let objects = timer
                .maker
                .into_iter()
                .chain([timer.target])
                .map(Value::Object);
            for it in objects.chain(timer.args.clone()) {
                self.check_references(&it)?;
            }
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
    ) -> Result<(), String> {
        let ClockRecord { time, members } = clock.unwrap_or_default();
        for &it in contents.iter().chain(&members) {
            self.check_references(&Value::Object(it))?;
        }
        self.write(Change::Time(id.index, time));
        for &inner in contents {
            if !matches!(self.location(inner), Ok(None) | Err(_)) {
                return Err(format!("`{}` is in two places", self.name(inner)));
            }
            self.put(inner, Some(id))
                .map_err(|error| error.to_string())?;
            self.journal.discard_entries();
        }
        for member in members {
            self.join_clock(id, member)
                .map_err(|error| error.to_string())?;
            self.journal.discard_entries();
        }
        Ok(())
    }

    /// Whether a restored world has every object that a value mentions.
    pub fn check_references(&self, value: &Value) -> Result<(), String> {
        let mut outcome = Ok(());
        value.any(&mut |it| {
            if let Value::Object(id) = it
                && self.objects.get(*id).is_none()
            {
                outcome = Err(format!(
                    "it mentions object {}, which it does not hold",
                    id.index
                ));
            }
            outcome.is_err()
        });
        outcome
    }

    /// The (class, slot) pairs that objects have values for, but that their class does not declare.
    pub fn undeclared_slots(&self) -> Vec<(Symbol, Symbol)> {
        let mut found = Vec::new();
        for class in self.classes.values() {
            let Some(object) = self
                .objects
                .of_class(class.name)
                .next()
                .map(|index| &self.objects[index])
            else {
                continue;
            };
            let stored = (0..)
                .zip(&*object.slots)
                .filter(|(_, value)| value.is_some())
                .filter_map(|(index, _)| self.layouts.slot_at(class.name, index));
            found.extend(
                stored
                    .filter(|slot| !class.slots.contains_key(slot))
                    .map(|slot| (class.name, slot)),
            );
        }
        found
    }

    /// The classes that have living instances but no declaration.
    pub fn undeclared_classes(&self) -> Vec<Symbol> {
        let living = self
            .objects
            .all()
            .iter()
            .filter(|object| object.alive && !self.classes.contains_key(&object.class));
        living
            .map(|object| object.class)
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }
}
