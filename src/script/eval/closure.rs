//! Closures, and the other values that can be called.
//!
//! A closure remembers on whose behalf it was written. So it can use that object's slots wherever
//! it runs, and it gains nothing from being called by another object's method.

use std::rc::Rc;

use rhai::{Dynamic, EvalContext, FnPtr, NativeCallContext, Position, Scope};

use super::{Activation, Callee, Values};
use crate::script::budget::Nesting;
use crate::script::convert::check_nesting;
use crate::script::engine::{RhaiOutcome, Templates, alive, native_pointer};
use crate::script::source::Source;
use crate::script::syntax::{Function, unreserved};
use crate::script::{Fault, Interpreter, Outcome, as_object};
use crate::text::counted;
use crate::world::{ObjectId, Text};

pub struct Closure {
    code: Rc<Function>,
    /// One for each leading parameter. A name that was no variable, such as a function's, has no value.
    captured: Vec<Option<Dynamic>>,
    /// A named function has none, and runs on its caller's behalf.
    activation: Option<Activation>,
}

/// Curried into a native function value, so that it can be told from others and its copies cannot.
pub struct Identity;

impl Closure {
    fn arity(&self) -> usize {
        self.code.params.len() - self.captured.len()
    }
}

impl Drop for Closure {
    /// Closures that capture closures can form a chain of any length.
    fn drop(&mut self) {
        stacker::maybe_grow(1 << 20, 16 << 20, || self.captured.clear());
    }
}

fn closure_in(value: &Dynamic) -> Option<Rc<Closure>> {
    value.read_lock::<Rc<Closure>>().map(|closure| closure.clone())
}

pub fn closure_code(pointer: &FnPtr) -> Option<Rc<Function>> {
    pointer.curry().first().and_then(closure_in).map(|closure| closure.code.clone())
}

/// How many arguments a closure takes, if it is one of ours with nothing curried.
pub fn closure_arity(pointer: &FnPtr) -> Option<usize> {
    if let [closure] = pointer.curry() { closure_in(closure).map(|closure| closure.arity()) } else { None }
}

impl Interpreter {
    /// Calls a closure on behalf of someone other than its author, as a contract's condition is.
    pub(super) fn call_as(
        &self,
        activation: Activation,
        pointer: &FnPtr,
        this: &mut Dynamic,
        args: &mut [Dynamic],
    ) -> Outcome {
        let closure =
            pointer.curry().first().and_then(closure_in).ok_or_else(|| Fault::new("a condition must be a closure"))?;
        self.run_closure(&closure, activation, Some(this), args)
    }

    pub(super) fn close_over(&self, code: &Rc<Function>, captures: usize, scope: &mut Scope) -> Dynamic {
        let mut capture = |name: &Text| match scope.get_mut(name) {
            Some(variable) => {
                *variable = variable.take().into_shared();
                Some(variable.clone())
            }
            None => scope.get(name).cloned(),
        };
        let captured = code.params[..captures].iter().map(&mut capture).collect();
        self.pointer_to(Closure { code: code.clone(), captured, activation: Some(self.activation.get()) })
    }

    /// Wraps a closure in a pointer that Rhai's `map`, `filter` and the rest can call.
    fn pointer_to(&self, closure: Closure) -> Dynamic {
        let mut pointer = match closure.arity() {
            1 if !closure.code.body().uses_this => &self.templates.unary_stub,
            arity => &self.templates.stubs[arity.min(self.templates.stubs.len() - 1)],
        }
        .clone();
        pointer.add_curry(Dynamic::from(Rc::new(closure)));
        pointer.into()
    }

    /// A function as a value, if there is one of that name.
    pub(in crate::script) fn function_value(&self, name: &str, from: &Rc<Source>) -> Option<Dynamic> {
        let name = unreserved(name);
        if let Some(code) = self.find_function(name, None, from) {
            // Of several functions of one name, the arguments choose.
            if self.program().functions_named(name).iter().any(|other| other.params.len() != code.params.len()) {
                return Some(self.pointer_by_name(name, from));
            }
            return Some(self.pointer_to(Closure { code, captured: Vec::new(), activation: None }));
        }
        // Many of these names are also likely names for a variable that was forgotten.
        matches!(self.resolve(name, 1, from), Callee::Maker(_)).then(|| self.pointer_by_name(name, from))
    }

    pub(in crate::script) fn pointer_by_name(&self, name: &str, from: &Rc<Source>) -> Dynamic {
        let (name, from) = (name.to_owned(), from.clone());
        self.callable(move |me, args| {
            me.call_callee(&me.resolve(&name, args.len(), &from), &name, args, &|| from.at(Position::START))
        })
    }

    /// What `get_method` answers. As in the assignment, the receiver may be passed again as the first argument.
    pub(in crate::script) fn bound_method(&self, object: ObjectId, message: Text) -> Dynamic {
        self.callable(move |me, args| {
            let class = me.world().class_of(object)?;
            let takes_all = me.answers(class, crate::world::Symbol::message(&message), args.len());
            match args.first().and_then(as_object) {
                Some(receiver) if !takes_all => me.ask(receiver, &message, &mut args[1..]),
                _ => me.ask(object, &message, args),
            }
        })
    }

    fn callable(&self, call: impl Fn(&Self, &mut [Dynamic]) -> Outcome + 'static) -> Dynamic {
        let me = self.me.clone();
        let mut pointer = native_pointer(move |args| {
            let (me, mut args) = (alive(&me)?, args.iter().skip(1).map(|arg| arg.flatten_clone()).collect::<Values>());
            me.on_call_from_rhai(|| call(&me, &mut args))
        });
        pointer.add_curry(Dynamic::from(Rc::new(Identity)));
        pointer.into()
    }

    pub(in crate::script) fn call_pointer(
        &self,
        pointer: &FnPtr,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
    ) -> Outcome {
        if let Some(closure) = pointer.curry().first().and_then(closure_in) {
            let mut args: Values =
                pointer.curry()[1..].iter().cloned().chain(args.iter_mut().map(Dynamic::take)).collect();
            return self.call_closure(&closure, this, &mut args);
        }
        let outcome = self.with_machine(|machine| {
            let context = NativeCallContext::from((&self.engine, "call", None, &machine.global, Position::NONE));
            pointer.call_raw(&context, this, args)
        });
        self.back_from_rhai(outcome)
    }

    /// Rhai's `sort` and `dedup` pass over an error in their closure, so it is raised here.
    #[inline]
    pub(super) fn back_from_rhai(&self, outcome: RhaiOutcome) -> Outcome {
        match self.failed_callback.take() {
            Some(fault) => Err(fault),
            None => outcome.map_err(|error| self.explain(*error, None)),
        }
    }

    /// Runs what one of Rhai's own functions has called, unless an earlier such call has failed.
    #[inline]
    fn on_call_from_rhai(&self, work: impl FnOnce() -> Outcome) -> RhaiOutcome {
        let outcome = self.failed_callback.take().map_or_else(work, Err);
        Ok(outcome.inspect_err(|fault| self.failed_callback.set(Some(fault.clone())))?)
    }

    fn call_closure(&self, closure: &Closure, this: Option<&mut Dynamic>, args: &mut [Dynamic]) -> Outcome {
        if args.len() != closure.arity() {
            return Err(Fault::new(format!(
                "this closure takes {}, but was given {}",
                counted(closure.arity(), "argument"),
                args.len()
            )));
        }
        match closure.activation {
            Some(activation) => self.run_closure(closure, activation, this, args),
            None => self.call_function(&closure.code, this, args),
        }
    }

    fn run_closure(
        &self,
        closure: &Closure,
        activation: Activation,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
    ) -> Outcome {
        let values = closure.captured.iter().cloned().chain(args.iter_mut().map(|arg| Some(arg.take())));
        let variables =
            closure.code.params.iter().zip(values).filter_map(|(name, value)| Some((name.as_str(), value?)));
        self.budget.nested(Nesting::Call, || self.run(&closure.code, activation, this, variables))
    }

    pub(in crate::script) fn call_from_stub(&self, context: &mut EvalContext) -> RhaiOutcome {
        let mut args: Values = Templates::STUB_PARAMS
            .iter()
            .map_while(|name| context.scope_mut().get_mut(name).map(Dynamic::take))
            .collect();
        self.call_back(context.this_ptr_mut(), &mut args)
    }

    /// Rhai offers the element as `this` before any arguments, so the last value is the one wanted.
    pub(in crate::script) fn call_from_unary_stub(&self, args: &mut [&mut Dynamic]) -> RhaiOutcome {
        let mut args: Values =
            args.first().into_iter().chain(args.iter().skip(1).last()).map(|arg| arg.flatten_clone()).collect();
        self.call_back(None, &mut args)
    }

    fn call_back(&self, this: Option<&mut Dynamic>, args: &mut [Dynamic]) -> RhaiOutcome {
        let closure = args.first().and_then(closure_in).ok_or_else(|| Fault::new("this name is askworld's own"))?;
        self.on_call_from_rhai(|| {
            let value = self.call_closure(&closure, this, &mut args[1..])?;
            check_nesting(&value).map(|()| value)
        })
    }
}
