//! Decides what a function's name means where it is written, and calls it.

use std::rc::Rc;

use rhai::{Dynamic, EvalContext, Expression};

use super::lending::{Handling, lend};
use super::{Activation, Machine, evaluate_all};
use crate::script::api::{Args, Primitive, primitives};
use crate::script::budget::Nesting;
use crate::script::engine::RhaiOutcome;
use crate::script::source::{Location, Source};
use crate::script::syntax::{Call, Function, SUPER, Site};
use crate::script::{Fault, Interpreter, Origin, Outcome};
use crate::world::{Symbol, Text};

type HostFunction = Rc<dyn Fn(&Interpreter, &mut [Dynamic]) -> Outcome>;

/// What a program that embeds askworld has registered, by name.
pub type HostFunctions = std::collections::BTreeMap<String, HostFunction>;

#[derive(Clone)]
pub enum Callee {
    Host(HostFunction),
    Function(Rc<Function>),
    Primitive(&'static Primitive),
    /// `make_CLASS`.
    Maker(Symbol),
    Rhai,
}

impl Interpreter {
    pub fn set_host_functions(&self, functions: HostFunctions) {
        self.host_functions.replace(functions);
        self.dispatch.forget();
    }

    /// A file's own function wins. Built-in code, and a file that seals a class, then prefer the
    /// meanings that they were written against, so that no later file can capture their calls.
    pub(super) fn find_function(&self, name: &str, arity: Option<usize>, from: &Source) -> Option<Rc<Function>> {
        let program = self.program();
        let rivals = || {
            program.functions_named(name).iter().rev().filter(|it| arity.is_none_or(|arity| it.params.len() == arity))
        };
        let own = rivals().find(|it| it.source.origin == from.origin && from.origin != Origin::Prompt);
        let mut public = rivals().filter(|it| !it.is_private || it.source.origin == from.origin);
        let is_wary = from.is_built_in()
            || program.seals.iter().any(|(_, by)| by.source.origin == from.origin && from.origin != Origin::Prompt);
        if own.is_some() || !is_wary {
            return own.or_else(|| public.next()).cloned();
        }
        let is_trusted = |it: &&Rc<Function>| {
            it.source.is_built_in()
                || (!from.is_built_in() && from.imports.borrow().values().any(|origin| *origin == it.source.origin))
        };
        let bare = name.rsplit('.').next().unwrap_or(name);
        let is_taken = || {
            primitives().any(|it| it.name() == bare)
                || self.rhai_functions().contains(bare)
                || self.maker(bare).is_some()
        };
        public.clone().find(is_trusted).or_else(|| public.next_back().filter(|_| !is_taken())).cloned()
    }

    fn maker(&self, name: &str) -> Option<Symbol> {
        name.strip_prefix("make_").map(Symbol::new).filter(|&class| self.world().class(class).is_ok())
    }

    pub(in crate::script) fn resolve(&self, name: &str, arity: usize, from: &Source) -> Callee {
        let function = self.find_function(name, Some(arity), from).map(Callee::Function);
        let primitive = || primitives().find(|it| it.name() == name).map(Callee::Primitive);
        // The library keeps its own meaning of a name, whatever the host has registered.
        let host = || self.host_functions.borrow().get(name).filter(|_| !from.is_built_in()).cloned().map(Callee::Host);
        function
            .or_else(host)
            .or_else(primitive)
            .or_else(|| self.maker(name).map(Callee::Maker))
            .unwrap_or(Callee::Rhai)
    }

    #[inline]
    pub(super) fn cached(&self, call: &Call, resolve: impl FnOnce() -> Callee) -> Callee {
        let generation = self.dispatch.generation();
        if let Some((_, callee)) = call.resolved.borrow().as_ref().filter(|(when, _)| *when == generation) {
            return callee.clone();
        }
        let callee = resolve();
        call.resolved.replace(Some((generation, callee.clone())));
        callee
    }

    pub(super) fn visit_call(
        &self,
        site: &Site,
        call: &Call,
        context: &mut EvalContext,
        inputs: &[Expression],
    ) -> RhaiOutcome<Outcome> {
        let callee = self.cached(call, || self.resolve(&call.name, inputs.len(), &site.source));
        match (&callee, &call.first_variable) {
            (Callee::Primitive(_), Some(first)) if first == SUPER && call.name == "ask" => {
                let mut args = evaluate_all(context, &inputs[1..])?;
                let Some(message) = args.first().and_then(|it| it.read_lock::<Text>().map(|it| it.clone())) else {
                    return Ok(Err(Fault::new("`ask(super, message, args...)` needs the name of a message")));
                };
                Ok(self.ask_super(Symbol::message(&message), &message, &mut args[1..]))
            }
            (Callee::Rhai, Some(first)) if context.scope().contains(first) => {
                let mut args = evaluate_all(context, &inputs[1..])?;
                Ok(lend(context.scope_mut(), first, Handling::by_rhai(call, &args), |first| {
                    self.call_rhai(&call.name, Some(first), &mut args)
                }))
            }
            _ => {
                let mut args = evaluate_all(context, inputs)?;
                Ok(self.call_callee(&callee, &call.name, &mut args, &|| site.location()))
            }
        }
    }

    /// Calls a function by name, as if from the prompt.
    pub fn call(&self, name: &str, args: &mut [Dynamic]) -> Outcome {
        let prompt = Source::new(Origin::Prompt, "prompt".into(), String::new());
        self.call_callee(&self.resolve(name, args.len(), &prompt), name, args, &|| prompt.at(rhai::Position::START))
    }

    pub(super) fn call_callee(
        &self,
        callee: &Callee,
        name: &str,
        args: &mut [Dynamic],
        caller: &dyn Fn() -> Location,
    ) -> Outcome {
        if !matches!(callee, Callee::Function(_) | Callee::Rhai) {
            self.loader.count_call_on_world();
        }
        match callee {
            Callee::Function(function) => self.call_function(function, None, args),
            Callee::Host(function) => function(self, args),
            Callee::Primitive(primitive) => primitive.call(self, args, caller),
            Callee::Maker(class) if args.len() <= 2 => {
                self.make_from(*class, &Args::new("make_CLASS(name?, slots?)", self, args, caller), 0)
            }
            Callee::Maker(_) => Err(Fault::new(format!(
                "`{name}(name?, slots?)` takes at most 2 arguments, but was given {}",
                args.len()
            ))
            .help("give slots their values in a map, as in `#{ colour: \"red\" }`")),
            Callee::Rhai => self.call_rhai(name, None, args),
        }
    }

    pub(super) fn call_function(
        &self,
        function: &Function,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
    ) -> Outcome {
        let activation = Activation { this: None, class: None, ..self.activation.get() };
        let variables = function.params.iter().map(|param| param.as_str()).zip(args.iter_mut().map(Dynamic::take));
        let outcome = self.budget.nested(Nesting::Call, || self.run(function, activation, this, variables));
        outcome.map_err(|fault| {
            if function.source.is_built_in() { fault } else { fault.within(|| format!("in {}", function.title())) }
        })
    }

    /// Calls one of Rhai's own functions, with `first` by reference.
    pub(super) fn call_rhai(&self, name: &str, first: Option<&mut Dynamic>, rest: &mut [Dynamic]) -> Outcome {
        let is_by_reference = first.is_some();
        let mut args: smallvec::SmallVec<[&mut Dynamic; 5]> = first.into_iter().chain(rest).collect();
        self.guard_rhai_call(name, &args)?;
        let outcome = self.with_machine(|Machine { global, caches, scope }| {
            EvalContext::new(&self.engine, global, caches, scope, None).call_native_fn_raw(
                name,
                is_by_reference,
                &mut args,
            )
        });
        self.back_from_rhai(outcome)
    }
}
