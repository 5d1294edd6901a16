//! Compares a reloaded world with what its files now build, wherever play had left it as they built
//! it before.
//!
//! A slot that the files give another value is set to that. Any other difference gets a note.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rustc_hash::FxHashMap;

use super::identity::{Identities, Identity};
use crate::eval::{Context, Store};
use crate::world::{ObjectId, Symbol, Text, Value};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum ObjectProperty {
    Existence,
    Slot(Text),
    Location,
    TurnOnClock,
    Timers,
}

/// What a world has for each aspect of one object. Objects within values are given by their
/// identities.
type Facts = BTreeMap<ObjectProperty, Value>;

fn facts_about(store: &Store, identities: &Identities, object: ObjectId) -> Facts {
    let world = store.world();
    if !world.is_alive(object) {
        return Facts::from([(ObjectProperty::Existence, Value::Bool(false))]);
    }
    let timers = world
        .timers()
        .filter(|(_, timer)| timer.target == object)
        .map(|(_, timer)| {
            let period = timer
                .period
                .map_or(Value::Nothing, |period| Value::Int(period as i64));
            let send = [Value::Text(timer.message.text()), period]
                .into_iter()
                .chain(timer.args.iter().cloned());
            identities.comparable(&Value::list(send))
        });
    let mut timers: Vec<_> = timers.collect();
    timers.sort();
    let location = world
        .location(object)
        .ok()
        .flatten()
        .map_or(Value::Nothing, Value::Object);
    let mut facts = Facts::from([
        (ObjectProperty::Existence, Value::Bool(true)),
        (ObjectProperty::Location, identities.comparable(&location)),
        (
            ObjectProperty::TurnOnClock,
            Value::Bool(
                world
                    .main_clock()
                    .is_some_and(|clock| world.is_on_clock(clock, object)),
            ),
        ),
        (ObjectProperty::Timers, Value::list(timers)),
    ]);
    let slots = world.slots(object).into_iter();
    facts.extend(slots.map(|(slot, value)| {
        (
            ObjectProperty::Slot(slot.text()),
            identities.comparable(&value),
        )
    }));
    facts
}

pub struct Audit {
    /// For each object that the old files made, the aspects that play has changed since.
    changed_by_play: FxHashMap<ObjectId, BTreeSet<ObjectProperty>>,
    /// What the old files made, but a save does not say which of its objects that is.
    untraced: HashSet<Identity>,
    names: Vec<(ObjectId, Text)>,
    /// How often the old files threw the dice.
    throws: [u64; 2],
}

/// One way in which the running world is not as a fresh load would have it.
struct AuditDifference {
    object: ObjectId,
    aspect: ObjectProperty,
    /// What to write, for a slot that a statement sets.
    remedy: Option<(Symbol, Value)>,
}

impl Audit {
    /// Before the reload. `old` is a fresh load of the files as they were.
    pub fn begin(running: &Store, old: &Store) -> Self {
        let here = Identities::of(running);
        let there = Identities::of(old);
        let mut changed_by_play = FxHashMap::default();
        let mut untraced = HashSet::new();
        for (identity, twin) in there.iter() {
            let Some(object) = here.object(identity) else {
                if running.program().is_restored {
                    untraced.insert(identity.clone());
                }
                continue;
            };
            let now = facts_about(running, &here, object);
            let built = facts_about(old, &there, twin);
            let changed = built
                .into_iter()
                .filter(|(aspect, value)| now.get(aspect) != Some(value));
            changed_by_play.insert(object, changed.map(|(aspect, _)| aspect).collect());
        }
        let names = here
            .iter()
            .map(|(_, object)| (object, running.world().name(object)))
            .collect();
        Self {
            changed_by_play,
            untraced,
            names,
            throws: old.world().throw_counts(),
        }
    }

    /// How many notes the reload has given only to tell of new names.
    pub fn renamings(&self, running: &Store) -> u64 {
        self.names
            .iter()
            .any(|(object, name)| running.world().name(*object) != *name)
            .into()
    }

    /// After the reload. `new` is a fresh load of the files as they are.
    pub fn finish(self, me: &Context, new: &Store) {
        let here = Identities::of(me.store());
        let there = Identities::of(new);
        let has_same_dice = new.world().throw_counts() == self.throws;
        let given = given_slots(new);
        let mut waiting = Vec::new();
        for (identity, twin) in there.iter() {
            let Some(object) = here.object(identity) else {
                let world = new.world();
                if world.is_alive(twin) && !self.untraced.contains(identity) {
                    waiting.push(format!("also make {}", world.name(twin)));
                }
                continue;
            };
            // Skip a new object if the dice differ: its random values need not match those of a
            // fresh load.
            if !has_same_dice && !self.changed_by_play.contains_key(&object) {
                continue;
            }
            let remedy = |slot: &Text| {
                let slot = Symbol::existing(slot)
                    .filter(|&slot| has_same_dice && given.contains(&(twin, slot)))?;
                Some((
                    slot,
                    there.translate(new.world().slot(twin, slot).ok()?, &here)?,
                ))
            };
            let differences = self.differences(
                me.store(),
                (&here, object),
                &facts_about(new, &there, twin),
                remedy,
            );
            for difference in differences {
                match difference.remedy {
                    Some((slot, value)) => drop(me.world_mut().set_slot(object, slot, value)),
                    None => waiting.push(describe(me.store(), &difference)),
                }
            }
        }
        let is_surplus = |(identity, object): &(&Identity, ObjectId)| {
            there.object(identity).is_none()
                && self.is_untouched(*object)
                && me.world().is_alive(*object)
        };
        waiting.extend(
            here.iter()
                .filter(is_surplus)
                .map(|(_, it)| format!("not make {}", me.world().name(it))),
        );
        if let Some(first) = waiting.first() {
            let more = super::notes::and_more(waiting.len());
            me.events().note(format!(
                "from the start, the edited files would {first}{more}; that waits for {}",
                super::notes::fresh_start(me)
            ));
        }
    }

    fn is_untouched(&self, object: ObjectId) -> bool {
        self.changed_by_play
            .get(&object)
            .is_some_and(BTreeSet::is_empty)
    }

    fn differences(
        &self,
        running: &Store,
        (identities, object): (&Identities, ObjectId),
        wanted: &Facts,
        remedy: impl Fn(&Text) -> Option<(Symbol, Value)>,
    ) -> Vec<AuditDifference> {
        let nothing = BTreeSet::new();
        let changed = self.changed_by_play.get(&object).unwrap_or(&nothing);
        let now = facts_about(running, identities, object);
        // Lists are kept in step with each other, as a place's ways are with its neighbours.
        let is_list = |aspect: &ObjectProperty| {
            matches!(
                (aspect, now.get(aspect)),
                (ObjectProperty::Slot(_), Some(Value::List(_)))
            )
        };
        let has_played_lists = changed.iter().any(is_list);
        let differs = |(aspect, value): &(&ObjectProperty, &Value)| {
            !changed.contains(*aspect) && now.get(*aspect).is_some_and(|now| now != *value)
        };
        let difference = |(aspect, _): (&ObjectProperty, _)| {
            let remedy = match aspect {
                ObjectProperty::Slot(slot) if !(has_played_lists && is_list(aspect)) => {
                    remedy(slot)
                }
                _ => None,
            };
            AuditDifference {
                object,
                aspect: aspect.clone(),
                remedy,
            }
        };
        let mut differences: Vec<_> = wanted.iter().filter(differs).map(difference).collect();
        if differences
            .iter()
            .any(|it| is_list(&it.aspect) && it.remedy.is_none())
        {
            for it in differences.iter_mut().filter(|it| is_list(&it.aspect)) {
                it.remedy = None;
            }
        }
        differences
    }
}

/// The slots that statements set, as against a default or an `init`.
fn given_slots(store: &Store) -> BTreeSet<(ObjectId, Symbol)> {
    let program = store.program();
    let statement_records = program
        .files
        .values()
        .flat_map(|file| &file.statement_records.present);
    statement_records
        .flat_map(|record| &record.work.slot_writes)
        .map(|slot_write| (slot_write.object, slot_write.slot))
        .collect()
}

fn describe(store: &Store, difference: &AuditDifference) -> String {
    let name = store.world().name(difference.object);
    match &difference.aspect {
        ObjectProperty::Existence if store.world().is_alive(difference.object) => {
            format!("destroy {name}")
        }
        ObjectProperty::Existence => format!("not destroy {name}"),
        ObjectProperty::Slot(slot) => format!("give {name} another `{slot}`"),
        ObjectProperty::Location => format!("put {name} somewhere else"),
        ObjectProperty::TurnOnClock => format!("change whether {name} is on the clock"),
        ObjectProperty::Timers => format!("give {name} other timers"),
    }
}
