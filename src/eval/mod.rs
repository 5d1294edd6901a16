//! Runs scripts. It answers what Rhai has no notion of (sends, slots, contracts, limits) and the simplest of Rhai's
//! own nodes. Every other statement, operator and function goes to Rhai, through `bridge`.
//!
//! It reads no script and gives no advice: the layers above hand in the primitives and the words for mistakes.

mod access;
mod borrowing;
mod bridge;
mod budget;
mod call;
mod callback;
mod computed_names;
mod constructors;
mod convert;
mod data;
mod delegate;
mod dispatch;
mod enforce;
mod examination;
mod extensions;
mod frame;
mod isolation;
mod json;
mod ledger;
mod lending;
mod making;
mod mode;
mod natives;
mod operand;
mod operators;
mod outlet;
mod primitive;
mod procedure;
mod rehearsal;
mod send;
mod show;
mod slots;
mod stack;
mod store;
mod top_level;
mod trace;
mod walk;

use std::cell::RefCell;
use std::rc::Rc;

pub use bridge::{RhaiOutcome, raise};
pub use budget::{Interrupt, Limits};
pub use constructors::Construction;
pub use convert::{check_nesting, is_same_value, to_dynamic, to_value, weight};
pub use dispatch::Callee;
pub use enforce::{PROTOCOL_STATES, Violation};
pub use examination::Examination;
pub use extensions::{Adviser, Extensions, HostFunctions, Mistake, Overseer, Relay};
pub use frame::{Activation, Context, Local, Routine};
pub use isolation::Custody;
pub use json::JsonStyle;
pub use lending::CapturedVariable;
pub use operand::{Operand, as_object};
pub use outlet::{Console, Voice, check_line_length};
pub use primitive::{Args, Primitive, primitive};
pub use procedure::{Home, Procedure, Target};
pub use rehearsal::{Doubt, Observations, Whim};
pub use show::Notation;
pub use stack::{FRESH_STACK, FreshStack, hush_panics_in_commands, with_deep_stack};
pub use store::{Changes, Store};
pub use top_level::TopLevel;
pub use trace::{ANY_TEXT, Trace};

use crate::host::Host;
use crate::report::Outcome;

/// A running world. Each part owns the state of one job, and the work is done by a [`Context`].
pub struct Machine {
    pub store: Rc<Store>,
    pub budget: Rc<budget::Budget>,
    pub outlet: outlet::Outlet,
    pub extensions: Extensions,
    pub confinement: isolation::Confinement,
    pub rehearsal: rehearsal::Rehearsal,
    pub tracer: trace::Tracer,
    pub enforcer: enforce::Enforcer,
    pub dispatch: dispatch::Dispatch,
    pub bridge: bridge::Bridge,
}

impl std::ops::Deref for Machine {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Machine {
    pub fn new(
        seed: u64,
        (limits, interrupt): (Limits, Interrupt),
        console: Rc<RefCell<dyn Console>>,
        extensions: Extensions,
    ) -> Rc<Self> {
        let store = Rc::new(Store::new(seed));
        let budget = Rc::new(budget::Budget::new(limits, interrupt, extensions.host.clone()));
        Rc::new_cyclic(|me| Self {
            bridge: bridge::Bridge::new(me, &store, &budget, extensions.register_values),
            store,
            budget,
            outlet: outlet::Outlet::new(console),
            extensions,
            confinement: Default::default(),
            rehearsal: Default::default(),
            tracer: Default::default(),
            enforcer: Default::default(),
            dispatch: Default::default(),
        })
    }

    pub fn host(&self) -> &dyn Host {
        &*self.extensions.host
    }

    /// For what the prompt, or a Rust program, does.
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

    /// Runs scripts between commands for their answer alone: nothing is said, and nothing stays changed.
    pub fn peek<T>(&self, question: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        let (outcome, changes) = self.transact(|me| self.outlet.hushed(Voice::Silent, || question(me)));
        self.apply(changes);
        outcome
    }
}
