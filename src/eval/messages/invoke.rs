//! Runs a method that has been found. No other code runs a method's body.

use super::contract_checks::Delivery;
use super::dispatch_cache::Route;
use crate::eval::interpreter::frame::{Frame, Locals};
use crate::eval::supervision::budget::Nesting;
use crate::eval::{Activation, Context, Operand, Trace};
use crate::program::Definition;
use crate::report::{Fault, Outcome, Owner};
use crate::world::{ObjectId, Symbol};

impl Context<'_> {
    #[inline]
    pub(in crate::eval) fn invoke(
        &self,
        receiver: ObjectId,
        route: &Route,
        after: Option<Symbol>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        self.load_watch().count_calls_on_world(1);
        // `super` goes on with the same message, so it keeps the sender.
        let sender = if after.is_some() {
            self.activation.sender
        } else {
            self.activation.actor
        };
        let is_plain = route.contracts.is_empty() && route.guest_facts.is_none();
        if is_plain && self.tracer().setting.get() == Trace::Off {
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
        let deliver = |args: &mut [Operand], run: &dyn Fn(&mut [Operand]) -> Outcome<Operand>| {
            let enforce = |args: &mut [Operand]| {
                if route.contracts.is_empty() {
                    run(args)
                } else {
                    self.enforce(&route.contracts, &delivery, args, run)
                }
            };
            if self.tracer().setting.get() == Trace::Off {
                enforce(args)
            } else {
                self.traced(&delivery, after, args, enforce)
            }
        };
        match route.guest_facts {
            Some(facts) => self.invoke_among_guests((receiver, route, facts), args, deliver, run),
            None => deliver(args, &run),
        }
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
        let here = Context {
            machine: self.machine,
            routine: &route.routine,
            activation,
        };
        let mut frame = Frame::new(here, Locals::new());
        frame.take_arguments(args);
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
