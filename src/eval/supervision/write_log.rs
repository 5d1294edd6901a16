//! Records the slot writes of one top-level statement, and a digest of its other effects, so
//! that a reload can tell what an edit to the statement changed.

use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::eval::{Context, Operand};
use crate::program::{SlotWrite, StatementChanges};
use crate::report::Outcome;
use crate::world::{ObjectId, Symbol, Value};

/// Writes are not recorded one by one for a statement that writes more slots than this, or adds
/// to a longer collection: such a statement is bulk construction.
const MOST_SLOTS: usize = 1000;
const MOST_ITEMS: usize = 64;

#[derive(Default)]
pub struct WriteLog {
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
    pub fn with_write_log<T>(
        &self,
        statement: impl FnOnce() -> Outcome<T>,
    ) -> (Outcome<T>, StatementChanges) {
        let mode = &self.load_watch().write_log;
        let (outcome, write_log) = mode.during(Some(Box::default()), || {
            (statement(), mode.borrow_mut().take())
        });
        let WriteLog { slots, acts } = *write_log.unwrap_or_default();
        let slot_write =
            |((object, slot), (before, given)): ((ObjectId, Symbol), (Value, Option<Value>))| {
                let value = given.or_else(|| self.world().slot(object, slot).ok().cloned())?;
                Some(SlotWrite {
                    object,
                    slot,
                    before,
                    value,
                })
            };
        (
            outcome,
            StatementChanges {
                slot_writes: slots.into_iter().filter_map(slot_write).collect(),
                acts: acts.finish(),
            },
        )
    }

    #[inline]
    pub(in crate::eval) fn log_write(&self, object: ObjectId, slot: Symbol, given: Option<&Value>) {
        if self.load_watch().write_log.borrow().is_some() {
            self.add_write_to_log(object, slot, given);
        }
    }

    #[cold]
    fn add_write_to_log(&self, object: ObjectId, slot: Symbol, given: Option<&Value>) {
        if let Some(write_log) = &mut *self.load_watch().write_log.borrow_mut() {
            let world = self.world();
            let has_room = write_log.slots.len() < MOST_SLOTS;
            match write_log.slots.get_mut(&(object, slot)) {
                Some(entry) => entry.1 = given.cloned(),
                None if has_room
                    && let Some(before) =
                        world.slot(object, slot).ok().filter(|it| is_small(it)) =>
                {
                    write_log
                        .slots
                        .insert((object, slot), (before.clone(), given.cloned()));
                }
                // An unrecorded write is hashed with the call counter, so no other run of the
                // statement has the same digest.
                None => self.load_watch().calls_on_world().hash(&mut write_log.acts),
            }
        }
    }

    #[inline]
    pub(in crate::eval) fn log_action(&self, what: &str, args: &[Operand]) {
        if let Some(write_log) = &mut *self.load_watch().write_log.borrow_mut() {
            what.hash(&mut write_log.acts);
            for arg in args.iter() {
                arg.to_value().ok().hash(&mut write_log.acts);
            }
        }
    }
}
