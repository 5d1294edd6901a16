//! Lets Rhai's `map`, `sort` and the rest call our closures.
//!
//! Rhai offers an item as `this`. If the function has other parameters it tries again with the item
//! among the arguments, and then once more with the item's index. A native function sees each try
//! as one flat list.

use rhai::{Dynamic, EvalAltResult, Position};

use super::rhai_engine::{CALLBACK, RhaiOutcome};
use crate::eval::interpreter::frame::Values;
use crate::eval::{Activation, Context, Machine, Operand, Procedure, check_nesting};
use crate::report::{Fault, Outcome, Spot};
use crate::world::Text;

/// How one of Rhai's functions calls the closure that it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Callback {
    /// With each item.
    Item,
    /// The same, for an answer of true or false.
    Test,
    /// With each item, after a total or a key.
    Pair,
    /// The item is only ever `this`.
    Visit,
    /// With two items, and no `this`.
    Compare,
}

impl Callback {
    pub fn of(name: &str) -> Option<Self> {
        Some(match name {
            "map" | "find_map" => Self::Item,
            "filter" | "some" | "all" | "find" | "index_of" | "drain" | "retain" => Self::Test,
            "reduce" | "reduce_rev" => Self::Pair,
            "for_each" => Self::Visit,
            "sort" | "sort_by" | "order" | "order_by" | "dedup" | "zip" => Self::Compare,
            _ => return None,
        })
    }
}

/// The closure that the innermost of Rhai's running functions has been given.
pub(in crate::eval) struct PendingCallback {
    procedure: Procedure,
    callback: Callback,
    /// It was given as text, which may have been meant as something to look for.
    is_by_name: bool,
    activation: Activation,
    /// `sort` and `dedup` pass over an error in their closure, so it is kept to be raised
    /// afterwards.
    failure: std::cell::Cell<Option<Fault>>,
    /// The fewest arguments that it has declined, for the error if it declines them all.
    declined: std::cell::Cell<usize>,
}

impl Context<'_> {
    /// `args[at]` is the closure, or a function's name.
    pub(in crate::eval) fn call_with_callback(
        &self,
        name: &str,
        callback: Callback,
        args: &mut [&mut Dynamic],
        at: usize,
    ) -> Outcome<Dynamic> {
        let given = std::mem::replace(args[at], self.bridge().callback_pointer.clone());
        let is_by_name = given.is_string();
        let procedure = given
            .try_cast_result()
            .unwrap_or_else(|name| Procedure::named(name.cast(), self.unit()));
        let callback = if args[0].is_map() {
            Callback::Pair
        } else {
            callback
        };
        let failure = Default::default();
        let declined = usize::MAX.into();
        let pending = PendingCallback {
            procedure,
            callback,
            is_by_name,
            activation: *self.activation,
            failure,
            declined,
        };
        let pending = std::rc::Rc::new(pending);
        let outcome = self
            .bridge()
            .pending
            .during(Some(pending.clone()), || self.bridge().call(name, args));
        match (pending.failure.take(), outcome, pending.declined.get()) {
            (Some(fault), ..) => Err(fault),
            (None, Ok(answer), offered)
                if offered == usize::MAX || callback != Callback::Compare || name == "zip" =>
            {
                Ok(answer)
            }
            (None, Err(error), usize::MAX) => Err(self.fault_in_call(error, name, args)),
            (None, _, offered) => Err(self.misfit(&pending.procedure, offered)),
        }
    }
}

/// What Rhai calls.
pub(in crate::eval) fn answer(machine: &Machine, flat: &mut [&mut Dynamic]) -> RhaiOutcome {
    let stop = || {
        Box::new(EvalAltResult::ErrorTerminated(
            Dynamic::UNIT,
            Position::NONE,
        ))
    };
    let pending = machine.bridge.pending.get().ok_or_else(stop)?;
    let here = Context {
        activation: &pending.activation,
        ..machine.outside()
    };
    match pending
        .failure
        .take()
        .map(Err)
        .or_else(|| pending.offer(&here, flat))
    {
        Some(Ok(answer)) => {
            pending.declined.set(usize::MAX);
            Ok(answer)
        }
        Some(Err(fault)) => {
            pending.failure.set(Some(fault));
            Err(stop())
        }
        None => {
            pending.declined.set(pending.declined.get().min(flat.len()));
            Err(EvalAltResult::ErrorFunctionNotFound(CALLBACK.into(), Position::NONE).into())
        }
    }
}

impl PendingCallback {
    /// Nothing if the closure takes another number of arguments.
    fn offer(&self, here: &Context, flat: &mut [&mut Dynamic]) -> Option<Outcome<Dynamic>> {
        let takes = |count| here.fits(&self.procedure, count);
        let copies = |args: &[&mut Dynamic]| {
            args.iter()
                .map(|arg| here.copy(arg))
                .collect::<Outcome<Values>>()
        };
        let count = flat.len();
        let is_first_try = self.declined.get() == usize::MAX;
        let binds_this = match (self.callback, takes(count)) {
            (Callback::Compare, fits) => fits.unwrap_or(true).then_some(false)?,
            // One of Rhai's own functions takes `this` as its first argument, and may change it.
            (callback, None) => !(self.is_by_name && callback == Callback::Test),
            (Callback::Visit, _) => takes(count - 1)?.then_some(true)?,
            _ if is_first_try && here.binds_this(&self.procedure, count - 1) => true,
            (_, Some(fits)) => fits.then_some(false)?,
        };
        let (this, rest) = flat.split_at_mut(usize::from(binds_this));
        let outcome = copies(rest).and_then(|mut args| {
            if is_first_try && !binds_this && self.callback == Callback::Pair {
                args.rotate_left(1);
            }
            here.call_procedure(
                &self.procedure,
                this.first_mut().map(|this| &mut **this),
                &mut args,
                Spot::START,
            )
        });
        Some(outcome.and_then(|answer| self.check_callback_result(answer)))
    }

    fn check_callback_result(&self, answer: Operand) -> Outcome<Dynamic> {
        if self.is_by_name && self.callback == Callback::Test && answer.as_bool().is_none() {
            let name: Text = self.procedure.name();
            return Err(Fault::new(format!(
                "the text \"{name}\" names a function here, which must answer true or false"
            ))
            .help(format!(
                "to compare with the text, write a closure: `|it| it == \"{name}\"`"
            )));
        }
        answer
            .plain()
            .map_or(Ok(()), check_nesting)
            .map(|()| answer.into_dynamic())
    }
}
