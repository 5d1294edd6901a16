//! Three-way merge of slot values on reload: an edited statement may change only the slots that
//! still hold the value that the file wrote.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::program::SlotWrite;
use crate::world::{ObjectId, Symbol, Value, World};

#[derive(Default)]
pub struct SlotMerge {
    pub writes: Vec<(ObjectId, Symbol, Value)>,
    /// Whether the edit means a change to a slot that something else has changed since.
    pub is_partial: bool,
    /// The slot writes to record for the statement once `writes` are applied.
    pub slot_writes: Vec<SlotWrite>,
}

/// What `now` becomes if the file's `old` becomes `new`. A map is taken key by key.
fn merged(old: &Value, new: &Value, now: &Value) -> Option<Value> {
    let (Value::Map(old), Value::Map(new), Value::Map(now)) = (old, new, now) else {
        return (now == old || now == new).then(|| new.clone());
    };
    let mut merged = now.clone();
    for key in old
        .keys()
        .chain(new.keys())
        .filter(|key| old.get(*key) != new.get(*key))
        .collect::<BTreeSet<_>>()
    {
        match new.get(key) {
            _ if now.get(key) != old.get(key) && now.get(key) != new.get(key) => return None,
            Some(value) => Rc::make_mut(&mut merged).insert(key.clone(), value.clone()),
            None => Rc::make_mut(&mut merged).remove(key),
        };
    }
    Some(Value::Map(merged))
}

/// Merges the edited statement's slot writes, `new`, into the world. They were recorded from
/// the same starting values as the `old` writes.
pub fn update(world: &World, old: &[SlotWrite], new: &[SlotWrite]) -> SlotMerge {
    let mut slots = IndexMap::<_, [Option<&SlotWrite>; 2]>::new();
    for slot_write in old.iter() {
        slots
            .entry((slot_write.object, slot_write.slot))
            .or_default()[0] = Some(slot_write);
    }
    for slot_write in new.iter() {
        slots
            .entry((slot_write.object, slot_write.slot))
            .or_default()[1] = Some(slot_write);
    }
    let mut update = SlotMerge::default();
    for ((object, slot), [old_write, new_write]) in slots {
        let default = world
            .class_of(object)
            .ok()
            .and_then(|class| world.class(class).ok()?.default_of(slot));
        let (Ok(now), Some(default)) = (world.slot(object, slot), default) else {
            continue;
        };
        let before = old_write.map_or(default, |slot_write| &slot_write.before);
        let [given, wanted] = [old_write, new_write]
            .map(|slot_write| slot_write.map_or(before, |slot_write| &slot_write.value));
        match (given != wanted).then(|| merged(given, wanted, now)) {
            // Lists are kept in step with each other, as a place's ways are with its neighbours.
            Some(None) if matches!(now, Value::List(_)) => {
                return SlotMerge {
                    is_partial: true,
                    slot_writes: old.into(),
                    writes: Vec::new(),
                };
            }
            Some(None) => {
                update.is_partial = true;
                update.slot_writes.extend(old_write.cloned());
            }
            change => {
                update
                    .writes
                    .extend(change.flatten().map(|value| (object, slot, value)));
                update
                    .slot_writes
                    .extend(new_write.map(|slot_write| SlotWrite {
                        before: before.clone(),
                        ..slot_write.clone()
                    }));
            }
        }
    }
    update
}
