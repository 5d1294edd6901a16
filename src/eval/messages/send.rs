//! Finds the method for a message and runs it. `invoke` is the only code that runs a method's body.

use std::rc::Rc;

use super::contract_checks::Delivery;
use super::dispatch_cache::{InlineCache, Query, Route};
use crate::eval::interpreter::access::{PathAction, RemainingPath};
use crate::eval::interpreter::frame::Frame;
use crate::eval::supervision::budget::Nesting;
use crate::eval::{Activation, Context, Mistake, Operand, Procedure, Routine, Trace};
use crate::program::{Definition, resolver};
use crate::report::{Fault, Outcome, Owner};
use crate::syntax::Call;
use crate::world::{ObjectId, Symbol, Text};

impl Context<'_> {
    fn route_number(&self, query: Query) -> Option<u32> {
        if let Some(&known) = self
            .dispatch()
            .current(self.store())
            .route_numbers
            .get(&query)
        {
            return known;
        }
        let found = self.search(query);
        let mut tables = self.dispatch().current(self.store());
        let number = found.is_some().then_some(tables.routes.len() as u32);
        tables.routes.extend(found.map(Rc::new));
        *tables.route_numbers.entry(query).or_insert(number)
    }

    #[inline]
    fn route_at(&self, number: u32) -> Rc<Route> {
        self.dispatch().tables.borrow().routes[number as usize].clone()
    }

    fn route(&self, query: Query) -> Option<Rc<Route>> {
        self.route_number(query).map(|number| self.route_at(number))
    }

    #[inline(never)]
    pub(in crate::eval) fn search(&self, query: Query) -> Option<Route> {
        self.search_among(query, |_| true)
    }

    fn search_among(&self, query: Query, is_wanted: fn(&Definition) -> bool) -> Option<Route> {
        let program = self.program();
        let world = self.world();
        let mut methods = program.methods_along(&self.searched(query), query.message);
        methods.retain(|method| is_wanted(method));
        if query.after.is_none() {
            resolver::give_way_to_host(&mut methods);
        }
        let is_foreign = |method: &Rc<Definition>| {
            method
                .class
                .is_some_and(|owner| program.is_foreign(&world, query.class, owner, &method.source))
        };
        // An outsider may add a message to a sealed class, but never takes one over.
        let method = methods
            .into_iter()
            .filter(|it| it.params.len() == query.arity as usize)
            .min_by_key(is_foreign)?;
        let is_foreign = is_foreign(&method);
        let is_restricted = method.is_private || query.message == self.dispatch().init;
        let mut contracts = if query.after.is_none() && !is_foreign {
            program.contracts_of(&world, query.class)
        } else {
            Vec::new()
        };
        contracts.retain(|contract| contract.governs(query.message, query.arity as usize));
        let is_inner = world.class(query.class).is_ok_and(|class| class.is_inner);
        Some(Route {
            routine: Routine::of(&method),
            method,
            contracts,
            is_foreign,
            is_restricted,
            is_inner,
        })
    }

    pub(in crate::eval) fn searched(&self, query: Query) -> Vec<Symbol> {
        let world = self.world();
        let lineage = world.lineage(query.class);
        let Some(after) = query.after else {
            return lineage.to_vec();
        };
        // A delegate's method goes on among its own ancestors.
        let lineage = if lineage.contains(&after) {
            lineage
        } else {
            world.lineage(after)
        };
        lineage
            .iter()
            .copied()
            .skip_while(|&class| class != after)
            .skip(1)
            .collect()
    }

    /// The method with which instances of `class` answer a message.
    pub fn method_for(
        &self,
        class: Symbol,
        message: Symbol,
        arity: usize,
    ) -> Option<Rc<Definition>> {
        self.route(Query {
            class,
            message,
            arity: arity as u32,
            after: None,
        })
        .map(|route| route.method.clone())
    }

    pub(in crate::eval) fn answers(&self, class: Symbol, message: Symbol, arity: usize) -> bool {
        self.method_for(class, message, arity).is_some()
    }

    /// Whether instances of `class` have a method for `message`, with any number of arguments.
    pub fn understands(&self, class: Symbol, message: Symbol) -> bool {
        if let Some(&known) = self
            .dispatch()
            .current(self.store())
            .understood
            .get(&(class, message))
        {
            return known;
        }
        let has_method = !self
            .program()
            .methods_along(self.world().lineage(class), message)
            .is_empty();
        *self
            .dispatch()
            .current(self.store())
            .understood
            .entry((class, message))
            .or_insert(has_method)
    }

    /// The methods with which a class answers a message, one for each arity. It is an error if
    /// there is none.
    pub fn methods_named(&self, class: Symbol, message: Symbol) -> Outcome<Vec<Rc<Definition>>> {
        let mut methods = self
            .program()
            .methods_along(self.world().lineage(self.known_class(class)?), message);
        let mut arities = std::collections::BTreeSet::new();
        methods.retain(|method| arities.insert(method.params.len()));
        if methods.is_empty() {
            Err(self.explain(Mistake::NoMessage { class, message }))
        } else {
            Ok(methods)
        }
    }

    pub fn known_class(&self, class: Symbol) -> Outcome<Symbol> {
        let class = resolver::class_named(&self.world(), class, || Owner::Host);
        if self.world().class(class).is_ok() {
            Ok(class)
        } else {
            Err(self.explain(Mistake::UnknownClass(class)))
        }
    }

    /// Whether sending `message` to an instance of `class` would do anything.
    pub fn acts_on(&self, class: Symbol, message: Symbol, arity: u32) -> bool {
        self.route(Query {
            class,
            message,
            arity,
            after: None,
        })
        .is_some_and(|route| !route.routine.body.is_empty() || !route.contracts.is_empty())
    }

    /// Sends a message as the user wrote it: in any case, with `-` or `_`, and perhaps a `?`.
    pub fn ask(
        &self,
        receiver: ObjectId,
        spelling: &str,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        self.deliver(
            receiver,
            self.store().message(spelling),
            spelling,
            None,
            args,
        )
    }

    /// Sends a message that the library added after some worlds were written, so the host's
    /// code may use the name for something else.
    /// If the host's method is private, or its answer does not `fit`, the library's method answers
    /// instead.
    pub fn consult(
        &self,
        receiver: ObjectId,
        spelling: &str,
        args: &mut [Operand],
        fits: impl Fn(&Operand) -> bool,
    ) -> Outcome<Operand> {
        let class = self.world().class_of(receiver)?;
        let query = Query {
            class,
            message: self.store().message(spelling),
            arity: args.len() as u32,
            after: None,
        };
        let Some(hosts) = self
            .route(query)
            .filter(|route| route.method.owner() == Owner::Host)
        else {
            return self.ask(receiver, spelling, args);
        };
        if !hosts.is_restricted {
            let savepoint = self.world_mut().begin();
            let answer = self.invoke(receiver, &hosts, None, &mut args.to_vec());
            if answer.as_ref().map_or(true, fits) {
                self.world_mut().commit(savepoint);
                return answer;
            }
            self.world_mut().roll_back(savepoint);
        }
        let librarys = self.search_among(query, |method| method.owner() == Owner::Library);
        librarys.map_or(Ok(Operand::NOTHING), |route| {
            self.invoke(receiver, &route, None, args)
        })
    }

    /// Sends on behalf of someone else, as a clock or a timer does.
    pub fn ask_as(
        &self,
        sender: Option<ObjectId>,
        receiver: ObjectId,
        message: Symbol,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let activation = &Activation {
            this: sender,
            actor: sender,
            ..Activation::OUTSIDE
        };
        Context {
            activation,
            ..*self
        }
        .deliver(receiver, message, &message.text(), None, args)
    }

    /// Sends the message that is written at a site.
    #[inline]
    pub(in crate::eval) fn send_from(
        &self,
        call: &Call,
        receiver: ObjectId,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        self.send_at(call, receiver, None, args)
    }

    #[inline]
    fn send_at(
        &self,
        call: &Call,
        receiver: ObjectId,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let class = self.world().class_of(receiver)?;
        match self
            .routine
            .cache(call.method_site)
            .get()
            .recall(self.store().generation(), class)
        {
            Some(number) => self.admit(receiver, &self.route_at(number), after, args),
            None => self.send_afresh(
                call,
                receiver,
                Query {
                    class,
                    message: call.message,
                    arity: args.len() as u32,
                    after,
                },
                args,
            ),
        }
    }

    #[inline(never)]
    fn send_afresh(
        &self,
        call: &Call,
        receiver: ObjectId,
        query: Query,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        if query.message == self.dispatch().call && query.after.is_none() {
            return match args
                .first()
                .and_then(|first| first.read::<Procedure>().map(|it| it.clone()))
            {
                Some(closure) => self.call_procedure(
                    &closure,
                    Some(&mut rhai::Dynamic::from(receiver)),
                    &mut args[1..],
                    call.spot,
                ),
                None => self.deliver(receiver, query.message, &call.name, None, args),
            };
        }
        let Some(number) = self.route_number(query) else {
            return self.deliver_unknown(receiver, query, &call.name, args);
        };
        // A condition's closure runs for more than one class, so what `super` means in it may
        // differ.
        if query.after.is_none() || self.routine.body.is_method {
            self.routine.cache(call.method_site).set(InlineCache::of(
                self.store().generation(),
                query.class,
                number,
            ));
        }
        self.admit(receiver, &self.route_at(number), query.after, args)
    }

    fn this_and_class(&self) -> Outcome<(ObjectId, Symbol)> {
        self.activation
            .this
            .zip(self.activation.class)
            .ok_or_else(|| Fault::new("`super` can be used only in a method"))
    }

    pub(in crate::eval) fn follow_super(
        &self,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let (PathAction::Send(call), []) = (path.act, path.steps) else {
            return Err(Fault::new("`super` takes only messages")
                .help("an inherited slot is the object's own: reach it through `this`"));
        };
        let (this, class) = self.this_and_class()?;
        self.send_at(call, this, Some(class), args)
    }

    /// `ask(super, message, args...)`.
    pub(in crate::eval) fn ask_super_by_name(&self, args: &mut [Operand]) -> Outcome<Operand> {
        let Some(message) = args
            .first()
            .and_then(|it| it.read::<Text>().map(|it| it.clone()))
        else {
            return Err(Fault::new(
                "`ask(super, message, args...)` needs the name of a message",
            ));
        };
        let (this, class) = self.this_and_class()?;
        self.deliver(
            this,
            self.store().message(&message),
            &message,
            Some(class),
            &mut args[1..],
        )
    }

    pub fn unmet_promise(
        &self,
        receiver: ObjectId,
        spelling: &str,
        args: &[Operand],
    ) -> Outcome<Option<Text>> {
        let class = self.world().class_of(receiver)?;
        let query = Query {
            class,
            message: self.store().message(spelling),
            arity: args.len() as u32,
            after: None,
        };
        let route = self
            .route(query)
            .ok_or_else(|| self.not_understood(receiver, spelling, args.len(), query))?;
        let delivery = Delivery {
            sender: self.activation.actor,
            receiver,
            method: &route.method,
            is_from_outside: true,
        };
        Ok(self
            .first_unmet(&route.contracts, &delivery, args)?
            .map(|(contract, _)| contract.promise.clone()))
    }

    pub(in crate::eval) fn initialize(
        &self,
        object: ObjectId,
        class: Symbol,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let query = Query {
            class,
            message: self.dispatch().init,
            arity: args.len() as u32,
            after: None,
        };
        self.route(query).map_or(Ok(Operand::NOTHING), |route| {
            self.invoke(object, &route, None, args)
        })
    }

    /// As `print` has it: an object may have a `to_string` of its own, which can in turn show
    /// `this` the plain way.
    pub fn printed(&self, value: &Operand) -> Outcome<String> {
        let own = |object| {
            let class = self.world().class_of(object).ok()?;
            let method = self.method_for(class, self.dispatch().to_string, 0)?;
            let is_running = self.activation.this == Some(object)
                && Rc::ptr_eq(method.body(), &self.routine.body);
            (!is_running).then_some(object)
        };
        Ok(match value.as_object().and_then(own) {
            Some(object) => self
                .store()
                .text_of(&self.ask(object, "to_string", &mut [])?.as_dynamic()),
            None => self.store().text_of(&value.as_dynamic()),
        })
    }

    fn deliver(
        &self,
        receiver: ObjectId,
        message: Symbol,
        spelling: &str,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let query = Query {
            class: self.world().class_of(receiver)?,
            message,
            arity: args.len() as u32,
            after,
        };
        match self.route(query) {
            Some(route) => self.admit(receiver, &route, after, args),
            None => self.deliver_unknown(receiver, query, spelling, args),
        }
    }

    #[inline]
    fn admit(
        &self,
        receiver: ObjectId,
        route: &Route,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        if route.is_restricted {
            self.check_right(receiver, &route.method, after)?;
        }
        self.invoke(receiver, route, after, args)
    }

    #[inline(never)]
    fn check_right(
        &self,
        receiver: ObjectId,
        method: &Definition,
        after: Option<Symbol>,
    ) -> Outcome<()> {
        let is_inside = self.activation.is_inside(receiver);
        if method.is_private && !is_inside {
            let name = self.world().name(receiver);
            return Err(Fault::new(format!(
                "`{}` is private: only {name} may send it, to itself",
                method.title()
            )));
        }
        if method.message() == self.dispatch().init && (after.is_none() || !is_inside) {
            return Err(Fault::new("only `make` sends `init`").help(
                "put what must happen again in a method of its own, and send that from `init`",
            ));
        }
        Ok(())
    }

    #[cold]
    fn not_understood(
        &self,
        object: ObjectId,
        spelling: &str,
        arity: usize,
        query: Query,
    ) -> Fault {
        self.explain(Mistake::NotUnderstood {
            object,
            spelling,
            arity,
            searched: &self.searched(query),
        })
    }

    #[cold]
    fn deliver_unknown(
        &self,
        receiver: ObjectId,
        query: Query,
        spelling: &str,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let Query {
            class,
            message,
            after,
            ..
        } = query;
        if args.is_empty() {
            let world = self.world();
            let is_class = world
                .class(resolver::class_named(&world, message, || Owner::Host))
                .is_ok();
            drop(world);
            match spelling {
                "type_of" => return Ok("object".into()),
                "to_string" | "to_debug" => {
                    return Ok(self.store().text_of(&rhai::Dynamic::from(receiver)).into());
                }
                _ if spelling.ends_with('?') && is_class => {
                    return self.ask(receiver, "is_a", &mut [message.text().into()]);
                }
                _ => {}
            }
        }
        if let (true, [original, passed, ..]) = (message == self.dispatch().no_method, &*args) {
            // The default `no_method`, reached through `super`.
            let arity = passed
                .read::<rhai::Array>()
                .map_or(0, |passed| passed.len());
            let original = original.as_dynamic().to_string();
            return Err(self.not_understood(
                receiver,
                &original,
                arity,
                Query {
                    after: None,
                    ..query
                },
            ));
        }
        // With a third parameter, it also gets the message as it was spelt.
        let fallback = |arity| {
            self.route(Query {
                message: self.dispatch().no_method,
                arity,
                after: None,
                class,
            })
        };
        let nearness = |route: &Rc<Route>| {
            self.world()
                .lineage(class)
                .iter()
                .position(|&it| Some(it) == route.method.class)
        };
        let route = [3, 2].into_iter().filter_map(fallback).min_by_key(nearness);
        match route.filter(|_| after.is_none() && !self.understands(class, message)) {
            Some(route) => {
                let passed = args
                    .iter_mut()
                    .map(|arg| arg.take().into_dynamic())
                    .collect();
                let args = &mut [message.text().into(), passed, spelling.into()];
                self.invoke(
                    receiver,
                    &route,
                    None,
                    &mut args[..route.method.params.len()],
                )
            }
            None => Err(after.into_iter().fold(
                self.not_understood(receiver, spelling, args.len(), query),
                |fault, after| {
                    fault.note(format!("`super` looks only in the classes above `{after}`"))
                },
            )),
        }
    }

    #[inline]
    pub(in crate::eval) fn invoke(
        &self,
        receiver: ObjectId,
        route: &Route,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        self.load_watch().count_call_on_world();
        // `super` goes on with the same message, so it keeps the sender.
        let sender = if after.is_some() {
            self.activation.sender
        } else {
            self.activation.actor
        };
        if route.contracts.is_empty() && self.tracer().setting.get() == Trace::Off {
            self.run_method(receiver, route, sender, args)
        } else {
            self.invoke_under_watch(receiver, route, sender, after, args)
        }
    }

    #[inline(never)]
    fn invoke_under_watch(
        &self,
        receiver: ObjectId,
        route: &Route,
        sender: Option<ObjectId>,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        // A timer runs on its maker's behalf but in no method, so it comes from outside even then.
        let caller = self.activation;
        let is_own = caller.actor == Some(receiver) || caller.is_inside(receiver);
        let is_from_outside = !is_own || (caller.this.is_some() && caller.class.is_none());
        let delivery = Delivery {
            sender,
            receiver,
            method: &route.method,
            is_from_outside,
        };
        let run = |args: &mut [Operand]| self.run_method(receiver, route, sender, args);
        self.traced(&delivery, after, args, |args| {
            if route.contracts.is_empty() {
                run(args)
            } else {
                self.enforce(&route.contracts, &delivery, args, run)
            }
        })
    }

    #[inline(never)]
    fn run_method(
        &self,
        receiver: ObjectId,
        route: &Route,
        sender: Option<ObjectId>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        route.method.has_run.set(true);
        let this = Some(receiver);
        let class = route.method.class;
        let activation = &if route.is_inner {
            Activation {
                this,
                class,
                is_inner: !route.is_foreign,
                ..*self.activation
            }
        } else {
            Activation {
                this,
                actor: this.filter(|_| !route.is_foreign),
                sender,
                class,
                is_inner: false,
            }
        };
        let mut frame = Frame::with_arguments(
            Context {
                machine: self.machine,
                routine: &route.routine,
                activation,
            },
            args,
        );
        let outcome = self
            .budget()
            .enter(Nesting::Message)
            .and_then(|_level| frame.run());
        outcome.map_err(|fault| self.add_link(fault, &route.method, receiver, sender))
    }

    #[cold]
    fn add_link(
        &self,
        fault: Fault,
        method: &Definition,
        receiver: ObjectId,
        sender: Option<ObjectId>,
    ) -> Fault {
        let world = self.world();
        if method.owner() == Owner::Library
            && (world.is_inner(receiver) || method.message().is_library_own())
        {
            return fault;
        }
        fault.within(|| {
            let by = match sender {
                None => String::new(),
                Some(sender) if sender == receiver => " by itself".into(),
                Some(sender) if Some(sender) == world.main_clock() => " by the clock".into(),
                Some(sender) => format!(" by {}", world.name(sender)),
            };
            format!(
                "in {}, sent to {}{by}",
                method.title(),
                world.name(receiver)
            )
        })
    }
}
