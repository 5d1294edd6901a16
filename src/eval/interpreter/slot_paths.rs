//! Follows a path into an object, and through the data in its slots, copying as little as it can.

use std::rc::Rc;

use smallvec::SmallVec;

use super::access::{PathAction, PathKey, RemainingPath};
use super::operators::arithmetic;
use crate::eval::bridge::rhai_functions::{FastPath, character};
use crate::eval::messages::dispatch_cache::InlineCache;
use crate::eval::values::convert::stored_copy_weight;
use crate::eval::{Context, Mistake, Operand, Trace, to_dynamic, to_value};
use crate::report::{Event, Fault, Outcome};
use crate::syntax::{Field, Op, Place};
use crate::world::{
    Fact, MAX_NESTING, ObjectId, SlotIndex, Symbol, Text, Value, World, WorldError,
};

/// An element of the data in a slot, or all of it.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Address<'a> {
    object: ObjectId,
    slot: Symbol,
    index: SlotIndex,
    keys: &'a [Value],
}

/// The element that one step leads to, and its key. Nothing if the step is for Rhai to take.
pub(in crate::eval) fn step_into<'a>(value: &'a Value, key: PathKey) -> Option<(&'a Value, Value)> {
    let key = match (key, value) {
        (PathKey::Field(field), Value::Map(_)) => Value::Text(field.name.clone()),
        (
            PathKey::Index(index),
            Value::List(_) | Value::Map(_) | Value::Vector(_) | Value::Table(_),
        ) => index.to_value().ok()?,
        _ => return None,
    };
    match (value.child(&key), value, &key) {
        (Some(child), ..) => Some((child, key)),
        (None, Value::Map(_), Value::Text(_)) | (None, Value::Table(_), _) => {
            Some((&Value::Nothing, key))
        }
        _ => None,
    }
}

/// What is left to do once the world is no longer borrowed.
enum DeferredAction {
    Enter(ObjectId),
    Store(Value),
    Append,
    Extend,
    Push,
    Remove(usize),
    /// Rhai works on a copy.
    Lend(Value),
}

impl Context<'_> {
    #[inline]
    pub(in crate::eval) fn follow_object(
        &self,
        object: ObjectId,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        match (path.advance(), path.act) {
            (Some((step, PathKey::Field(field), rest)), _) => {
                let index = self
                    .slot_index(object, field)
                    .map_err(|fault| fault.at(self.at(step.spot)))?;
                self.follow_slot(
                    Address {
                        object,
                        slot: field.slot,
                        index,
                        keys: &[],
                    },
                    rest,
                    args,
                )
            }
            (None, PathAction::Send(call)) => self.send_from(call, object, args),
            (step, _) => Err(self.not_a_path(object, step.map(|(step, ..)| step.spot))),
        }
    }

    /// The slot in `this.NAME`, if its site knows it already. Such a path needs no following.
    #[inline(always)]
    pub(in crate::eval) fn own_slot(&self, place: &Place) -> Option<Address<'static>> {
        let field = place.own_field()?;
        let object = self.activation.this?;
        let class = self.world().living_class(object)?;
        let cache = self.routine.cache(field.site).get();
        let index = SlotIndex(cache.recall(self.store().generation(), class)?);
        self.activation.is_inside(object).then_some(Address {
            object,
            slot: field.slot,
            index,
            keys: &[],
        })
    }

    #[inline(always)]
    pub(in crate::eval) fn read_whole(&self, at: &Address) -> Outcome<Operand> {
        self.imagination().saw_read(Fact::Slot(at.object, at.slot));
        self.copy_stored(self.world().slot_at(at.object, at.index))
    }

    #[inline(always)]
    pub(in crate::eval) fn number_in(&self, at: &Address) -> Option<i64> {
        match self.world().slot_at(at.object, at.index) {
            Value::Int(number) => Some(*number),
            _ => None,
        }
    }

    #[inline(always)]
    pub(in crate::eval) fn write_whole(&self, at: &Address, value: &Operand) -> Outcome<()> {
        self.imagination().saw_read(Fact::Slot(at.object, at.slot));
        self.write_element(at, value.to_value()?)
    }

    #[cold]
    fn not_a_path(&self, object: ObjectId, index: Option<crate::report::Spot>) -> Fault {
        match index {
            Some(spot) => Fault::new(format!(
                "{} is an object, not a list or a map",
                self.store().introduce(object)
            ))
            .at(self.at(spot)),
            None => Fault::new("`this` cannot be given another value"),
        }
    }

    #[inline]
    fn slot_index(&self, object: ObjectId, field: &Field) -> Outcome<SlotIndex> {
        let cache = self.routine.cache(field.site);
        let class = self.world().class_of(object)?;
        match cache.get().recall(self.store().generation(), class) {
            Some(index) if self.activation.is_inside(object) => Ok(SlotIndex(index)),
            _ => self
                .find_slot(object, class, field.slot)
                .inspect(|it| cache.set(InlineCache::of(self.store().generation(), class, it.0))),
        }
    }

    #[inline(never)]
    fn find_slot(&self, object: ObjectId, class: Symbol, slot: Symbol) -> Outcome<SlotIndex> {
        if !self.activation.is_inside(object) {
            return Err(self.explain(Mistake::ForeignSlot { object, slot }));
        }
        let index = self.world().slot_index(class, slot);
        index.map_err(|_| self.explain(Mistake::UnknownSlot { class, slot }))
    }

    /// A copy of stored data, which is paid for if it is large.
    #[inline]
    pub(in crate::eval) fn copy_stored(&self, value: &Value) -> Outcome<Operand> {
        if matches!(value, Value::List(_) | Value::Map(_) | Value::Blob(_)) {
            self.budget().pay_for(stored_copy_weight(value))?;
        }
        Ok(value.into())
    }

    fn follow_slot(
        &self,
        at: Address,
        mut path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        self.imagination().saw_read(Fact::Slot(at.object, at.slot));
        let world = self.world();
        let mut value = world.slot_at(at.object, at.index);
        let mut keys = SmallVec::<[Value; 2]>::new();
        while let Some((_, key, rest)) = path.advance()
            && let Some((child, key)) = step_into(value, key)
        {
            keys.push(key);
            (value, path) = (child, rest);
        }
        let at = Address { keys: &keys, ..at };
        let sequel = match (value, path.act, path.advance()) {
            (&Value::Object(inner), ..) if path.enters_objects() => DeferredAction::Enter(inner),
            (_, PathAction::Read, None) => return self.copy_stored(value),
            (_, PathAction::Assign, None) => DeferredAction::Store(args[0].to_value()?),
            (&Value::Int(number), PathAction::Update(operator), None)
                if let Some(result) = args[0]
                    .as_int()
                    .and_then(|it| arithmetic(number, operator.op, it)) =>
            {
                DeferredAction::Store(Value::Int(result))
            }
            (Value::Text(_), PathAction::Update(it), None)
                if it.op == Op::Add && args[0].read::<Text>().is_some() =>
            {
                DeferredAction::Append
            }
            (Value::List(_), PathAction::Update(it), None) if it.op == Op::Add => {
                DeferredAction::Extend
            }
            (Value::Text(text), PathAction::Read, Some((_, key, rest)))
                if rest.steps.is_empty()
                    && let Some(character) = character(text, key) =>
            {
                return self.pay_for_indexing(text.len(), None).map(|()| character);
            }
            (_, PathAction::Send(_) | PathAction::Pass(..), None) => {
                match (self.direct(path.act), value) {
                    (Some(FastPath::Push), Value::List(_)) => DeferredAction::Push,
                    (Some(FastPath::Remove), Value::List(items))
                        if let Some(at) = PathKey::Index(&args[0]).as_position(items.len()) =>
                    {
                        DeferredAction::Remove(at)
                    }
                    (Some(direct), _)
                        if let Some(answer) = self.ask_stored(direct, value, args)? =>
                    {
                        return Ok(answer);
                    }
                    _ => DeferredAction::Lend(value.clone()),
                }
            }
            _ => DeferredAction::Lend(value.clone()),
        };
        drop(world);
        match sequel {
            DeferredAction::Enter(inner) => return self.follow_object(inner, path, args),
            DeferredAction::Lend(stored) => return self.lend_stored(&at, &stored, path, args),
            DeferredAction::Remove(position) => return self.remove(&at, position),
            DeferredAction::Store(value) => self.write_element(&at, value)?,
            growth => self.grow(&at, &growth, args[0].to_value()?)?,
        }
        Ok(Operand::NOTHING)
    }

    /// Lets Rhai work on a copy of stored data. Only a copy that really changed is written back.
    #[inline(never)]
    fn lend_stored(
        &self,
        at: &Address,
        stored: &Value,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let mut copy = self.copy_stored(stored)?.into_dynamic();
        let handling = self.handling(path.act, args);
        let outcome = self.follow_data(&mut copy, path, args);
        if !handling.may_change {
            return outcome;
        }
        let changed = match to_value(&copy) {
            Ok(changed) if !changed.is_plainly(stored) => changed,
            unchanged => return outcome.and_then(|answer| unchanged.map(|_| answer)),
        };
        if !Self::still_holds(&self.world(), at, stored) {
            return outcome.and_then(|_| {
                Err(super::captured_variables::clash(&format!(
                    "the slot `{}`",
                    at.slot
                )))
            });
        }
        self.write_element(at, changed).and(outcome)
    }

    fn still_holds(world: &World, at: &Address, value: &Value) -> bool {
        let now = world
            .slot(at.object, at.slot)
            .ok()
            .and_then(|whole| at.keys.iter().try_fold(whole, Value::child));
        world.is_alive(at.object) && now.unwrap_or(&Value::Nothing).is_plainly(value)
    }

    #[inline(always)]
    fn write_element(&self, at: &Address, value: Value) -> Outcome<()> {
        if !at.keys.is_empty() && at.keys.len() + value.depth() > MAX_NESTING {
            return Err(WorldError::TooDeep.into());
        }
        if self.guests().paying().is_some() {
            let old = Self::element_bytes(&self.world(), at);
            self.admit_guests_write(at, value.bytes().saturating_sub(old))?;
        }
        self.edit(at, |element| {
            *element = value;
            Ok(())
        })
    }

    #[inline(never)]
    fn grow(&self, at: &Address, growth: &DeferredAction, more: Value) -> Outcome<()> {
        let is_spliced = matches!((growth, &more), (DeferredAction::Extend, Value::List(_)));
        if at.keys.len() + more.depth() + usize::from(!is_spliced) > MAX_NESTING {
            return Err(WorldError::TooDeep.into());
        }
        if self.guests().paying().is_some() {
            self.admit_guests_write(at, more.bytes())?;
        }
        self.edit(at, |whole| {
            match (whole, more) {
                (Value::Text(text), Value::Text(more)) => self
                    .pay_to_append(text, more.len())
                    .map(|()| *text += more)?,
                (Value::List(items), more) => {
                    let copied = if Rc::strong_count(items) > 1 {
                        items.len()
                    } else {
                        0
                    };
                    self.budget().pay_for(copied * size_of::<Value>())?;
                    match more {
                        Value::List(more) if is_spliced => {
                            Rc::make_mut(items).extend(Rc::unwrap_or_clone(more))
                        }
                        item => Rc::make_mut(items).push(item),
                    }
                }
                _ => {}
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn remove(&self, at: &Address, position: usize) -> Outcome<Operand> {
        self.admit_guests_write(at, 0)?;
        let mut removed = Value::Nothing;
        self.edit(at, |whole| {
            if let Value::List(items) = whole {
                self.budget().pay_for(items.len() * size_of::<Value>())?;
                removed = Rc::make_mut(items).remove(position);
            }
            Ok(())
        })?;
        self.copy_stored(&removed)
    }

    fn element_bytes(world: &World, at: &Address) -> u64 {
        let whole = world.slot_at(at.object, at.index);
        at.keys
            .iter()
            .try_fold(whole, Value::child)
            .map_or(0, Value::bytes)
    }

    #[inline(never)]
    fn admit_guests_write(&self, at: &Address, added_bytes: u64) -> Outcome<()> {
        // The library's own slots are its bookkeeping, which it keeps within bounds itself.
        if at.slot.is_library_own() && self.world().guest_of(at.object) != self.guests().paying() {
            return Ok(());
        }
        self.check_reach(at.object, "change")?;
        let keys = at.keys.iter().map(Value::bytes).sum::<u64>();
        self.count_stored(
            at.object,
            if added_bytes > 0 {
                added_bytes + keys
            } else {
                0
            },
        )
    }

    #[inline(always)]
    fn edit(&self, at: &Address, edit: impl FnOnce(&mut Value) -> Outcome<()>) -> Outcome<()> {
        self.log_write(at.object, at.slot, None);
        let mut world = self.world_mut();
        let whole = world.slot_mut(at.object, at.index);
        if at.keys.is_empty() {
            edit(whole)?
        } else {
            whole.edit(at.keys, edit)??
        }
        drop(world);
        if self.tracer().setting.get() == Trace::Off {
            Ok(())
        } else {
            self.tell_change(at)
        }
    }

    #[cold]
    fn tell_change(&self, at: &Address) -> Outcome<()> {
        if !self.tracer().is_reporting()
            || at.slot.is_library_own()
            || self.world().is_inner(at.object)
        {
            return Ok(());
        }
        let value = self
            .store()
            .show_briefly(&to_dynamic(self.world().slot_at(at.object, at.index)).into());
        self.events().tell(Event::SlotChanged {
            object: self.store().mention(at.object),
            slot: at.slot.to_string(),
            value,
        })
    }
}
