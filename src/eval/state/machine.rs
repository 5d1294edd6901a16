//! A running world, and the transactions in which scripts run.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::event_sink::EventSink;
use super::surroundings::Surroundings;
use crate::eval::bridge::rhai_engine::Bridge;
use crate::eval::guests::Guests;
use crate::eval::messages::contract_checks::Enforcer;
use crate::eval::messages::dispatch_cache::Dispatch;
use crate::eval::messages::trace::Tracer;
use crate::eval::supervision::budget::Budget;
use crate::eval::supervision::imagination::Imagination;
use crate::eval::supervision::isolation::Confinement;
use crate::eval::supervision::load_watch::LoadWatch;
use crate::eval::supervision::reuse::Reuse;
use crate::eval::supervision::search_mode::SearchMode;
use crate::eval::{
    Activation, Builtins, Changes, Console, Context, HostFunctions, Interrupt, Limits, OutputLevel,
    Store, SubmissionRules, supervision::stack,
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
    pub submission_rules: Option<Rc<SubmissionRules>>,
}

/// Each part owns the state of one job. The work is done by a [`Context`], inside a transaction.
pub struct Machine {
    pub(in crate::eval) store: Rc<Store>,
    pub(in crate::eval) budget: Rc<Budget>,
    pub(in crate::eval) events: EventSink,
    pub(in crate::eval) builtins: Builtins,
    pub(in crate::eval) surroundings: Surroundings,
    pub(in crate::eval) submission_rules: Option<Rc<SubmissionRules>>,
    pub(in crate::eval) load_watch: LoadWatch,
    pub(in crate::eval) confinement: Confinement,
    pub(in crate::eval) guests: Guests,
    pub(in crate::eval) imagination: Imagination,
    pub(in crate::eval) search_mode: SearchMode,
    pub(in crate::eval) reuse: Reuse,
    pub(in crate::eval) tracer: Tracer,
    pub(in crate::eval) enforcer: Enforcer,
    pub(in crate::eval) dispatch: Dispatch,
    pub(in crate::eval) bridge: Bridge,
}

impl Machine {
    pub fn new(setup: MachineSetup) -> Rc<Self> {
        let store = Rc::new(Store::new(setup.seed));
        let budget = Rc::new(Budget::new(
            setup.limits,
            setup.interrupt,
            setup.host.clone(),
        ));
        Rc::new_cyclic(|me| Self {
            bridge: Bridge::new(me, &store, &budget, setup.builtins.register_values),
            store,
            budget,
            events: EventSink::new(setup.console),
            builtins: setup.builtins,
            surroundings: Surroundings::new(setup.host),
            submission_rules: setup.submission_rules,
            load_watch: LoadWatch::default(),
            confinement: Confinement::default(),
            guests: Guests::default(),
            imagination: Imagination::default(),
            search_mode: SearchMode::default(),
            reuse: Reuse::default(),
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

    pub fn events(&self) -> &EventSink {
        &self.events
    }

    pub fn tracer(&self) -> &Tracer {
        &self.tracer
    }

    pub fn surroundings(&self) -> &Surroundings {
        &self.surroundings
    }

    pub fn set_host_functions(&self, functions: HostFunctions) {
        self.builtins.host_functions.replace(functions);
        self.store.invalidate_caches();
    }

    /// The context of what the prompt, or a Rust program, does.
    pub fn outside(&self) -> Context<'_> {
        Context {
            machine: self,
            routine: &self.dispatch.outside,
            activation: &Activation::OUTSIDE,
        }
    }

    /// Runs one command: whole, or else back to where it last read a line.
    pub fn transact<T>(
        &self,
        command: impl FnOnce(&Context) -> Outcome<T>,
    ) -> (Outcome<T>, Changes) {
        self.budget.start_command();
        self.confinement.contained.take();
        self.guests.start_command();
        self.imagination.start_command();
        self.events.start_command();
        self.dispatch.prune(&self.store);
        let done = self
            .store
            .transact(|| stack::guarded(|| command(&self.outside())));
        self.store.world_mut().stop_recordings();
        self.reuse.forget();
        self.events.tell_repeats();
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
        self.preview(|me| self.events.hushed(OutputLevel::Silent, || question(me)))
    }
}
