//! Finds the method for a message, along a class's ancestry.

use std::rc::Rc;

use super::dispatch_cache::{Query, Route};
use crate::eval::guests::GuestFacts;
use crate::eval::{Context, Mistake};
use crate::program::{Definition, Verb, resolver};
use crate::report::{Outcome, Owner};
use crate::world::Symbol;

impl Context<'_> {
    pub(super) fn route_number(&self, query: Query) -> Option<u32> {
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
    pub(super) fn route_at(&self, number: u32) -> Rc<Route> {
        self.dispatch().tables.borrow().routes[number as usize].clone()
    }

    pub(super) fn route(&self, query: Query) -> Option<Rc<Route>> {
        self.route_number(query).map(|number| self.route_at(number))
    }

    #[inline(never)]
    pub(in crate::eval) fn search(&self, query: Query) -> Option<Route> {
        self.search_among(query, |_| true)
    }

    pub(in crate::eval) fn search_among(
        &self,
        query: Query,
        is_wanted: fn(&Definition) -> bool,
    ) -> Option<Route> {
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
        let guest_facts = program.has_guests().then(|| {
            let all = program.methods_along(world.lineage(query.class), query.message);
            let is_its_verb = |verb: &Rc<Verb>| {
                verb.message == query.message && world.inherits(query.class, verb.class)
            };
            GuestFacts {
                is_owner_only: program
                    .owner_only(&world, query.class, query.message)
                    .is_some(),
                is_librarys_message: all.iter().any(|it| it.owner() == Owner::Library),
                is_verb: method.owner() != Owner::Library && program.verbs.iter().any(is_its_verb),
                answer_kind: program
                    .answer_kind(query.message)
                    .filter(|_| query.after.is_none()),
                contracts_guest: contracts
                    .iter()
                    .find_map(|it| it.location.source.owner.guest()),
            }
        });
        Some(Route {
            guest_facts,
            routine: self.dispatch().routine_for(&method),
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
            .methods_along(self.world().lineage(self.existing_class(class)?), message);
        let mut arities = std::collections::BTreeSet::new();
        methods.retain(|method| arities.insert(method.params.len()));
        if methods.is_empty() {
            Err(self.explain(Mistake::NoMessage { class, message }))
        } else {
            Ok(methods)
        }
    }

    pub fn known_class(&self, class: Symbol) -> Outcome<Symbol> {
        let class = resolver::class_named(&self.world(), class, self.author());
        self.existing_class(class)
    }

    /// As `known_class`, for a name that has been resolved.
    pub fn existing_class(&self, class: Symbol) -> Outcome<Symbol> {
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
}
