//! Knows an object across worlds that were built from the same files, by the statement that made
//! it.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::eval::{Context, Store};
use crate::program::{SlotWrite, StatementRecords};
use crate::world::{ObjectId, Text, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity {
    /// The class, if the name is only the class's with a number, since that number depends on what
    /// play has made.
    name: Text,
    /// How many that the files made before it have the same name.
    rank: u32,
}

/// The objects that a world's files made, in the order of the statements.
#[derive(Default)]
pub struct Identities {
    objects: IndexMap<Identity, ObjectId>,
    identities: FxHashMap<ObjectId, Identity>,
}

impl Identities {
    pub fn of(store: &Store) -> Self {
        let world = store.world();
        let program = store.program();
        let (mut all, mut counts) = (Self::default(), HashMap::<Text, u32>::new());
        let statement_records = program
            .files
            .values()
            .flat_map(|file| &file.statement_records.present);
        for object in statement_records.flat_map(|record| record.objects_in(&world)) {
            if all.identities.contains_key(&object) || world.is_inner(object) {
                continue;
            }
            let name = world.unnumbered_name(object);
            let count = counts.entry(name.clone()).or_default();
            let identity = Identity { name, rank: *count };
            *count += 1;
            all.objects.insert(identity.clone(), object);
            all.identities.insert(object, identity);
        }
        all
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Identity, ObjectId)> {
        self.objects
            .iter()
            .map(|(identity, &object)| (identity, object))
    }

    pub fn object(&self, identity: &Identity) -> Option<ObjectId> {
        self.objects.get(identity).copied()
    }

    fn twin(&self, object: ObjectId, other: &Self) -> Option<ObjectId> {
        other.object(self.identities.get(&object)?)
    }

    /// Replaces the objects in a value by their identities, so that values from two worlds can
    /// be compared.
    pub fn comparable(&self, value: &Value) -> Value {
        value.replacing(&mut |part| match part {
            Value::Object(object) => Some(Value::Text(match self.identities.get(object) {
                Some(Identity { name, rank }) => format!("#<{name} {rank}>").into(),
                None => "#<made in play>".into(),
            })),
            Value::Timer(_) => Some(Value::Text("#<timer>".into())),
            // `replacing` would lose a method whose receiver became text.
            Value::Behaviour(it) => Some(Value::list(
                [Value::Text(it.name.clone())]
                    .into_iter()
                    .chain(it.values().map(|it| self.comparable(it))),
            )),
            _ => None,
        })
    }

    /// The same value in the `other` world, if all that it mentions is there.
    pub fn translate(&self, value: &Value, other: &Self) -> Option<Value> {
        let is_lost = value.any(&mut |part| match *part {
            Value::Object(object) => self.twin(object, other).is_none(),
            Value::Timer(_) => true,
            _ => false,
        });
        let twin = |part: &Value| {
            if let Value::Object(it) = *part {
                self.twin(it, other).map(Value::Object)
            } else {
                None
            }
        };
        (!is_lost).then(|| value.replacing(&mut |part| twin(part)))
    }

    fn translate_slot_write(&self, slot_write: &SlotWrite, other: &Self) -> Option<SlotWrite> {
        Some(SlotWrite {
            object: self.twin(slot_write.object, other)?,
            slot: slot_write.slot,
            before: self.translate(&slot_write.before, other)?,
            value: self.translate(&slot_write.value, other)?,
        })
    }
}

/// A save does not hold what each statement gave to slots. `fresh` is a fresh load of its files,
/// which shows that.
pub fn recall_work_from(running: &Context, fresh: &Store) {
    let here = Identities::of(running.store());
    let there = Identities::of(fresh);
    let program = running.program();
    let fresh_program = fresh.program();
    for file in program.files.values().filter(|file| file.is_from_save) {
        let Some(twin) = fresh_program.files.get(file.unit.origin()) else {
            continue;
        };
        let mut present = file.statement_records.present.clone();
        for (record, done) in present.iter_mut().zip(&twin.statement_records.present) {
            record.effect = done.effect;
            record.work.slot_writes = done
                .work
                .slot_writes
                .iter()
                .filter_map(|slot_write| there.translate_slot_write(slot_write, &here))
                .collect();
        }
        let statement_records = Rc::new(StatementRecords {
            present,
            departed: file.statement_records.departed.clone(),
        });
        running.edit_program(|program| {
            program
                .files
                .get_mut(file.unit.origin())
                .map(|file| file.statement_records = statement_records)
        });
    }
}
