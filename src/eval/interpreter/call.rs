//! Decides what a function's name means where it is written, and calls it.

use std::rc::Rc;

use rhai::Dynamic;

use super::access::{PathAction, RemainingPath};
use super::frame::{Flow, Frame, Locals, Values};
use crate::eval::bridge::rhai_functions::Native;
use crate::eval::messages::dispatch_cache::{InlineCache, Linked};
use crate::eval::{
    Args, Callee, Context, Local, Mistake, Operand, Primitive, Procedure, Routine, Trace,
};
use crate::program::{Definition, Unit, resolver};
use crate::report::{Fault, Guest, Origin, Outcome, Owner, Spot, counted};
use crate::syntax::{Body, Call, Node, Root};
use crate::world::{Symbol, Text};

impl Frame<'_> {
    #[inline(never)]
    pub fn call(&mut self, call: &Call) -> Flow {
        let here = self.here;
        let callee = here
            .recalled_callee(call)
            .map_or_else(|| here.first_callee(call), Ok)?;
        match &*callee {
            Callee::Function(function) if here.is_unwatched(function) && !call.shares_scope => {
                self.call_directly(call, function)
            }
            other => self.call_any(call, other),
        }
    }

    /// Evaluates the arguments straight into the function's frame.
    #[inline(always)]
    fn call_directly(&mut self, call: &Call, function: &Linked) -> Flow {
        let activation = &self.here.activation.in_function();
        let inside = Context {
            machine: self.here.machine,
            routine: &function.routine,
            activation,
        };
        let mut frame = Frame::new(inside, Locals::new());
        for arg in &call.args {
            frame.locals.push(Local::Own(self.value(arg)?));
        }
        frame.add_unset_variables();
        function.function.has_run.set(true);
        frame
            .run_on(None)
            .map_err(|fault| self.here.blame(within(fault, function), call.spot))
    }

    #[inline(never)]
    fn call_any(&mut self, call: &Call, callee: &Callee) -> Flow {
        let here = self.here;
        let mut args = Values::new();
        let outcome = match (callee, &*call.args) {
            (Callee::Rhai(native), [Node::Variable(first), rest @ ..]) if native.is_known => {
                self.push_values(&mut args, rest)?;
                let path = RemainingPath {
                    act: PathAction::Pass(call, *native),
                    steps: &[],
                    indexes: &[],
                    is_optional: false,
                };
                self.follow_variable(*first, path, &mut args)
            }
            // This spares `thing in this.things` a copy.
            (Callee::Rhai(native), [Node::Read(first), rest @ ..])
                if native.only_reads()
                    && !first.is_optional
                    && !matches!(first.root, Root::Super)
                    && rest.iter().all(Node::is_leaf) =>
            {
                return self.access(first, PathAction::Pass(call, *native), rest);
            }
            (Callee::Primitive(_), [Node::Variable(first), rest @ ..])
                if call.name == "ask" && here.routine.body.name_of(*first) == Body::SUPER =>
            {
                self.push_values(&mut args, rest)?;
                here.ask_super_by_name(&mut args)
            }
            (_, all) => {
                self.push_values(&mut args, all)?;
                here.call_callee(callee, &call.name, &mut args, call.spot)
            }
        };
        outcome.map_err(|fault| here.blame(self.explain_call(fault, call, callee), call.spot))
    }

    /// In other languages a variable that holds a closure is called like a function.
    #[cold]
    fn explain_call(&self, fault: Fault, call: &Call, callee: &Callee) -> Fault {
        let mut variables = self.here.routine.body.names.iter().zip(&self.locals);
        let holds_closure = |local: &Local| {
            local
                .get()
                .is_some_and(|it| it.read::<Procedure>().is_some())
        };
        let is_unknown = matches!(callee, Callee::Rhai(native) if !native.is_known);
        if is_unknown && variables.any(|(name, local)| *name == call.name && holds_closure(local)) {
            return self.here.explain(Mistake::CalledVariable(&call.name));
        }
        if call.shares_scope {
            fault.note(no_shared_scope(call))
        } else {
            fault
        }
    }
}

/// Adds a user's function to the chain of calls that an error shows.
#[cold]
fn within(fault: Fault, it: &Linked) -> Fault {
    if it.function.source.is_built_in() {
        fault
    } else {
        fault.within(|| format!("in {}", it.function.title()))
    }
}

fn no_shared_scope(call: &Call) -> String {
    format!(
        "in askworld, `{}!(...)` cannot use its caller's variables",
        call.name
    )
}

impl Context<'_> {
    pub fn find_function(
        &self,
        name: &str,
        arity: Option<usize>,
        from: &Unit,
    ) -> Option<Rc<Definition>> {
        let program = self.program();
        let all = program.functions_named(name);
        let bare = name.rsplit('.').next().unwrap_or(name);
        let is_native = || {
            self.primitive(bare, from).is_some()
                || self.bridge().has_function(bare)
                || self.maker(bare, from).is_some()
        };
        let shield = self.submission_rules().filter(|rules| {
            rules.shields(name, from.origin())
                && (is_native() || all.iter().any(|it| !rules.is_submitted(&it.source.origin)))
        });
        let fitting = all
            .iter()
            .rev()
            .filter(|it| arity.is_none_or(|arity| it.params.len() == arity));
        let rivals =
            fitting.filter(|it| !shield.is_some_and(|rules| rules.is_submitted(&it.source.origin)));
        program.function_among(rivals, from, is_native).cloned()
    }

    fn primitive(&self, name: &str, from: &Unit) -> Option<&'static Primitive> {
        self.machine.builtins.primitive(name, from.source().owner)
    }

    pub(in crate::eval) fn maker(&self, name: &str, from: &Unit) -> Option<Symbol> {
        let world = self.world();
        let name = Symbol::existing(name.strip_prefix("make_")?)?;
        Some(resolver::class_named(&world, name, from.source().owner))
            .filter(|&class| world.class(class).is_ok())
    }

    fn linked(&self, function: Rc<Definition>) -> Callee {
        Callee::Function(self.dispatch().link(self.store(), function))
    }

    fn native(&self, name: &str, arity: usize) -> Callee {
        Callee::Rhai(Native::of(name, arity, self.bridge().has_function(name)))
    }

    fn resolve(&self, name: &str, arity: usize, from: &Unit) -> Callee {
        let function = self.find_function(name, Some(arity), from);
        let registered = self
            .machine
            .builtins
            .host_functions
            .borrow()
            .get(name)
            .cloned();
        registered
            .filter(|_| resolver::prefers_registered(from.source(), function.as_deref()))
            .map(Callee::Host)
            .or_else(|| function.map(|function| self.linked(function)))
            .or_else(|| self.primitive(name, from).map(Callee::Primitive))
            .or_else(|| self.maker(name, from).map(Callee::Maker))
            .unwrap_or_else(|| self.native(name, arity))
    }

    /// For a name that stands at no site.
    pub(in crate::eval) fn resolve_once(&self, name: &Text, arity: usize, from: &Unit) -> Callee {
        let key = (name.clone(), arity);
        let tables = self.dispatch().current(self.store());
        if let Some((_, callee)) = tables
            .named
            .get(&key)
            .into_iter()
            .flatten()
            .find(|it| it.0 == *from.origin())
        {
            return callee.clone();
        }
        drop(tables);
        let callee = self.resolve(name, arity, from);
        self.dispatch()
            .current(self.store())
            .named
            .entry(key)
            .or_default()
            .push((from.origin().clone(), callee.clone()));
        callee
    }

    /// The file that `a::b` names from here.
    pub fn module(&self, path: &[Text]) -> Outcome<Rc<Unit>> {
        let program = self.program();
        path.iter().try_fold(self.unit().clone(), |from, alias| {
            let typed = || {
                program
                    .typed_modules
                    .get(alias)
                    .filter(|_| *from.origin() == Origin::Prompt)
            };
            let file = from
                .module(alias)
                .or_else(typed)
                .and_then(|origin| program.files.get(origin));
            file.map(|file| file.unit.clone())
                .ok_or_else(|| self.explain(Mistake::UnknownModule(alias)))
        })
    }

    /// What a call written here means.
    pub fn resolve_call(&self, call: &Call) -> Outcome<Callee> {
        let callee = match &call.modules[..] {
            [] => self.resolve(&call.name, call.args.len(), self.unit()),
            [only] if only == "global" => self.resolve(&call.name, call.args.len(), self.unit()),
            [only] if let Some(guest) = self.guest_meant_by(only) => {
                self.resolve_for(guest, call)?
            }
            path => self.resolve_in(&self.module(path)?, call)?,
        };
        let uses_outer_variables = |it: &Routine| {
            it.body.free.iter().any(|free| {
                self.find_function(it.body.name_of(free.variable), None, &it.unit)
                    .is_none()
            })
        };
        match &callee {
            Callee::Function(it) if call.shares_scope && uses_outer_variables(&it.routine) => {
                Err(Fault::new(no_shared_scope(call))
                    .help("pass them as arguments, and answer the result"))
            }
            _ => Ok(callee),
        }
    }

    /// The guest in `ann::greeting()`, unless an import has that name.
    fn guest_meant_by(&self, alias: &Text) -> Option<Guest> {
        let guest = self.program().guest_called(alias)?.guest;
        self.module(std::slice::from_ref(alias))
            .is_err()
            .then_some(guest)
    }

    fn resolve_for(&self, guest: Guest, call: &Call) -> Outcome<Callee> {
        let program = self.program();
        let is_meant = |it: &&Rc<Definition>| {
            it.owner() == Owner::Guest(guest)
                && !it.is_private
                && it.params.len() == call.args.len()
        };
        if let Some(function) = program.functions_named(&call.name).iter().rfind(is_meant) {
            return Ok(self.linked(function.clone()));
        }
        let name = call.name.strip_prefix("make_").and_then(Symbol::existing);
        let class = name.and_then(|name| name.guest_twin(guest));
        let class = class.filter(|&class| self.world().class(class).is_ok());
        class.map(Callee::Maker).ok_or_else(|| {
            Fault::new(format!(
                "the guest `{guest}` has no function `{}` that takes {}",
                call.name,
                counted(call.args.len(), "argument")
            ))
        })
    }

    /// The module's own function, or else one from the files that it imports.
    fn resolve_in(&self, module: &Rc<Unit>, call: &Call) -> Outcome<Callee> {
        let program = self.program();
        let name = call.name.as_str();
        let mut family = indexmap::IndexSet::from([module.origin()]);
        let mut named = Vec::new();
        for at in 0.. {
            let Some(&origin) = family.get_index(at) else {
                break;
            };
            named.extend(
                program
                    .functions_named(name)
                    .iter()
                    .filter(|it| it.unit.origin() == origin),
            );
            family.extend(
                program
                    .files
                    .get(origin)
                    .into_iter()
                    .flat_map(|file| file.unit.imports.values()),
            );
        }
        let is_its = |class: &Symbol| {
            program
                .declaration(*class)
                .is_some_and(|it| family.contains(&it.location.source.origin))
        };
        match (
            named.iter().find(|it| it.params.len() == call.args.len()),
            named.first(),
        ) {
            (Some(it), _) if it.is_private => Err(Fault::new(format!(
                "`{name}` is private to {}",
                it.source.name
            ))),
            (Some(&it), _) => Ok(self.linked(it.clone())),
            (None, Some(it)) => Err(Fault::wrong_count(
                &it.signature(),
                it.params.len(),
                call.args.len(),
            )),
            (None, None) => self
                .maker(name, module)
                .filter(is_its)
                .map(Callee::Maker)
                .ok_or_else(|| {
                    let own = module
                        .script
                        .functions
                        .iter()
                        .filter(|it| it.class.is_none())
                        .map(|it| &it.name);
                    Fault::new(format!("{} has no function `{name}`", module.source().name))
                        .suggest(name, own)
                }),
        }
    }

    #[inline]
    fn recalled_callee(&self, call: &Call) -> Option<Rc<Callee>> {
        let number = self
            .routine
            .cache(call.function_site)
            .get()
            .recall(self.store().generation(), Symbol::LEAST)?;
        Some(self.dispatch().tables.borrow().callees[number as usize].clone())
    }

    #[inline(never)]
    fn remember_callee(&self, call: &Call, callee: Callee) -> Rc<Callee> {
        let callees = &mut self.dispatch().current(self.store()).callees;
        self.routine.cache(call.function_site).set(InlineCache::of(
            self.store().generation(),
            Symbol::LEAST,
            callees.len() as u32,
        ));
        callees.push_mut(Rc::new(callee)).clone()
    }

    #[inline(never)]
    fn first_callee(&self, call: &Call) -> Flow<Rc<Callee>> {
        let callee = self
            .resolve_call(call)
            .map_err(|fault| self.blame(fault, call.spot))?;
        Ok(self.remember_callee(call, callee))
    }

    /// What `value.name(...)` means for a value that is no object.
    #[inline]
    pub(in crate::eval) fn callee_for_data(&self, call: &Call) -> Rc<Callee> {
        self.recalled_callee(call)
            .unwrap_or_else(|| self.remember_callee(call, self.resolve_for_data(call)))
    }

    #[inline(never)]
    fn resolve_for_data(&self, call: &Call) -> Callee {
        let name = call.name.as_str();
        let arity = call.args.len();
        if matches!(name, "call" | "curry" | "print" | "debug") {
            return self.resolve(name, arity + 1, self.unit());
        }
        // A plain function is a method of data only if it uses `this`, so `fn len()` does not
        // capture `list.len()`.
        let own = self
            .find_function(name, Some(arity), self.unit())
            .filter(|function| function.body().this.is_some());
        own.map_or_else(
            || self.native(name, arity + 1),
            |function| self.linked(function),
        )
    }

    /// `fn int.NAME`, or `fn float.NAME`.
    #[inline]
    pub(in crate::eval) fn method_for_number(
        &self,
        value: &Dynamic,
        call: &Call,
    ) -> Option<Callee> {
        if !(value.is_int() || value.is_float()) || !self.program().extends_numbers {
            return None;
        }
        let typed = format!("{}.{}", value.type_name(), call.name);
        self.find_function(&typed, Some(call.args.len()), self.unit())
            .map(|function| self.linked(function))
    }

    /// Calls one of the library's functions, whatever else has its name.
    pub fn call_library(&self, name: &str, args: &mut [Operand]) -> Outcome<Operand> {
        let function = self.program().library_function(name, args.len()).cloned();
        let function =
            function.ok_or_else(|| Fault::new(format!("the library has no function `{name}`")))?;
        self.call_function(&self.dispatch().link(self.store(), function), None, args)
    }

    /// Calls a function by name.
    pub fn call(&self, name: &str, args: &mut [Operand]) -> Outcome<Operand> {
        self.call_callee(
            &self.resolve(name, args.len(), self.unit()),
            name,
            args,
            Spot::START,
        )
    }

    #[inline]
    pub(in crate::eval) fn call_callee(
        &self,
        callee: &Callee,
        name: &str,
        args: &mut [Operand],
        spot: Spot,
    ) -> Outcome<Operand> {
        match callee {
            Callee::Function(function) => self.call_function(function, None, args),
            Callee::Rhai(native) => self.call_native(name, *native, None, args),
            _ => self.call_on_world(callee, name, args, spot),
        }
    }

    #[inline(never)]
    fn call_on_world(
        &self,
        callee: &Callee,
        name: &str,
        args: &mut [Operand],
        spot: Spot,
    ) -> Outcome<Operand> {
        self.load_watch().count_calls_on_world(1);
        self.budget().step()?;
        match callee {
            Callee::Host(function) => function(self, args),
            Callee::Primitive(primitive) if self.guests().paying().is_some() => {
                self.call_primitive_for_guest(args, |args| primitive.call(self, args, spot))
            }
            Callee::Primitive(primitive) => primitive.call(self, args, spot),
            Callee::Maker(class) => self.make(
                *class,
                &Args {
                    signature: "make_CLASS(name?, slots?)",
                    context: self,
                    values: args,
                    spot,
                },
                0,
            ),
            Callee::Function(_) | Callee::Rhai(_) => self.call_callee(callee, name, args, spot),
        }
    }

    /// Whether neither a guest's rights nor a search need to know of a call to it.
    #[inline]
    fn is_unwatched(&self, function: &Linked) -> bool {
        !function.may_change_hands && self.tracer().setting.get() != Trace::FreeText
    }

    #[inline(never)]
    pub(in crate::eval) fn call_function(
        &self,
        it: &Linked,
        this: Option<&mut Dynamic>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        it.function.has_run.set(true);
        if self.tracer().setting.get() == Trace::FreeText {
            self.watch_for_free_text(&it.function, args);
        }
        let inside = Context {
            machine: self.machine,
            routine: &it.routine,
            activation: &self.activation.in_function(),
        };
        let mut frame = Frame::new(inside, Locals::new());
        frame.take_arguments(args);
        let outcome = if it.may_change_hands {
            self.call_among_guests(&it.function, || frame.run_on(this))
        } else {
            frame.run_on(this)
        };
        outcome.map_err(|fault| within(fault, it))
    }
}
