//! Bounds the memory that a guest keeps from one turn to the next.
//!
//! Counting it all takes long, so each write adds to an upper bound, and only when that passes the
//! share is the guest's memory counted afresh.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};
use rustc_hash::FxHashSet;

use super::{GUEST_SHARE, Occasion};
use crate::eval::{CapturedVariable, Context, Local, Procedure, Target, to_value, weight};
use crate::report::{Fault, FaultKind, Guest, Outcome};
use crate::world::ObjectId;

/// Counting this much takes about as long as a step.
const BYTES_PER_STEP: u64 = 256;

/// The size of some values and of all that their closures have captured.
fn weight_with_closures(mut waiting: Vec<Dynamic>) -> u64 {
    let mut seen = FxHashSet::default();
    let mut bytes = 0;
    while let Some(value) = waiting.pop() {
        if let Ok(data) = to_value(&value) {
            bytes += data.bytes();
        } else if let Some(items) = value.read_lock::<Array>() {
            waiting.extend(items.iter().cloned());
        } else if let Some(entries) = value.read_lock::<Map>() {
            waiting.extend(entries.values().cloned());
        } else if let Some(procedure) = value.read_lock::<Procedure>() {
            waiting.extend(procedure.curried.iter().cloned());
            if let Target::Closure { captured, .. } = &*procedure.target
                && seen.insert(Rc::as_ptr(&procedure.target))
            {
                let values = captured.iter().filter_map(Local::get);
                waiting.extend(values.map(|value| value.into_dynamic()));
            }
        } else {
            bytes += weight(&value) as u64;
        }
    }
    bytes
}

impl Context<'_> {
    /// What a guest keeps in slots, timers, constants and closures.
    pub fn bytes_kept_by(&self, guest: Guest) -> u64 {
        let program = self.program();
        let mut held = Vec::new();
        for unit in program.units_of(guest) {
            for table in [&unit.constants, &unit.exports] {
                held.extend(table.borrow().values().map(|it| it.borrow().clone()));
            }
        }
        let contracts = program.contracts.values().flatten();
        let own = contracts.filter(|it| it.location.source.owner.guest() == Some(guest));
        held.extend(own.filter_map(|it| Some(it.condition()?.closure.clone())));
        let declarations = program.declarations.iter();
        let own = declarations.filter(|(class, _)| class.guest() == Some(guest));
        let defaults = own.flat_map(|(_, all)| all).flat_map(|it| &it.slots);
        self.world().bytes_stored_by(guest)
            + defaults.map(|(_, value)| value.bytes()).sum::<u64>()
            + weight_with_closures(held)
    }

    /// Notes that the paying guest has put that much more in an object.
    pub fn count_stored(&self, object: ObjectId, bytes: u64) -> Outcome<()> {
        let Some(guest) = self.guests().paying() else {
            return Ok(());
        };
        let is_own = self.world().guest_of(object) == Some(guest);
        let mut account = self.account(guest);
        if let Some(stored) = &mut account.stored_at_most {
            *stored += bytes;
        }
        if !is_own {
            account.spending.bytes_elsewhere += bytes;
        }
        if is_own || account.spending.bytes_elsewhere <= GUEST_SHARE.bytes_elsewhere {
            return Ok(());
        }
        let message = format!(
            "a guest may leave at most {} KiB in others' objects in a tick or a command",
            GUEST_SHARE.bytes_elsewhere >> 10
        );
        Err(Fault::of(FaultKind::Limit, message).help("keep it in a slot of your own"))
    }

    /// `allocated` is what the thread has gained while the guest's code ran, which covers what no
    /// slot holds.
    pub(super) fn check_hoard(&self, guest: Guest, allocated: usize) -> Outcome<()> {
        let bound = self.account(guest).stored_at_most;
        let mut bytes = bound.map_or(u64::MAX, |bound| bound.saturating_add(allocated as u64));
        let is_counted = bytes > GUEST_SHARE.stored_bytes;
        if is_counted {
            bytes = self.bytes_kept_by(guest);
        }
        self.account(guest).stored_at_most = Some(bytes);
        if is_counted {
            self.budget().charge(bytes / BYTES_PER_STEP);
        }
        if bytes <= GUEST_SHARE.stored_bytes {
            return Ok(());
        }
        let message = format!(
            "too much is kept: a guest's share is {} MiB",
            GUEST_SHARE.stored_bytes >> 20
        );
        Err(Fault::of(FaultKind::Limit, message)
            .help("look for a text or a list in a slot that keeps growing"))
    }

    #[inline]
    pub(in crate::eval) fn note_captured(&self, variable: &Rc<CapturedVariable>) {
        if self.guests().paying().is_some() {
            let mut captured = self.guests().captured.borrow_mut();
            captured.push(Rc::downgrade(variable));
        }
    }

    /// A closure that captures itself is never freed, and nothing could count it. No slot can hold
    /// a closure, so one that a turn or a hook made is of no more use when that ends.
    pub(super) fn free_captured_since(&self, first: usize, occasion: Occasion) {
        let captured = self.guests().captured.borrow_mut().split_off(first);
        if matches!(occasion, Occasion::Turn | Occasion::Hook) {
            for variable in captured.iter().filter_map(|it| it.upgrade()) {
                let is_data = to_value(&variable.value.borrow()).is_ok();
                if !is_data {
                    drop(variable.value.take());
                }
            }
        }
    }
}
