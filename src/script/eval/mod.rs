//! Answers the sites that `syntax` made, and runs bodies of code on Rhai's evaluator.

mod access;
mod call;
mod closure;
mod data;
mod enforce;
mod guard;
mod lending;
mod send;
mod shortcut;

use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Expr, Expression, GlobalRuntimeState, Map, Scope};
use smallvec::SmallVec;

pub use call::{Callee, HostFunctions};
pub use closure::{Closure, Identity, closure_arity, closure_code};
pub use enforce::Enforcer;
pub use send::Dispatch;

use super::convert::{check_nesting, optional_object};
use super::engine::RhaiOutcome;
use super::fault::Kind;
use super::source::Source;
use super::syntax::{Function, Site, SiteKind};
use super::{Fault, Interpreter, Outcome};
use crate::world::{ObjectId, Symbol};

/// The stack that one body may use before it reaches the next, at the deepest nesting that parses.
const STACK_RED_ZONE: usize = 4 << 20;

pub type Values = SmallVec<[Dynamic; 4]>;

/// On whose behalf code is running.
#[derive(Clone, Copy, Default)]
pub struct Activation {
    /// The receiver, in a method and in the closures written in it.
    pub this: Option<ObjectId>,
    /// Who the messages sent from here are from. It lasts into the plain functions that a method calls.
    pub actor: Option<ObjectId>,
    pub sender: Option<ObjectId>,
    /// The class that defines the running method.
    pub class: Option<Symbol>,
}

impl Activation {
    /// Whether this code may use the slots and private messages of `object`.
    fn is_inside(self, object: ObjectId) -> bool {
        self.this == Some(object) && self.actor == Some(object)
    }
}

/// What Rhai needs to evaluate one body. These are pooled, which keeps their caches warm.
pub struct Machine {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Interpreter {
    #[inline]
    fn with_machine<T>(&self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let pooled = self.machines.borrow_mut().pop();
        let mut machine = pooled.unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.templates.stub_module.clone());
            Box::new(Machine { global, caches: Caches::new(), scope: Scope::new() })
        });
        let outcome = work(&mut machine);
        machine.scope.clear();
        self.machines.borrow_mut().push(machine);
        outcome
    }

    /// Evaluates `code` with these variables in scope.
    #[inline]
    fn evaluate<'a>(
        &self,
        code: &Expr,
        this: Option<&mut Dynamic>,
        variables: impl Iterator<Item = (&'a str, Dynamic)>,
    ) -> RhaiOutcome {
        self.with_machine(|Machine { global, caches, scope }| {
            for (name, value) in variables {
                scope.push_dynamic(name, value);
            }
            EvalContext::new(&self.engine, global, caches, scope, this).eval_expression_tree(&code.into())
        })
    }

    /// Evaluates a top-level statement, whose variables stay in `scope`. A `return` ends the script.
    pub(super) fn run_statement(
        &self,
        code: &Expr,
        source: &Rc<Source>,
        scope: &mut Scope<'static>,
    ) -> Outcome<std::ops::ControlFlow<Dynamic, Dynamic>> {
        let outcome = self.with_machine(|Machine { global, caches, .. }| {
            #[allow(deprecated, reason = "Rhai marks this as volatile, not as outdated")]
            EvalContext::new(&self.engine, global, caches, scope, None).eval_expression_tree_raw(&code.into(), false)
        });
        outcome
            .map(std::ops::ControlFlow::Continue)
            .or_else(|error| self.returned(*error, source).map(std::ops::ControlFlow::Break))
    }

    #[inline]
    fn run<'a>(
        &self,
        function: &Function,
        activation: Activation,
        this: Option<&mut Dynamic>,
        variables: impl Iterator<Item = (&'a str, Dynamic)>,
    ) -> Outcome {
        let caller = self.activation.replace(activation);
        let outcome = stacker::maybe_grow(STACK_RED_ZONE, 16 * STACK_RED_ZONE, || {
            self.evaluate(function.code(), this, variables)
        });
        self.activation.set(caller);
        outcome.or_else(|error| self.returned(*error, &function.source))
    }

    fn returned(&self, error: EvalAltResult, source: &Rc<Source>) -> Outcome {
        match error {
            EvalAltResult::Return(value, _) => Ok(value),
            _ => Err(self.explain(error, Some(source))),
        }
    }

    pub(super) fn visit(&self, site: &Site, context: &mut EvalContext, inputs: &[Expression]) -> RhaiOutcome {
        let outcome = match &site.kind {
            SiteKind::Call(call) => self
                .visit_call(site, call, context, inputs)?
                .map_err(|fault| self.explain_call(fault, &call.name, context.scope())),
            SiteKind::Access(access) => {
                let mut values = evaluate_all(context, inputs)?;
                self.visit_access(site, access, context, &mut values)
            }
            SiteKind::Receiver => Ok(optional_object(self.activation.get().this)),
            SiteKind::Name(name) => match context.scope().get(name) {
                Some(value) => Ok(value.flatten_clone()),
                None => self.function_or_unknown(name, site, context.scope()),
            },
            SiteKind::Constant(name) => constant(site, name),
            SiteKind::Closure { code, captures } => Ok(self.close_over(code, *captures, context.scope_mut())),
            SiteKind::Literal { .. } => {
                let value = context.eval_expression_tree(&inputs[0])?;
                check_nesting(&value).map(|()| value)
            }
            SiteKind::Caught(name) => {
                if let Some(caught) = context.scope_mut().get_mut(name) {
                    *caught = caught.take().try_cast_result::<Fault>().map_or_else(|thrown| thrown, caught_value);
                }
                Ok(Dynamic::UNIT)
            }
        };
        outcome.map_err(|fault| fault.at(site.location()).into())
    }

    fn function_or_unknown(&self, name: &str, site: &Site, scope: &Scope) -> Outcome {
        self.function_value(name, &site.source).ok_or_else(|| {
            self.unknown_variable(name, &site.source, scope.iter_raw().map(|(name, ..)| name.to_owned()).collect())
        })
    }
}

fn constant(site: &Site, name: &str) -> Outcome {
    let constant = site.source.constants.borrow().get(name).cloned();
    constant.ok_or_else(|| {
        Fault::new(format!("`global::{name}` needs a top-level `const {name}` in the same file, or on the same line"))
    })
}

/// A `return` or a `break` inside an argument passes through as Rhai's error, so these are not faults yet.
#[inline]
fn evaluate_all(context: &mut EvalContext, inputs: &[Expression]) -> RhaiOutcome<Values> {
    let mut values = Values::new();
    for input in inputs {
        values.push(context.eval_expression_tree(input)?.flatten());
    }
    Ok(values)
}

/// What `catch` receives: the value thrown, or a map like the one for Rhai's own errors.
fn caught_value(fault: Fault) -> Dynamic {
    if let Kind::Thrown(value) = fault.kind() {
        return value.clone();
    }
    let mut map = Map::from([("message".into(), fault.message().into())]);
    if let Some(location) = fault.location() {
        map.insert("source".into(), location.source.name.as_str().into());
        map.insert("line".into(), (location.line as i64).into());
    }
    map.into()
}
