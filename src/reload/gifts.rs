//! Which slots an edited statement may change: those that still hold what the file gave them.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::program::Gift;
use crate::world::{ObjectId, Symbol, Value, World};

#[derive(Default)]
pub struct Update {
    pub writes: Vec<(ObjectId, Symbol, Value)>,
    /// Whether the edit means a change to a slot that something else has changed since.
    pub is_partial: bool,
    /// What the file has given, once the writes are made.
    pub gifts: Vec<Gift>,
}

/// What `now` becomes if the file's `old` becomes `new`. A map is taken key by key.
fn merged(old: &Value, new: &Value, now: &Value) -> Option<Value> {
    let (Value::Map(old), Value::Map(new), Value::Map(now)) = (old, new, now) else {
        return (now == old || now == new).then(|| new.clone());
    };
    let mut merged = now.clone();
    for key in old.keys().chain(new.keys()).filter(|key| old.get(*key) != new.get(*key)).collect::<BTreeSet<_>>() {
        match new.get(key) {
            _ if now.get(key) != old.get(key) && now.get(key) != new.get(key) => return None,
            Some(value) => Rc::make_mut(&mut merged).insert(key.clone(), value.clone()),
            None => Rc::make_mut(&mut merged).remove(key),
        };
    }
    Some(Value::Map(merged))
}

/// `new` is what the edited statement gave, starting from where the `old` gifts started.
pub fn update(world: &World, old: &[Gift], new: &[Gift]) -> Update {
    let mut slots = IndexMap::<_, [Option<&Gift>; 2]>::new();
    old.iter().for_each(|gift| slots.entry((gift.object, gift.slot)).or_default()[0] = Some(gift));
    new.iter().for_each(|gift| slots.entry((gift.object, gift.slot)).or_default()[1] = Some(gift));
    let mut update = Update::default();
    for ((object, slot), [old_gift, new_gift]) in slots {
        let default = world.class_of(object).ok().and_then(|class| world.class(class).ok()?.default_of(slot));
        let (Ok(now), Some(default)) = (world.slot(object, slot), default) else { continue };
        let before = old_gift.map_or(default, |gift| &gift.before);
        let [given, wanted] = [old_gift, new_gift].map(|gift| gift.map_or(before, |gift| &gift.value));
        match (given != wanted).then(|| merged(given, wanted, now)) {
            // Lists are kept in step with each other, as a place's ways are with its neighbours.
            Some(None) if matches!(now, Value::List(_)) => {
                return Update { is_partial: true, gifts: old.into(), writes: Vec::new() };
            }
            Some(None) => {
                update.is_partial = true;
                update.gifts.extend(old_gift.cloned());
            }
            change => {
                update.writes.extend(change.flatten().map(|value| (object, slot, value)));
                update.gifts.extend(new_gift.map(|gift| Gift { before: before.clone(), ..gift.clone() }));
            }
        }
    }
    update
}
