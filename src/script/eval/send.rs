//! Finds the method for a message and runs it. `invoke` is the only code that runs a method's body.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::Dynamic;
use rustc_hash::FxHashMap;

use super::Activation;
use super::enforce::Delivery;
use crate::script::api::Phrases;
use crate::script::budget::Nesting;
use crate::script::contracts::Contract;
use crate::script::syntax::Function;
use crate::script::trace::{Send, Trace};
use crate::script::{Fault, Interpreter, Outcome};
use crate::world::{ObjectId, Symbol, Text};

/// How instances of one class answer one message.
pub struct Route {
    pub method: Rc<Function>,
    contracts: Vec<Rc<Contract>>,
    /// An outsider's method on a sealed class. It runs, but not as the object.
    is_foreign: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Query {
    class: Symbol,
    message: Symbol,
    arity: u32,
    /// For `super`: the class after which the search starts.
    after: Option<Symbol>,
}

/// Remembers lookups until the program changes, so that a long ancestry costs nothing.
pub struct Dispatch {
    routes: RefCell<FxHashMap<Query, Option<Rc<Route>>>>,
    generation: Cell<u64>,
    phrases: RefCell<Option<Rc<Phrases>>>,
    init: Symbol,
    no_method: Symbol,
}

impl Default for Dispatch {
    fn default() -> Self {
        Self {
            routes: RefCell::default(),
            generation: Cell::new(0),
            phrases: RefCell::default(),
            init: Symbol::new("init"),
            no_method: Symbol::new("no_method"),
        }
    }
}

impl Dispatch {
    pub fn phrases(&self, list: impl FnOnce() -> Phrases) -> Rc<Phrases> {
        self.phrases.borrow_mut().get_or_insert_with(|| Rc::new(list())).clone()
    }

    pub fn generation(&self) -> u64 {
        self.generation.get()
    }

    pub fn forget(&self) {
        self.phrases.take();
        self.routes.borrow_mut().clear();
        self.generation.set(self.generation.get() + 1);
    }
}

impl Interpreter {
    #[inline]
    fn route(&self, query: Query) -> Option<Rc<Route>> {
        if let Some(known) = self.dispatch.routes.borrow().get(&query) {
            return known.clone();
        }
        let found = self.search(query).map(Rc::new);
        self.dispatch.routes.borrow_mut().insert(query, found.clone());
        found
    }

    fn search(&self, query: Query) -> Option<Route> {
        let program = self.program();
        let candidates = self.searched(query).into_iter().flat_map(|class| program.methods_of(class));
        let fitting = candidates
            .filter(|method| method.message() == query.message && method.params.len() == query.arity as usize);
        let is_foreign = |method: &&Rc<Function>| {
            method.class.is_some_and(|owner| self.is_foreign(query.class, owner, &method.source))
        };
        // An outsider may add a message to a sealed class, but never takes one over.
        let method = fitting.min_by_key(is_foreign)?;
        let mut contracts =
            if query.after.is_none() && !is_foreign(&method) { self.contracts_of(query.class) } else { Vec::new() };
        contracts.retain(|contract| contract.governs(query.message, query.arity as usize));
        Some(Route { method: method.clone(), contracts, is_foreign: is_foreign(&method) })
    }

    fn searched(&self, query: Query) -> Vec<Symbol> {
        let world = self.world();
        let lineage = world.lineage(query.class);
        let start = query
            .after
            .map_or(0, |after| lineage.iter().position(|&class| class == after).map_or(lineage.len(), |at| at + 1));
        lineage[start..].to_vec()
    }

    pub(super) fn answers(&self, class: Symbol, message: Symbol, arity: usize) -> bool {
        self.route(Query { class, message, arity: arity as u32, after: None }).is_some()
    }

    pub(in crate::script) fn answers_from_library(&self, class: Symbol, message: Symbol, arity: u32) -> bool {
        self.route(Query { class, message, arity, after: None }).is_some_and(|route| route.method.source.is_built_in())
    }

    /// Whether sending `message` to an instance of `class` would do anything.
    pub fn acts_on(&self, class: Symbol, message: Symbol, arity: u32) -> bool {
        self.route(Query { class, message, arity, after: None })
            .is_some_and(|route| !route.method.body().is_empty || !route.contracts.is_empty())
    }

    /// Sends a message as the user wrote it: in any case, with `-` or `_`, and perhaps a `?`.
    pub fn ask(&self, receiver: ObjectId, spelling: &str, args: &mut [Dynamic]) -> Outcome {
        self.deliver(receiver, Symbol::message(spelling), spelling, None, args)
    }

    /// Sends on behalf of someone else, as a clock or a timer does.
    pub fn ask_as(
        &self,
        sender: Option<ObjectId>,
        receiver: ObjectId,
        message: Symbol,
        args: &mut [Dynamic],
    ) -> Outcome {
        let caller = self.activation.replace(Activation { this: sender, actor: sender, ..Activation::default() });
        let outcome = self.deliver(receiver, message, message.as_str(), None, args);
        self.activation.set(caller);
        outcome
    }

    pub(super) fn ask_super(&self, message: Symbol, spelling: &str, args: &mut [Dynamic]) -> Outcome {
        let Activation { this: Some(this), class: Some(class), .. } = self.activation.get() else {
            return Err(Fault::new("`super` can be used only in a method"));
        };
        self.deliver(this, message, spelling, Some(class), args)
    }

    pub(in crate::script) fn unmet_promise(
        &self,
        receiver: ObjectId,
        spelling: &str,
        args: &[Dynamic],
    ) -> Outcome<Option<Text>> {
        let query = Query {
            class: self.world().class_of(receiver)?,
            message: Symbol::message(spelling),
            arity: args.len() as u32,
            after: None,
        };
        let route = self
            .route(query)
            .ok_or_else(|| self.not_understood(receiver, spelling, args.len(), &self.searched(query)))?;
        let delivery =
            Delivery { sender: self.activation.get().actor, receiver, method: &route.method, is_from_outside: true };
        Ok(self.first_unmet(&route.contracts, &delivery, args)?.map(|(contract, _)| contract.promise.clone()))
    }

    pub(in crate::script) fn initialize(&self, object: ObjectId) -> Outcome {
        let query = Query { class: self.world().class_of(object)?, message: self.dispatch.init, arity: 0, after: None };
        self.route(query).map_or(Ok(Dynamic::UNIT), |route| self.invoke(object, &route, query, &mut []))
    }

    #[inline]
    pub(super) fn deliver(
        &self,
        receiver: ObjectId,
        message: Symbol,
        spelling: &str,
        after: Option<Symbol>,
        args: &mut [Dynamic],
    ) -> Outcome {
        let query = Query { class: self.world().class_of(receiver)?, message, arity: args.len() as u32, after };
        let Some(route) = self.route(query) else { return self.deliver_unknown(receiver, query, spelling, args) };
        if route.method.is_private && !self.activation.get().is_inside(receiver) {
            return Err(Fault::new(format!(
                "`{}` is private: only {} may send it, to itself",
                route.method.title(),
                self.world().name(receiver)
            )));
        }
        if message == self.dispatch.init && (after.is_none() || !self.activation.get().is_inside(receiver)) {
            return Err(Fault::new("only `make` sends `init`")
                .help("put what must happen again in a method of its own, and send that from `init`"));
        }
        self.invoke(receiver, &route, query, args)
    }

    #[cold]
    fn deliver_unknown(&self, receiver: ObjectId, query: Query, spelling: &str, args: &mut [Dynamic]) -> Outcome {
        let Query { class, message, after, .. } = query;
        if args.is_empty() {
            let is_class = self.world().class(message).is_ok();
            match spelling {
                "type_of" => return Ok("object".into()),
                "to_string" | "to_debug" => return Ok(self.text_of(&Dynamic::from(receiver)).into()),
                _ if spelling.ends_with('?') && is_class => {
                    return self.ask(receiver, "is_a", &mut [message.as_str().into()]);
                }
                _ => {}
            }
        }
        if let (true, [original, passed]) = (message == self.dispatch.no_method, &*args) {
            // The default `no_method`, reached through `super`.
            let arity = passed.read_lock::<rhai::Array>().map_or(0, |passed| passed.len());
            return Err(self.not_understood(
                receiver,
                &original.to_string(),
                arity,
                &self.searched(Query { after: None, ..query }),
            ));
        }
        let fallback = Query { message: self.dispatch.no_method, arity: 2, after: None, class };
        match self.route(fallback).filter(|_| after.is_none() && !self.understands(class, message)) {
            Some(route) => {
                self.invoke(receiver, &route, fallback, &mut [message.as_str().into(), args.to_vec().into()])
            }
            None => {
                let fault = self.not_understood(receiver, spelling, args.len(), &self.searched(query));
                Err(after.into_iter().fold(fault, |fault, after| {
                    fault.note(format!("`super` looks only in the classes above `{after}`"))
                }))
            }
        }
    }

    #[inline]
    fn invoke(&self, receiver: ObjectId, route: &Route, query: Query, args: &mut [Dynamic]) -> Outcome {
        self.loader.count_call_on_world();
        let caller = self.activation.get();
        // `super` goes on with the same message, so it keeps the sender.
        let sender = if query.after.is_some() { caller.sender } else { caller.actor };
        let method = &*route.method;
        let activation = Activation {
            this: Some(receiver),
            actor: (!route.is_foreign).then_some(receiver),
            sender,
            class: method.class,
        };
        let run = |args: &mut [Dynamic]| {
            let variables = method.params.iter().map(|param| param.as_str()).zip(args.iter_mut().map(Dynamic::take));
            let outcome = self.budget.nested(Nesting::Message, || self.run(method, activation, None, variables));
            outcome.map_err(|fault| fault.within(|| self.link(method, receiver, sender)))
        };
        let run = |args: &mut [Dynamic]| {
            if route.contracts.is_empty() {
                return run(args);
            }
            // A timer runs on its maker's behalf but in no method, so it comes from outside even then.
            let is_from_outside = caller.actor != Some(receiver) || (caller.this.is_some() && caller.class.is_none());
            self.enforce(&route.contracts, &Delivery { sender, receiver, method, is_from_outside }, args, run)
        };
        match self.tracer.setting.get() {
            Trace::Off => run(args),
            _ => self.traced(
                &Send { sender, receiver, method, searched: self.searched(query), is_super: query.after.is_some() },
                args,
                run,
            ),
        }
    }

    #[cold]
    fn link(&self, method: &Function, receiver: ObjectId, sender: Option<ObjectId>) -> String {
        let world = self.world();
        let by = match sender {
            None => String::new(),
            Some(sender) if sender == receiver => " by itself".into(),
            Some(sender) if Some(sender) == world.main_clock() => " by the clock".into(),
            Some(sender) => format!(" by {}", world.name(sender)),
        };
        format!("in {}, sent to {}{by}", method.title(), world.name(receiver))
    }
}
