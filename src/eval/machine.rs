//! A running world, and the transactions in which scripts run.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::bridge::Bridge;
use super::budget::Budget;
use super::dispatch::Dispatch;
use super::enforce::Enforcer;
use super::isolation::Confinement;
use super::outlet::Outlet;
use super::outside::Surroundings;
use super::oversight::Oversight;
use super::rehearsal::Rehearsal;
use super::trace::Tracer;
use super::{
    Activation, Builtins, Changes, Console, Context, Examination, HostFunctions, Interrupt, Limits, Store, Voice, stack,
};
use crate::host::Host;
use crate::program::Program;
use crate::report::Outcome;
use crate::world::World;

/// What a machine is built from.
pub struct MachineSetup {
    pub seed: u64,
    pub limits: Limits,
    pub interrupt: Interrupt,
    pub console: Rc<RefCell<dyn Console>>,
    pub host: Rc<dyn Host>,
    pub builtins: Builtins,
    pub examination: Option<Rc<Examination>>,
}

/// Each part owns the state of one job. The work is done by a [`Context`], inside a transaction.
pub struct Machine {
    pub(super) store: Rc<Store>,
    pub(super) budget: Rc<Budget>,
    pub(super) outlet: Outlet,
    pub(super) builtins: Builtins,
    pub(super) surroundings: Surroundings,
    pub(super) examination: Option<Rc<Examination>>,
    pub(super) oversight: Oversight,
    pub(super) confinement: Confinement,
    pub(super) rehearsal: Rehearsal,
    pub(super) tracer: Tracer,
    pub(super) enforcer: Enforcer,
    pub(super) dispatch: Dispatch,
    pub(super) bridge: Bridge,
}

impl Machine {
    pub fn new(setup: MachineSetup) -> Rc<Self> {
        let store = Rc::new(Store::new(setup.seed));
        let budget = Rc::new(Budget::new(setup.limits, setup.interrupt, setup.host.clone()));
        Rc::new_cyclic(|me| Self {
            bridge: Bridge::new(me, &store, &budget, setup.builtins.register_values),
            store,
            budget,
            outlet: Outlet::new(setup.console),
            builtins: setup.builtins,
            surroundings: Surroundings::new(setup.host),
            examination: setup.examination,
            oversight: Oversight::default(),
            confinement: Confinement::default(),
            rehearsal: Rehearsal::default(),
            tracer: Tracer::default(),
            enforcer: Enforcer::default(),
            dispatch: Dispatch::default(),
        })
    }

    pub fn store(&self) -> &Rc<Store> {
        &self.store
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.store.world()
    }

    pub fn program(&self) -> Rc<Program> {
        self.store.program()
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn outlet(&self) -> &Outlet {
        &self.outlet
    }

    pub fn tracer(&self) -> &Tracer {
        &self.tracer
    }

    pub fn surroundings(&self) -> &Surroundings {
        &self.surroundings
    }

    pub fn set_host_functions(&self, functions: HostFunctions) {
        self.builtins.host_functions.replace(functions);
        self.store.forget_meanings();
    }

    /// The context of what the prompt, or a Rust program, does.
    pub fn outside(&self) -> Context<'_> {
        Context { machine: self, routine: &self.dispatch.outside, activation: &Activation::OUTSIDE }
    }

    /// Runs one command: whole, or else back to where it last read a line.
    pub fn transact<T>(&self, command: impl FnOnce(&Context) -> Outcome<T>) -> (Outcome<T>, Changes) {
        self.budget.start_command();
        self.confinement.contained.take();
        self.outlet.start_command();
        self.dispatch.prune(&self.store);
        let done = self.store.transact(|| stack::guarded(|| command(&self.outside())));
        self.outlet.tell_repeats();
        done
    }

    /// Reverses a command, and answers the changes that do it again.
    pub fn apply(&self, changes: Changes) -> Changes {
        self.store.apply(changes)
    }

    /// Runs scripts between commands, and then takes back all that they changed.
    pub fn preview<T>(&self, work: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        let (outcome, changes) = self.transact(work);
        self.apply(changes);
        outcome
    }

    /// As `preview`, for the answer alone: nothing is said.
    pub fn peek<T>(&self, question: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        self.preview(|me| self.outlet.hushed(Voice::Silent, || question(me)))
    }
}
