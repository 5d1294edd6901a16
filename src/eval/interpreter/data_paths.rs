//! Follows a path through values that are not objects, and leaves to Rhai whatever is unusual.

use rhai::{Array, Dynamic, Map};

use super::access::{PathAction, PathKey, RemainingPath};
use super::frame::Values;
use super::operators::arithmetic;
use crate::eval::bridge::rhai_functions::character;
use crate::eval::{
    Callee, Context, Mistake, Operand, Procedure, as_object, check_nesting, is_same_value,
};
use crate::report::Outcome;
use crate::syntax::{Call, PathStep, field_asts};
use crate::world::{MAX_NESTING, Text, WorldError};

fn procedure_in(value: &Dynamic) -> Option<Procedure> {
    value
        .is_variant()
        .then(|| value.read_lock::<Procedure>().map(|it| it.clone()))?
}

/// The closure that a map answers this message with.
pub(in crate::eval) fn method_in(map: &Dynamic, call: &Call) -> Option<Procedure> {
    procedure_in(map.read_lock::<Map>()?.get(call.name.as_str())?)
}

impl Context<'_> {
    #[inline]
    pub(in crate::eval) fn follow(
        &self,
        root: &mut Operand,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        match root {
            Operand::Object(object) if path.enters_objects() => {
                self.follow_object(*object, path, args)
            }
            Operand::Plain(value) if !path.steps.is_empty() => self.follow_data(value, path, args),
            // What is done to the whole may turn an object into plain data, or the reverse.
            _ => {
                let mut value = root.take().into_dynamic();
                let outcome = self.follow_data(&mut value, path, args);
                *root = value.into();
                outcome
            }
        }
    }

    pub(in crate::eval) fn follow_data(
        &self,
        target: &mut Dynamic,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        if path.enters_objects() {
            if let Some(object) = as_object(target) {
                return self.follow_object(object, path, args);
            } else if path.is_optional && target.is_unit() {
                return Ok(Operand::NOTHING);
            }
        }
        let Some((step, key, rest)) = path.advance() else {
            return self.act(target, path.act, args);
        };
        if path.steps.len() > MAX_NESTING && self.handling(path.act, args).may_change {
            return Err(WorldError::TooDeep.into());
        }
        if let Some(mut items) = target.write_lock::<Array>()
            && let Some(at) = key.as_position(items.len())
        {
            return self.follow_data(&mut items[at], rest, args);
        }
        let is_assignment = rest.steps.is_empty() && matches!(path.act, PathAction::Assign);
        if let Some(mut entries) = target.write_lock::<Map>()
            && let Some(outcome) = key.with_text(|key| match entries.get_mut(key.as_str()) {
                Some(item) => self.follow_data(item, rest, args),
                None if is_assignment => {
                    self.follow_data(entries.entry(key.as_str().into()).or_default(), rest, args)
                }
                None => self.follow_data(&mut Dynamic::from(()), rest, args),
            })
        {
            return outcome;
        }
        self.follow_element(target, (step, key, rest), is_assignment, args)
    }

    /// For an element that only Rhai can read or write.
    #[inline(never)]
    fn follow_element(
        &self,
        target: &mut Dynamic,
        (step, key, rest): (&PathStep, PathKey, RemainingPath),
        is_assignment: bool,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        if let PathKey::Index(index) = key {
            let text_bytes = target.read_lock::<Text>().map_or(0, |text| text.len());
            self.pay_for_indexing(text_bytes, Some(index))?;
        }
        if let (PathAction::Read, []) = (rest.act, rest.steps)
            && let Some(character) = target
                .read_lock::<Text>()
                .and_then(|text| character(&text, key))
        {
            return Ok(character);
        }
        let placed = |fault: crate::report::Fault| fault.at(self.at(step.spot));
        let mut element = if is_assignment {
            Dynamic::UNIT
        } else {
            self.element(target, key, None).map_err(placed)?
        };
        let is_object = rest.enters_objects() && as_object(&element).is_some();
        let may_change = !is_object && self.handling(rest.act, args).may_change;
        let before =
            (may_change && matches!(rest.act, PathAction::Send(_))).then(|| element.clone());
        let answer = self.follow_data(&mut element, rest, args)?;
        if may_change && before.is_none_or(|before| !is_same_value(&before, &element)) {
            self.element(target, key, Some(element))
                .map(drop)
                .map_err(placed)?;
        }
        Ok(answer)
    }

    /// Reads an element or a property, or writes `item` to it.
    fn element(
        &self,
        target: &mut Dynamic,
        key: PathKey,
        item: Option<Dynamic>,
    ) -> Outcome<Dynamic> {
        let which = usize::from(item.is_some());
        let outcome = match key {
            PathKey::Field(field) => {
                self.bridge()
                    .run(&field_asts(&field.property)[which], target, None, item)
            }
            PathKey::Index(index) => self.bridge().run(
                &self.bridge().element_asts[which],
                target,
                Some(index.clone().into_dynamic()),
                item,
            ),
        };
        outcome.map_err(|error| match (&*error, key) {
            (rhai::EvalAltResult::ErrorDotExpr(..), PathKey::Field(field)) => {
                self.explain(Mistake::NoField {
                    owner: self.bridge().type_of(target),
                    field: &field.name,
                })
            }
            _ => self.fault_of(error),
        })
    }

    #[inline]
    fn act(&self, target: &mut Dynamic, act: PathAction, args: &mut [Operand]) -> Outcome<Operand> {
        match act {
            PathAction::Read => return self.copy(target),
            PathAction::Send(call) => return self.send_to_data(target, call, args),
            PathAction::Pass(call, native) => {
                return self.call_native(&call.name, native, Some(target), args);
            }
            PathAction::Assign => {
                args[0].plain().map_or(Ok(()), check_nesting)?;
                *target = args[0].take().into_dynamic();
            }
            PathAction::Update(operator) => {
                let result = target
                    .as_int()
                    .ok()
                    .zip(args[0].as_int())
                    .and_then(|(a, b)| arithmetic(a, operator.op, b));
                match result {
                    Some(result) => {
                        if let Some(mut number) = target.write_lock::<i64>() {
                            *number = result;
                        }
                    }
                    None => self.update_data(target, operator, args[0].take())?,
                }
            }
        }
        Ok(Operand::NOTHING)
    }

    #[inline(never)]
    fn send_to_data(
        &self,
        target: &mut Dynamic,
        call: &Call,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        if call.name == "call" {
            if let Some(procedure) = procedure_in(target) {
                return self.call_procedure(&procedure, None, args, call.spot);
            } else if let Some(procedure) =
                args.first().and_then(Operand::plain).and_then(procedure_in)
            {
                return self.call_procedure(&procedure, Some(target), &mut args[1..], call.spot);
            }
        }
        let callee = self.callee_for_data(call);
        if !matches!(*callee, Callee::Primitive(_))
            && let Some(procedure) = method_in(target, call)
        {
            return self.call_procedure(&procedure, Some(target), args, call.spot);
        }
        match self
            .method_for_number(target, call)
            .as_ref()
            .unwrap_or(&callee)
        {
            Callee::Function(function) => self.call_function(function, Some(target), args),
            &Callee::Rhai(native) if native.is_known && !target.is_unit() => {
                self.call_native(&call.name, native, Some(target), args)
            }
            &Callee::Rhai(native) => self
                .call_native(&call.name, native, Some(target), args)
                .map_err(|fault| {
                    let others = args
                        .iter()
                        .map(|arg| self.bridge().type_of(&arg.as_dynamic()));
                    let types = [self.bridge().type_of(target)]
                        .into_iter()
                        .chain(others)
                        .collect();
                    let mistake = Mistake::NoFunctionFor {
                        value: &Operand::copy_of(target),
                        name: &call.name,
                        types,
                    };
                    if fault.location().is_none() && !fault.is_limit() && !fault.ends_command() {
                        self.explain(mistake)
                    } else {
                        fault
                    }
                }),
            callee => {
                let mut args: Values = [self.copy(target)?]
                    .into_iter()
                    .chain(args.iter_mut().map(Operand::take))
                    .collect();
                self.call_callee(callee, &call.name, &mut args, call.spot)
            }
        }
    }
}
