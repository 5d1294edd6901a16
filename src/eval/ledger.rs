//! Records the slot writes of one top-level statement, and a digest of its other effects, so
//! that a reload can tell what an edit to the statement changed.

use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::{Context, Operand};
use crate::program::{Gift, Work};
use crate::report::Outcome;
use crate::world::{ObjectId, Symbol, Value};

/// Writes are not recorded one by one for a statement that writes more slots than this, or adds
/// to a longer collection: such a statement is bulk construction.
const MOST_SLOTS: usize = 1000;
const MOST_ITEMS: usize = 64;

#[derive(Default)]
pub struct Ledger {
    /// What each slot held before, and what `make` gave it if nothing has written it since.
    slots: IndexMap<(ObjectId, Symbol), (Value, Option<Value>), FxBuildHasher>,
    acts: FxHasher,
}

fn is_small(value: &Value) -> bool {
    match value {
        Value::List(items) => items.len() <= MOST_ITEMS,
        Value::Map(entries) => entries.len() <= MOST_ITEMS,
        _ => true,
    }
}

impl Context<'_> {
    /// Runs a statement, and answers what it did beside its outcome.
    pub fn keeping_ledger<T>(&self, statement: impl FnOnce() -> Outcome<T>) -> (Outcome<T>, Work) {
        let mode = &self.oversight().ledger;
        let (outcome, ledger) = mode.during(Some(Box::default()), || (statement(), mode.borrow_mut().take()));
        let Ledger { slots, acts } = *ledger.unwrap_or_default();
        let gift = |((object, slot), (before, given)): ((ObjectId, Symbol), (Value, Option<Value>))| {
            let value = given.or_else(|| self.world().slot(object, slot).ok().cloned())?;
            Some(Gift { object, slot, before, value })
        };
        (outcome, Work { gifts: slots.into_iter().filter_map(gift).collect(), acts: acts.finish() })
    }

    #[inline]
    pub(super) fn enter_write(&self, object: ObjectId, slot: Symbol, given: Option<&Value>) {
        if let Some(ledger) = &mut *self.oversight().ledger.borrow_mut() {
            let (world, has_room) = (self.world(), ledger.slots.len() < MOST_SLOTS);
            match ledger.slots.get_mut(&(object, slot)) {
                Some(entry) => entry.1 = given.cloned(),
                None if has_room && let Some(before) = world.slot(object, slot).ok().filter(|it| is_small(it)) => {
                    ledger.slots.insert((object, slot), (before.clone(), given.cloned()));
                }
                // An unrecorded write is hashed with the call counter, so no other run of the
                // statement has the same digest.
                None => self.oversight().calls_on_world().hash(&mut ledger.acts),
            }
        }
    }

    #[inline]
    pub(super) fn enter_act(&self, what: &str, args: &[Operand]) {
        if let Some(ledger) = &mut *self.oversight().ledger.borrow_mut() {
            what.hash(&mut ledger.acts);
            args.iter().for_each(|arg| arg.to_value().ok().hash(&mut ledger.acts));
        }
    }
}
