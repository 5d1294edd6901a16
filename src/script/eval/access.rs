//! Follows a path such as `this.racks[player].tiles` from its root, through objects and their slots.

use rhai::{Array, Dynamic, EvalContext, Map, Token};
use smallvec::SmallVec;

use super::lending::{Handling, lend, lend_constant};
use crate::script::advice::unbound_this;
use crate::script::syntax::{Access, Action, Root, Shortcut, Site, Step, StepKind};
use crate::script::{Fault, Interpreter, Outcome, as_object, to_dynamic, to_value};
use crate::world::{MAX_NESTING, ObjectId, Symbol, Text, Value, WorldError, position};

/// What is left of a path, and the values of its indexes.
#[derive(Clone, Copy)]
pub(super) struct Trail<'a> {
    pub site: &'a Site,
    pub access: &'a Access,
    pub steps: &'a [Step],
    pub indexes: &'a [Dynamic],
}

pub(super) enum Key<'a> {
    Field(&'a Text),
    Index(&'a Dynamic),
}

impl<'a> Trail<'a> {
    #[inline]
    pub fn advance(self) -> Option<(&'a Step, Key<'a>, Self)> {
        let (step, steps) = self.steps.split_first()?;
        Some(match &step.kind {
            StepKind::Field { name, .. } => (step, Key::Field(name), Self { steps, ..self }),
            StepKind::Index => {
                (step, Key::Index(&self.indexes[0]), Self { steps, indexes: &self.indexes[1..], ..self })
            }
        })
    }

    /// Whether an object met here takes over, instead of being a value to read or overwrite.
    pub fn enters_objects(self) -> bool {
        !self.steps.is_empty() || matches!(self.access.action, Action::Send(_))
    }

    pub fn blame(self, step: &Step, fault: Fault) -> Fault {
        fault.at(self.site.source.at(step.position))
    }
}

impl Key<'_> {
    pub fn as_position(&self, length: usize) -> Option<usize> {
        let Self::Index(index) = self else { return None };
        position(index.as_int().ok()?, length)
    }

    pub fn as_text(&self) -> Option<Text> {
        match self {
            Self::Field(name) => Some(Text::clone(name)),
            Self::Index(index) => index.read_lock::<Text>().map(|text| text.clone()),
        }
    }
}

/// What lies at the end of a path through plain arrays and maps.
enum Sighting<'a> {
    Object(ObjectId, Trail<'a>),
    Answer(Dynamic),
    Data,
}

fn sight<'a>(value: &Dynamic, trail: Trail<'a>) -> Sighting<'a> {
    if let Some(object) = as_object(value).filter(|_| trail.enters_objects()) {
        return Sighting::Object(object, trail);
    }
    let Some((_, key, rest)) = trail.advance() else {
        return if matches!(trail.access.action, Action::Read) {
            Sighting::Answer(value.flatten_clone())
        } else {
            Sighting::Data
        };
    };
    if let Some(items) = value.read_lock::<Array>() {
        key.as_position(items.len()).map_or(Sighting::Data, |at| sight(&items[at], rest))
    } else if let Some(entries) = value.read_lock::<Map>() {
        key.as_text().and_then(|key| entries.get(key.as_str())).map_or(Sighting::Data, |item| sight(item, rest))
    } else if let (Some(text), Action::Read, []) = (value.read_lock::<Text>(), &trail.access.action, rest.steps) {
        super::shortcut::character(&text, &key).map_or(Sighting::Data, Sighting::Answer)
    } else {
        Sighting::Data
    }
}

impl Interpreter {
    pub(super) fn visit_access(
        &self,
        site: &Site,
        access: &Access,
        context: &mut EvalContext,
        values: &mut [Dynamic],
    ) -> Outcome {
        let (root, values) = values.split_at_mut(usize::from(matches!(access.root, Root::Expression)));
        let (indexes, args) =
            values.split_at_mut(access.path.iter().filter(|step| matches!(step.kind, StepKind::Index)).count());
        let trail = Trail { site, access, steps: &access.path, indexes };
        match (&access.root, &access.action) {
            (Root::Receiver, _) => {
                self.follow_object(self.activation.get().this.ok_or_else(unbound_this)?, trail, args)
            }
            (Root::Super, Action::Send(call)) if access.path.is_empty() => {
                self.ask_super(call.message, &call.name, args)
            }
            (Root::Super, _) => Err(Fault::new("`super` takes only messages")
                .help("an inherited slot is the object's own: reach it through `this`")),
            (Root::This, _) => self.follow_data(context.this_ptr_mut().ok_or_else(unbound_this)?, trail, args),
            (Root::Expression, _) => self.follow_data(&mut root[0], trail, args),
            (Root::Constant(name), _) => {
                let sighting = site.source.constants.borrow().get(name).map(|constant| sight(constant, trail));
                if let Some(Sighting::Answer(value)) = sighting {
                    Ok(value)
                } else {
                    lend_constant(super::constant(site, name)?, name, self.handling(trail, args), |constant| {
                        self.follow_data(constant, trail, args)
                    })
                }
            }
            (Root::Variable(name), _) => match context.scope().get(name).map(|variable| sight(variable, trail)) {
                Some(Sighting::Object(object, rest)) => self.follow_object(object, rest, args),
                Some(Sighting::Answer(value)) => Ok(value),
                Some(Sighting::Data) => lend(context.scope_mut(), name, self.handling(trail, args), |variable| {
                    self.follow_data(variable, trail, args)
                }),
                None => self.follow_data(&mut self.function_or_unknown(name, site, context.scope())?, trail, args),
            },
        }
    }

    #[inline]
    pub(super) fn follow_object(&self, object: ObjectId, trail: Trail, args: &mut [Dynamic]) -> Outcome {
        match (trail.advance(), &trail.access.action) {
            (None, Action::Send(call)) => match args.split_first_mut() {
                Some((closure, args)) if closure.is_fnptr() && call.name == "call" => {
                    self.call_pointer(&closure.take().cast(), Some(&mut Dynamic::from(object)), args)
                }
                _ => self.deliver(object, call.message, &call.name, None, args),
            },
            (None, _) => Err(Fault::new("`this` cannot be given another value")),
            (Some((step @ Step { kind: StepKind::Field { slot, .. }, .. }, _, rest)), _) => {
                if !self.activation.get().is_inside(object) {
                    return Err(trail.blame(step, self.foreign_slot(object, *slot)));
                }
                self.follow_slot(object, *slot, step, rest, args)
            }
            (Some((step, ..)), _) => {
                Err(trail
                    .blame(step, Fault::new(format!("{} is an object, not a list or a map", self.introduce(object)))))
            }
        }
    }

    fn follow_slot(
        &self,
        object: ObjectId,
        slot: Symbol,
        step: &Step,
        mut trail: Trail,
        args: &mut [Dynamic],
    ) -> Outcome {
        let world = self.world();
        let mut value = world.slot(object, slot).map_err(|error| trail.blame(step, self.slot_fault(error)))?;
        let mut keys = SmallVec::<[Value; 2]>::new();
        while let Some((_, key, rest)) = trail.advance() {
            let key = match (key, value) {
                (Key::Field(name), Value::Map(_)) => Value::Text(name.clone()),
                (Key::Index(index), Value::List(_) | Value::Map(_) | Value::Vector(_) | Value::Table(_)) => {
                    to_value(index)?
                }
                _ => break,
            };
            value = match (value.child(&key), value, &key) {
                (Some(child), ..) => child,
                (None, Value::Map(_), Value::Text(_)) | (None, Value::Table(_), _) => &Value::Nothing,
                _ => break,
            };
            keys.push(key);
            trail = rest;
        }
        let changed = match (value, &trail.access.action, trail.steps.is_empty()) {
            (&Value::Object(inner), ..) if trail.enters_objects() => {
                drop(world);
                return self.follow_object(inner, trail, args);
            }
            (Value::Text(text), Action::Read, false)
                if trail.steps.len() == 1
                    && let Some(character) =
                        trail.advance().and_then(|(_, key, _)| super::shortcut::character(text, &key)) =>
            {
                return Ok(character);
            }
            (_, Action::Read, true) => return Ok(to_dynamic(value)),
            (_, Action::Assign, true) => Some(to_value(&args[0])?),
            (&Value::Int(number), Action::Update { operator, .. }, true) => {
                add_integers(number, operator, &args[0]).map(Value::Int)
            }
            (_, Action::Send(call), true)
                if let Some(answer) = super::shortcut::ask_stored(call.shortcut, value, args) =>
            {
                return Ok(answer);
            }
            (Value::List(_), Action::Send(call), true) if call.shortcut == Shortcut::Push => {
                drop(world);
                return self.push_onto_slot(object, slot, &keys, to_value(&args[0])?);
            }
            _ => None,
        };
        let value = changed.is_none().then(|| value.clone());
        drop(world);
        match (changed, value) {
            (Some(changed), _) => self.store(object, slot, &keys, changed).map(|()| Dynamic::UNIT),
            (None, value) => self.follow_stored_data(object, slot, &keys, value.unwrap_or_default(), trail, args),
        }
    }

    /// Lets Rhai work on a copy of stored data. Only a copy that really changed is written back.
    fn follow_stored_data(
        &self,
        object: ObjectId,
        slot: Symbol,
        keys: &[Value],
        stored: Value,
        trail: Trail,
        args: &mut [Dynamic],
    ) -> Outcome {
        let (mut copy, handling) = (to_dynamic(&stored), self.handling(trail, args));
        let answer = self.follow_data(&mut copy, trail, args)?;
        if handling == Handling::Read {
            return Ok(answer);
        }
        let changed = to_value(&copy)?;
        if changed.is_plainly(&stored) {
            return Ok(answer);
        }
        if handling == Handling::Scripted && !self.still_holds(object, slot, keys, &stored) {
            return Err(Fault::new(format!(
                "the slot `{slot}` was changed by something else in the middle of this change"
            ))
            .help("one of the two changes would be lost; work out the new value first, and then store it"));
        }
        self.store(object, slot, keys, changed).map(|()| answer)
    }

    fn still_holds(&self, object: ObjectId, slot: Symbol, keys: &[Value], value: &Value) -> bool {
        let world = self.world();
        let now = world.slot(object, slot).ok().and_then(|whole| keys.iter().try_fold(whole, Value::child));
        now.unwrap_or(&Value::Nothing).is_plainly(value)
    }

    #[inline]
    fn store(&self, object: ObjectId, slot: Symbol, keys: &[Value], value: Value) -> Outcome<()> {
        if keys.is_empty() {
            return Ok(self.world_mut().set_slot(object, slot, value)?);
        }
        if keys.len() + value.depth() > MAX_NESTING {
            return Err(WorldError::TooDeep.into());
        }
        Ok(self.world_mut().edit_slot(object, slot, |stored| stored.edit(keys, |element| *element = value))??)
    }

    fn push_onto_slot(&self, object: ObjectId, slot: Symbol, keys: &[Value], item: Value) -> Outcome {
        if keys.len() + item.depth() >= MAX_NESTING {
            return Err(WorldError::TooDeep.into());
        }
        let push = |list: &mut Value| {
            if let Value::List(items) = list {
                std::rc::Rc::make_mut(items).push(item);
            }
        };
        self.world_mut().edit_slot(object, slot, |stored| stored.edit(keys, push))??;
        Ok(Dynamic::UNIT)
    }
}

/// `+=` and `-=` on integers, which are most updates. Rhai does the rest, and reports overflow.
#[inline]
pub(super) fn add_integers(number: i64, operator: &Token, operand: &Dynamic) -> Option<i64> {
    match operator {
        Token::PlusAssign => number.checked_add(operand.as_int().ok()?),
        Token::MinusAssign => number.checked_sub(operand.as_int().ok()?),
        _ => None,
    }
}
