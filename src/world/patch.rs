//! What some commands wrote, as plain records that bring a snapshot up to date. No script runs to
//! apply one, so it means the same under any library and any limits.
//!
//! A snapshot numbers its timers afresh, and a patch does not. So a patched snapshot goes by the
//! running world's own ids until it is finished.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::dice::DicePosition;
use super::journal::Change;
use super::snapshot::{ClockRecord, SeatRecord};
use super::{
    Delta, ObjectId, ObjectRecord, Question, Role, SlotIndex, Snapshot, Symbol, Timer, TimerId,
    Value, World, WorldRecord,
};

/// Each object is given by its number.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    made: u32,
    /// Without what they hold, or their clocks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    objects: Vec<ObjectRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slots: Vec<(u32, Symbol, Value)>,
    /// Each object with its holder, in order of arrival.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<(u32, Option<u32>)>,
    /// A clock, an object and whether it is a member, in order of joining.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    members: Vec<(u32, u32, bool)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<(u32, u64)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timers: Vec<(u64, Option<Timer>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forgotten: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<DicePatch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<SeatsPatch>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DicePatch {
    position: DicePosition,
    guests: BTreeMap<String, u64>,
    forced: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatsPatch {
    roles: BTreeMap<Role, ObjectId>,
    question: Option<Question>,
    seats: Vec<SeatRecord>,
}

/// The cells that were written.
#[derive(Default)]
struct Written {
    objects: BTreeSet<u32>,
    slots: BTreeSet<(u32, u32)>,
    placements: BTreeSet<u32>,
    memberships: BTreeSet<(u32, u32)>,
    times: BTreeSet<u32>,
    timers: BTreeSet<TimerId>,
    forgotten: Vec<u32>,
    has_dice: bool,
    has_seats: bool,
}

impl Written {
    fn add(&mut self, world: &World, undo: &Change) {
        match *undo {
            Change::Pop(object) | Change::Alive(object, _) | Change::Name(object, _) => {
                self.objects.insert(object);
            }
            // Its instances may have gained or lost slots.
            Change::Class(class, _) => self.objects.extend(world.objects.of_class(class)),
            Change::Slot(object, slot, _) => _ = self.slots.insert((object, slot)),
            Change::Place(object, _) => _ = self.placements.insert(object),
            Change::Joined { clock, member, .. } => _ = self.memberships.insert((clock, member)),
            Change::Time(clock, _) => _ = self.times.insert(clock),
            Change::Timer(timer, _) => _ = self.timers.insert(timer),
            Change::Remember(ref objects) => {
                self.forgotten.extend(objects.iter().map(|it| it.index));
            }
            Change::Seed(_) | Change::Throws(..) | Change::ForcedDice(_) => self.has_dice = true,
            Change::Role(..) | Change::Seated(..) | Change::Question(..) => self.has_seats = true,
            // Only an undo gives the first two. The last is saved with the program.
            Change::Push(_) | Change::Forget(_) | Change::MadeCount(_) | Change::Captured(_) => {}
        }
    }
}

impl Delta {
    /// Whether it changed what a save keeps beside the world: a class, or a closure's variable.
    pub fn touches_program(&self) -> bool {
        let is_programs = |it: &Change| matches!(it, Change::Class(..) | Change::Captured(_));
        self.0.iter().any(is_programs)
    }
}

impl Snapshot<'_> {
    /// What the cells hold now that the `deltas` would set back.
    pub fn patch<'a>(&self, deltas: impl Iterator<Item = &'a Delta>) -> Patch {
        let world = self.world;
        let mut written = Written::default();
        for undo in deltas.flat_map(|delta| &delta.0) {
            written.add(world, undo);
        }
        let objects = written.objects.iter();
        let objects = objects.filter_map(|&index| world.objects.at(index));
        let slots = written.slots.iter();
        let slots = slots.filter(|(object, _)| !written.objects.contains(object));
        let time = |&clock: &u32| (clock, world.clocks.times.get(&clock).copied().unwrap_or(0));
        let timer = |&id: &TimerId| (id.0, world.timer(id).map(|it| self.portable_timer(it)));
        Patch {
            made: world.objects.made,
            objects: objects.map(|it| self.record_alone(it)).collect(),
            slots: slots.filter_map(|&cell| self.slot_write(cell)).collect(),
            moves: moves(world, &written.placements),
            members: memberships(world, &written.memberships),
            times: written.times.iter().map(time).collect(),
            timers: written.timers.iter().map(timer).collect(),
            forgotten: written.forgotten,
            dice: written.has_dice.then(|| DicePatch {
                position: world.dice.position,
                guests: world.dice.throws_by_guests_name(),
                forced: world.dice.forced.to_vec(),
            }),
            seats: written.has_seats.then(|| SeatsPatch {
                roles: world.roles.clone(),
                question: self.question_at(super::Seat::Main),
                seats: self.seats(),
            }),
        }
    }

    fn slot_write(&self, (object, index): (u32, u32)) -> Option<(u32, Symbol, Value)> {
        let class = self.world.objects.at(object).filter(|it| it.alive)?.class;
        let slot = self.world.layouts.slot_at(class, index)?;
        let value = self.world.stored_at(object, SlotIndex(index));
        Some((object, slot, self.portable(value)))
    }
}

fn moves(world: &World, objects: &BTreeSet<u32>) -> Vec<(u32, Option<u32>)> {
    let placement = |object| world.objects.at(object)?.placement;
    let mut objects = Vec::from_iter(objects.iter().copied());
    objects.sort_by_key(|&object| placement(object).map(|it| it.arrival));
    let with_holder = |object| (object, placement(object).map(|it| it.holder));
    objects.into_iter().map(with_holder).collect()
}

fn memberships(world: &World, pairs: &BTreeSet<(u32, u32)>) -> Vec<(u32, u32, bool)> {
    let joined = |&(clock, member): &(u32, u32)| world.clocks.joined.get(&(member, clock));
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by_key(|pair| joined(pair));
    let with_state = |pair: &(u32, u32)| (pair.0, pair.1, joined(pair).is_some());
    pairs.into_iter().map(with_state).collect()
}

/// The ids that a world's timers had, in the order that its snapshot lists them.
#[derive(Default, Serialize, Deserialize)]
pub struct TimerIds(Vec<u64>);

impl World {
    pub fn timer_ids(&self) -> TimerIds {
        TimerIds(self.timers().map(|(id, _)| id.0).collect())
    }
}

impl TimerIds {
    /// Gives each timer in a snapshot's value the id by which patches know it.
    pub fn restore_in(&self, value: &mut Value) {
        *value = value.replacing(&mut |it| {
            let Value::Timer(TimerId(number)) = *it else {
                return None;
            };
            let id = number.checked_sub(1).and_then(|at| self.0.get(at as usize));
            Some(Value::Timer(id.map_or(TimerId::STOPPED, |&id| TimerId(id))))
        });
    }
}

/// A snapshot's records while patches are applied to them.
pub struct PatchedWorld {
    circumstances: WorldRecord,
    objects: BTreeMap<u32, ObjectRecord>,
    holders: HashMap<u32, u32>,
    timers: BTreeMap<u64, Timer>,
}

impl PatchedWorld {
    pub fn new(
        mut circumstances: WorldRecord,
        mut objects: Vec<ObjectRecord>,
        ids: &TimerIds,
    ) -> Self {
        let slots = objects.iter_mut().flat_map(ObjectRecord::values_mut);
        for value in slots.chain(circumstances.values_mut()) {
            ids.restore_in(value);
        }
        let mut holders = HashMap::new();
        for holder in &objects {
            holders.extend(holder.contents.iter().map(|it| (it.index, holder.id.index)));
        }
        let timers = std::mem::take(&mut circumstances.timers);
        Self {
            circumstances,
            objects: objects.into_iter().map(|it| (it.id.index, it)).collect(),
            holders,
            timers: ids.0.iter().copied().zip(timers).collect(),
        }
    }

    pub fn apply(&mut self, patch: Patch) {
        self.circumstances.made = patch.made;
        for mut record in patch.objects {
            if let Some(old) = self.objects.remove(&record.id.index) {
                record.contents = old.contents;
                record.clock = old.clock;
            }
            self.objects.insert(record.id.index, record);
        }
        for (object, slot, value) in patch.slots {
            if let Some(record) = self.objects.get_mut(&object) {
                record.slots.retain(|(name, _)| *name != slot);
                record.slots.push((slot, value));
            }
        }
        for (object, holder) in patch.moves {
            self.put(object, holder);
        }
        for (clock, member, is_member) in patch.members {
            if let Some(clock) = self.clock(clock) {
                clock.members.retain(|it| it.index != member);
                clock
                    .members
                    .extend(is_member.then(|| ObjectId::in_fresh_world(member)));
            }
        }
        for (clock, time) in patch.times {
            if let Some(clock) = self.clock(clock) {
                clock.time = time;
            }
        }
        for (id, timer) in patch.timers {
            match timer {
                Some(timer) => self.timers.insert(id, timer),
                None => self.timers.remove(&id),
            };
        }
        for object in patch.forgotten {
            self.objects.remove(&object);
        }
        if let Some(dice) = patch.dice {
            self.circumstances.dice = dice.position;
            self.circumstances.guests_dice = dice.guests;
            self.circumstances.forced_dice = dice.forced;
        }
        if let Some(seats) = patch.seats {
            self.circumstances.roles = seats.roles;
            self.circumstances.question = seats.question;
            self.circumstances.seats = seats.seats;
        }
    }

    fn put(&mut self, object: u32, holder: Option<u32>) {
        let old = self.holders.remove(&object);
        if let Some(old) = old.and_then(|it| self.objects.get_mut(&it)) {
            old.contents.retain(|it| it.index != object);
        }
        if let Some(holder) = holder.and_then(|it| self.objects.get_mut(&it)) {
            holder.contents.push(ObjectId::in_fresh_world(object));
            self.holders.insert(object, holder.id.index);
        }
    }

    fn clock(&mut self, object: u32) -> Option<&mut ClockRecord> {
        Some(self.objects.get_mut(&object)?.clock.get_or_insert_default())
    }

    /// Answers the records as a snapshot would have them. The values from `outside` the world are
    /// brought into line too.
    pub fn finish<'a>(
        self,
        outside: impl Iterator<Item = &'a mut Value>,
    ) -> (WorldRecord, Vec<ObjectRecord>) {
        let ids = Vec::from_iter(self.timers.keys().copied());
        let renumber = |value: &mut Value| {
            *value = value.replacing(&mut |it| match it {
                Value::Timer(id) => Some(Value::Timer(
                    ids.binary_search(&id.0)
                        .map_or(TimerId::STOPPED, |at| TimerId(at as u64 + 1)),
                )),
                _ => None,
            });
        };
        let mut circumstances = self.circumstances;
        circumstances.timers = self.timers.into_values().collect();
        let mut objects = Vec::from_iter(self.objects.into_values());
        outside.for_each(renumber);
        circumstances.values_mut().for_each(renumber);
        let slots = objects.iter_mut().flat_map(ObjectRecord::values_mut);
        slots.for_each(renumber);
        (circumstances, objects)
    }
}
