//! The ways to send a message, and what happens when the receiver may not or cannot answer it.

use std::rc::Rc;

use super::contract_checks::Delivery;
use super::dispatch_cache::{InlineCache, Query, Route};
use crate::eval::interpreter::access::{PathAction, RemainingPath};
use crate::eval::{Activation, Context, Mistake, Operand, Procedure};
use crate::program::{Definition, resolver};
use crate::report::{Fault, Outcome, Owner};
use crate::syntax::Call;
use crate::world::{ObjectId, Symbol, Text};

impl Context<'_> {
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
        let class = self.world().class_of(receiver);
        let Ok(class) = class else {
            return self.ask(receiver, spelling, args);
        };
        let query = Query {
            class,
            message: self.store().message(spelling),
            arity: args.len() as u32,
            after: None,
        };
        let Some(hosts) = self
            .route(query)
            .filter(|route| route.method.owner() != Owner::Library)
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
        self.on_behalf_of(sender, |me| {
            me.deliver(receiver, message, &message.text(), None, args)
        })
    }

    #[inline]
    pub fn on_behalf_of<T>(&self, sender: Option<ObjectId>, work: impl FnOnce(&Context) -> T) -> T {
        let activation = &Activation {
            this: sender,
            actor: sender,
            ..Activation::OUTSIDE
        };
        work(&Context {
            activation,
            ..*self
        })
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
        let class = self.world().class_of(receiver);
        let class = match class {
            Ok(class) => class,
            Err(error) => return self.excuse_guests_object(receiver, call.message, error.into()),
        };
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

    pub(in crate::eval) fn deliver(
        &self,
        receiver: ObjectId,
        message: Symbol,
        spelling: &str,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let class = self.world().class_of(receiver);
        let class = match class {
            Ok(class) => class,
            Err(error) => return self.excuse_guests_object(receiver, message, error.into()),
        };
        let query = Query {
            class,
            message,
            arity: args.len() as u32,
            after,
        };
        match self.route(query) {
            Some(route) => {
                // The library may be passing on a name that a guest gave it.
                if route.guest_facts.is_some_and(|facts| facts.is_owner_only) {
                    self.check_may_send(receiver, message)?;
                }
                self.admit(receiver, &route, after, args)
            }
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
                .class(resolver::class_named(&world, message, self.author()))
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
            None => {
                let fault = self.not_understood(receiver, spelling, args.len(), query);
                match after {
                    Some(after) => {
                        Err(fault
                            .note(format!("`super` looks only in the classes above `{after}`")))
                    }
                    None => self.excuse_guests_object(receiver, message, fault),
                }
            }
        }
    }
}
