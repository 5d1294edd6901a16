//! The place from which messages are sent and functions are called. Only a context can change a
//! world.

use std::any::Any;
use std::cell::{Ref, RefMut};
use std::rc::Rc;

use super::event_sink::EventSink;
use super::surroundings::Surroundings;
use crate::eval::bridge::rhai_engine::Bridge;
use crate::eval::guests::Guests;
use crate::eval::interpreter::frame::Unwind;
use crate::eval::messages::contract_checks::Enforcer;
use crate::eval::messages::dispatch_cache::Dispatch;
use crate::eval::messages::trace::Tracer;
use crate::eval::supervision::budget::Budget;
use crate::eval::supervision::imagination::Imagination;
use crate::eval::supervision::isolation::Confinement;
use crate::eval::supervision::load_watch::LoadWatch;
use crate::eval::supervision::reuse::Reuse;
use crate::eval::supervision::search_mode::SearchMode;
use crate::eval::{Activation, Machine, Mistake, Routine, Store, SubmissionRules};
use crate::program::{Program, Unit};
use crate::report::{Fault, Location, Spot};
use crate::world::World;

const STEPS_PER_ADVICE: u64 = 5000;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(in crate::eval) machine: &'a Machine,
    pub(in crate::eval) routine: &'a Rc<Routine>,
    pub(in crate::eval) activation: &'a Activation,
}

/// Each part of the machine, for code that needs only that part.
macro_rules! parts {
    ($($visibility:vis $part:ident: $type:ty),*) => {$(
        #[inline]
        $visibility fn $part(&self) -> &'a $type {
            &self.machine.$part
        }
    )*};
}

impl<'a> Context<'a> {
    parts!(
        pub store: Store,
        pub budget: Budget,
        pub events: EventSink,
        pub surroundings: Surroundings,
        pub load_watch: LoadWatch,
        pub confinement: Confinement,
        pub guests: Guests,
        pub imagination: Imagination,
        pub search_mode: SearchMode,
        pub reuse: Reuse,
        pub tracer: Tracer,
        pub enforcer: Enforcer,
        pub bridge: Bridge,
        pub(in crate::eval) dispatch: Dispatch
    );

    pub fn submission_rules(&self) -> Option<&'a SubmissionRules> {
        self.machine.submission_rules.as_deref()
    }

    #[inline]
    pub fn world(&self) -> Ref<'a, World> {
        self.store().world()
    }

    #[inline]
    pub fn world_mut(&self) -> RefMut<'a, World> {
        self.store().world_mut()
    }

    #[inline]
    pub fn program(&self) -> Rc<Program> {
        self.store().program()
    }

    pub fn edit_program<T>(&self, edit: impl FnOnce(&mut Program) -> T) -> T {
        self.store().edit_program(edit)
    }

    /// Answers the program that it replaces.
    pub fn set_program(&self, program: Rc<Program>) -> Rc<Program> {
        self.store().set_program(program)
    }

    /// Something worked out from the program alone, once for each state of the program.
    pub fn derived<T: Any>(&self, derive: impl FnOnce() -> T) -> Rc<T> {
        self.dispatch().derived(self.store(), derive)
    }

    pub fn activation(&self) -> &'a Activation {
        self.activation
    }

    pub fn routine(&self) -> &'a Rc<Routine> {
        self.routine
    }

    /// The same context as if it stood in other code, to resolve the names there.
    pub fn in_routine(&self, routine: &'a Rc<Routine>) -> Self {
        Self { routine, ..*self }
    }

    pub fn unit(&self) -> &Rc<Unit> {
        &self.routine.unit
    }

    pub fn at(&self, spot: Spot) -> Location {
        self.unit().source().at(spot)
    }

    #[cold]
    pub fn explain(&self, mistake: Mistake) -> Fault {
        let name_in_rhai = mistake.name_in_rhai();
        let is_missing = matches!(
            mistake,
            Mistake::UnknownClass(_)
                | Mistake::UnknownObject(_)
                | Mistake::UnknownModule(_)
                | Mistake::NoFunction { .. }
        );
        // Finding advice compares the name with all the known ones.
        let is_cheap = matches!(
            mistake,
            Mistake::Rhai(_) | Mistake::WrongType { .. } | Mistake::NoField { .. }
        );
        if self.guests().paying().is_some() && !is_cheap {
            self.budget().charge(STEPS_PER_ADVICE);
        }
        let fault = self.machine.builtins.adviser.explain(self, mistake);
        let fault = fault.known_to_rhai_as(name_in_rhai);
        if is_missing {
            fault.for_missing_name()
        } else {
            fault
        }
    }

    #[cold]
    pub(in crate::eval) fn blame(&self, fault: Fault, spot: Spot) -> Unwind {
        Unwind(Some(fault.at(self.at(spot))))
    }
}
