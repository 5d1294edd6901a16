//! Follows a path through values that are not objects, and leaves to Rhai whatever is unusual.

use rhai::{Array, Dynamic, Expr, FnPtr, Map};

use super::Callee;
use super::access::{Key, Trail, add_integers};
use super::lending::Handling;
use crate::script::convert::check_nesting;
use crate::script::syntax::{Action, Call, Step, StepKind};
use crate::script::{Fault, Interpreter, Outcome, as_object, is_same_value};
use crate::world::{MAX_NESTING, WorldError};

impl Interpreter {
    pub(super) fn follow_data(&self, target: &mut Dynamic, trail: Trail, args: &mut [Dynamic]) -> Outcome {
        if let Some(object) = as_object(target).filter(|_| trail.enters_objects()) {
            return self.follow_object(object, trail, args);
        }
        if trail.access.is_optional && target.is_unit() && trail.enters_objects() {
            return Ok(Dynamic::UNIT);
        }
        let Some((step, key, rest)) = trail.advance() else { return self.act(target, trail, args) };
        if let Some(mut items) = target.write_lock::<Array>()
            && let Some(at) = key.as_position(items.len())
        {
            return self.follow_data(&mut items[at], rest, args);
        }
        let is_assignment = rest.steps.is_empty() && matches!(trail.access.action, Action::Assign);
        if let Some(mut entries) = target.write_lock::<Map>()
            && let Some(key) = key.as_text()
        {
            return match entries.get_mut(key.as_str()) {
                Some(item) => self.follow_data(item, rest, args),
                None if is_assignment => self.follow_data(entries.entry(key.as_str().into()).or_default(), rest, args),
                None => self.follow_data(&mut Dynamic::from(()), rest, args),
            };
        }
        let mut element =
            if is_assignment { Dynamic::UNIT } else { self.through_rhai(target, trail, step, &key, None)? };
        let is_object = rest.enters_objects() && as_object(&element).is_some();
        let handling = if is_object { Handling::Read } else { self.handling(trail, args) };
        let before = (handling == Handling::Scripted).then(|| element.clone());
        let answer = self.follow_data(&mut element, rest, args)?;
        if handling != Handling::Read && before.is_none_or(|before| !is_same_value(&before, &element)) {
            self.through_rhai(target, trail, step, &key, Some(element)).map(drop)?;
        }
        Ok(answer)
    }

    /// Reads an element or a property, or writes `value` to it.
    fn through_rhai(
        &self,
        target: &mut Dynamic,
        trail: Trail,
        step: &Step,
        key: &Key,
        value: Option<Dynamic>,
    ) -> Outcome {
        let (get, set) = match &step.kind {
            StepKind::Field { get, set, .. } => (get, set),
            StepKind::Index => (&self.templates.get_element, &self.templates.set_element),
        };
        let code = if value.is_some() { set } else { get };
        let key = if let Key::Index(index) = key { Some(("key", Dynamic::clone(index))) } else { None };
        self.run_scrap(code, target, key.into_iter().chain(value.map(|value| ("value", value))))
            .map_err(|fault| trail.blame(step, fault))
    }

    fn run_scrap<'a>(
        &self,
        code: &Expr,
        this: &mut Dynamic,
        variables: impl Iterator<Item = (&'a str, Dynamic)>,
    ) -> Outcome {
        self.evaluate(code, Some(this), variables).map_err(|error| self.explain(*error, None))
    }

    fn act(&self, target: &mut Dynamic, trail: Trail, args: &mut [Dynamic]) -> Outcome {
        if trail.access.path.len() > MAX_NESTING && self.handling(trail, args) != Handling::Read {
            return Err(WorldError::TooDeep.into());
        }
        match &trail.access.action {
            Action::Read => return Ok(target.flatten_clone()),
            Action::Send(call) => return self.send_to_data(target, trail, call, args),
            Action::Assign => {
                check_nesting(&args[0])?;
                *target = args[0].take();
            }
            Action::Update { operator, apply } => {
                match target.as_int().ok().and_then(|number| add_integers(number, operator, &args[0])) {
                    Some(sum) => *target = sum.into(),
                    None => drop(self.run_scrap(apply, target, [("value", args[0].take())].into_iter())?),
                }
            }
        }
        Ok(Dynamic::UNIT)
    }

    fn send_to_data(&self, target: &mut Dynamic, trail: Trail, call: &Call, args: &mut [Dynamic]) -> Outcome {
        if let Some(outcome) = super::shortcut::send(call.shortcut, target, args) {
            return outcome;
        }
        let pointer = |value: &Dynamic| value.read_lock::<FnPtr>().map(|pointer| pointer.clone());
        match call.name.as_str() {
            "call" | "curry" | "print" | "debug"
                if target.is_fnptr() || !args.first().is_some_and(Dynamic::is_fnptr) =>
            {
                let mut args: super::Values =
                    [target.flatten_clone()].into_iter().chain(args.iter_mut().map(Dynamic::take)).collect();
                let callee = self.cached(call, || self.resolve(&call.name, args.len(), &trail.site.source));
                return self.call_callee(&callee, &call.name, &mut args, &|| trail.site.location());
            }
            "call" => {
                if let Some(closure) = pointer(&args[0]) {
                    return self.call_pointer(&closure, Some(target), &mut args[1..]);
                }
            }
            _ => {}
        }
        if let Some(closure) = target.read_lock::<Map>().and_then(|entries| pointer(entries.get(call.name.as_str())?)) {
            return self.call_pointer(&closure, Some(target), args);
        }
        if (target.is_int() || target.is_float()) && self.program.borrow().extends_numbers {
            let typed = format!("{}.{}", target.type_name(), call.name);
            if let Some(function) = self.find_function(&typed, Some(args.len()), &trail.site.source) {
                return self.call_function(&function, Some(target), args);
            }
        }
        // A plain function is a method of data only if it uses `this`, so `fn len()` does not capture `list.len()`.
        let own = || {
            self.find_function(&call.name, Some(args.len()), &trail.site.source)
                .filter(|function| function.body().uses_this)
        };
        if let Callee::Function(function) = self.cached(call, || own().map_or(Callee::Rhai, Callee::Function)) {
            return self.call_function(&function, Some(target), args);
        }
        self.call_rhai(&call.name, Some(target), args).map_err(|fault| {
            let is_message = || self.program().methods().any(|method| method.message() == call.message);
            let is_unknown =
                fault.location().is_none() && (target.is_unit() || !self.rhai_functions().contains(call.name.as_str()));
            let plain = || self.find_function(&call.name, Some(call.arity + 1), &trail.site.source);
            if is_unknown && (target.is_unit() || is_message()) {
                self.not_an_object(target, &call.name)
            } else if is_unknown && let Some(function) = plain() {
                Fault::new(format!("`{}` is a plain function, not a method", call.name))
                    .help(format!("pass the value as its first argument, as in `{}`", function.usage()))
            } else {
                fault
            }
        })
    }
}
