//! Remembers what messages and names mean until the program changes, so that a long ancestry costs
//! nothing. Each site keeps a memo that points into these tables.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::bridge::rhai_functions::Native;
use crate::eval::guests::GuestFacts;
use crate::eval::state::builtins::HostFunction;
use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Construction, Primitive, Routine, StepObserver, Store};
use crate::program::{Contract, Definition, Unit};
use crate::report::{Origin, Owner, Source};
use crate::syntax::Script;
use crate::world::{Symbol, Text};

/// Each line at the prompt adds to the table of callees.
const MOST_CALLEES: usize = 100_000;

#[derive(Clone, Copy)]
pub(in crate::eval) struct InlineCache {
    generation: u32,
    class: Symbol,
    found: u32,
}

impl InlineCache {
    pub const BLANK: Self = Self::of(0, Symbol::LEAST, 0);

    pub const fn of(generation: u32, class: Symbol, found: u32) -> Self {
        Self {
            generation,
            class,
            found,
        }
    }

    #[inline]
    pub fn recall(self, generation: u32, class: Symbol) -> Option<u32> {
        (self.generation == generation && self.class == class).then_some(self.found)
    }
}

/// How instances of one class answer one message. Each class has a routine of its own, so that its
/// memos hold.
pub(in crate::eval) struct Route {
    pub method: Rc<Definition>,
    pub routine: Rc<Routine>,
    pub contracts: Vec<Rc<Contract>>,
    /// Whether the method was added to a sealed class from outside. Such a method runs without
    /// the receiver's private access.
    pub is_foreign: bool,
    /// Whether it is private or `init`, so that not everyone may send it.
    pub is_restricted: bool,
    /// Whether the receiver is an inner object.
    pub is_inner: bool,
    /// Only in a world with guests.
    pub guest_facts: Option<GuestFacts>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::eval) struct Query {
    pub class: Symbol,
    pub message: Symbol,
    pub arity: u32,
    /// For `super`: the class after which the search starts.
    pub after: Option<Symbol>,
}

pub struct Linked {
    pub function: Rc<Definition>,
    pub(in crate::eval) routine: Rc<Routine>,
    /// Whether calling it may change whom the running code acts for.
    pub(in crate::eval) may_change_hands: bool,
}

#[derive(Clone)]
pub enum Callee {
    Host(HostFunction),
    Function(Rc<Linked>),
    Primitive(&'static Primitive),
    /// `make_CLASS`.
    Maker(Symbol),
    Rhai(Native),
}

#[derive(Default)]
pub(in crate::eval) struct Tables {
    generation: u32,
    pub routes: Vec<Rc<Route>>,
    pub route_numbers: FxHashMap<Query, Option<u32>>,
    pub understood: FxHashMap<(Symbol, Symbol), bool>,
    pub constructions: FxHashMap<(Symbol, usize), Construction>,
    pub callees: Vec<Rc<Callee>>,
    /// For calls that have no site.
    pub named: FxHashMap<(Text, usize), Vec<(Origin, Callee)>>,
    /// By serial number.
    functions: FxHashMap<u32, Rc<Linked>>,
    derived: Vec<Rc<dyn Any>>,
}

pub struct Dispatch {
    pub(in crate::eval) tables: RefCell<Tables>,
    /// Stands for the prompt, when Rust calls.
    pub(in crate::eval) outside: Rc<Routine>,
    pub(in crate::eval) step_observer: ScopedSetting<Option<Rc<dyn StepObserver>>>,
    pub(in crate::eval) init: Symbol,
    pub(in crate::eval) no_method: Symbol,
    pub(in crate::eval) call: Symbol,
    pub(in crate::eval) to_string: Symbol,
}

impl Default for Dispatch {
    fn default() -> Self {
        let script = Rc::new(Script::parse(Source::typed("")).expect("an empty text parses"));
        let outside = Routine::new(
            &Unit::new(script.clone(), 0, Default::default()),
            &script.body,
        );
        let [init, no_method, call, to_string] =
            ["init", "no_method", "call", "to_string"].map(Symbol::new);
        Self {
            tables: RefCell::default(),
            outside,
            step_observer: ScopedSetting::default(),
            init,
            no_method,
            call,
            to_string,
        }
    }
}

impl Dispatch {
    #[inline]
    pub(in crate::eval) fn current(&self, store: &Store) -> RefMut<'_, Tables> {
        let mut tables = self.tables.borrow_mut();
        if tables.generation != store.generation() {
            *tables = Tables {
                generation: store.generation(),
                ..Tables::default()
            };
        }
        tables
    }

    #[inline]
    pub(in crate::eval) fn is_stepping(&self) -> bool {
        self.step_observer.borrow().is_some()
    }

    pub(in crate::eval) fn routine_for(&self, definition: &Definition) -> Rc<Routine> {
        let routine = Routine::new(&definition.unit, definition.body());
        if self.is_stepping() {
            routine.marked_twin().clone()
        } else {
            routine
        }
    }

    pub(in crate::eval) fn prune(&self, store: &Store) {
        if self.current(store).callees.len() > MOST_CALLEES {
            store.invalidate_caches();
        }
    }

    pub(in crate::eval) fn link(&self, store: &Store, function: Rc<Definition>) -> Rc<Linked> {
        let mut tables = self.current(store);
        let linked = tables.functions.entry(function.serial);
        linked
            .or_insert_with(|| {
                Rc::new(Linked {
                    routine: self.routine_for(&function),
                    may_change_hands: store.has_guests() && function.owner() != Owner::Library,
                    function,
                })
            })
            .clone()
    }

    /// Something worked out from the program alone, once for each state of it.
    pub fn derived<T: Any>(&self, store: &Store, derive: impl FnOnce() -> T) -> Rc<T> {
        let known = self
            .current(store)
            .derived
            .iter()
            .find_map(|it| it.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let fresh = Rc::new(derive());
            self.current(store).derived.push(fresh.clone());
            fresh
        })
    }
}
