//! Reports each message as it sets out and as it returns, in order with all else that happens.

use std::cell::Cell;

use rhai::{Dynamic, Map};

use super::contract_checks::Delivery;
use super::dispatch_cache::Query;
use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Context, Notation, Operand};
use crate::report::{Event, Outcome, Owner, Sent};
use crate::syntax::Function;
use crate::world::{ObjectId, Symbol};

/// How many messages are reported within one outermost message, unless a front end asks for more.
const USUAL_LIMIT: u64 = 5000;

/// In a search, it stands for whatever a player might type in a blank for text.
pub const ANY_TEXT: &str = "anytextatall";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Trace {
    #[default]
    Off,
    All,
    /// As `All`, with the library's inner objects and its own messages.
    WithInner,
    /// As `All`, at the wish of a front end that draws them, and not of the user.
    Recorded,
    /// The messages that this object sends or receives.
    Only(ObjectId),
    /// Nothing is reported, but a search hears of each method or function outside the library that
    /// is given `ANY_TEXT`.
    FreeText,
}

pub struct Tracer {
    pub setting: Cell<Trace>,
    pub limit: Cell<u64>,
    is_inside: ScopedSetting<bool>,
    seen: Cell<u64>,
}

impl Default for Tracer {
    fn default() -> Self {
        Self {
            setting: Cell::default(),
            limit: Cell::new(USUAL_LIMIT),
            is_inside: ScopedSetting::default(),
            seen: Cell::new(0),
        }
    }
}

impl Tracer {
    pub(in crate::eval) fn is_reporting(&self) -> bool {
        self.is_inside.get() && self.seen.get() <= self.limit.get()
    }
}

impl Context<'_> {
    pub(in crate::eval) fn traced(
        &self,
        delivery: &Delivery,
        after: Option<Symbol>,
        args: &mut [Operand],
        run: impl FnOnce(&mut [Operand]) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let tracer = self.tracer();
        match tracer.setting.get() {
            Trace::Off => return run(args),
            Trace::FreeText => {
                self.watch_for_free_text(delivery.method, args);
                return run(args);
            }
            Trace::Only(object)
                if object != delivery.receiver && Some(object) != delivery.sender =>
            {
                return run(args);
            }
            Trace::Only(object) if object == delivery.receiver && self.world().is_inner(object) => {
            }
            Trace::WithInner => {}
            _ if self.is_machinery(delivery) => return run(args),
            _ => {}
        }
        let is_outermost = !tracer.is_inside.get();
        tracer.seen.set(if is_outermost {
            1
        } else {
            tracer.seen.get() + 1
        });
        if tracer.seen.get() > tracer.limit.get() {
            return run(args);
        }
        self.tell_sent(delivery, after, args)?;
        if tracer.setting.get() == Trace::Recorded
            && !self.events().console.borrow().wants_more_trace()
        {
            tracer.setting.set(Trace::Off);
        }
        let outcome = tracer.is_inside.during(true, || run(args));
        let messages = tracer.seen.get().saturating_sub(tracer.limit.get());
        if is_outermost && messages > 0 {
            self.events().tell(Event::Untraced { messages })?;
        }
        self.events().tell(Event::Answered {
            value: outcome
                .as_ref()
                .ok()
                .map(|value| self.store().show_briefly(value)),
        })?;
        outcome
    }

    /// Whether it is part of the library's inner workings, which are traced only on request.
    fn is_machinery(
        &self,
        &Delivery {
            receiver, method, ..
        }: &Delivery,
    ) -> bool {
        method.owner() == Owner::Library
            && (method.message().is_library_own() || self.world().is_inner(receiver))
    }

    /// Tells a search if the world's own code is given `ANY_TEXT`, unless it plainly never looks
    /// there.
    #[cold]
    pub(in crate::eval) fn watch_for_free_text(&self, function: &Function, args: &[Operand]) {
        if function.source.owner == Owner::Library {
            return;
        }
        let has_free_text =
            |value: &Dynamic| self.store().show(value, Notation::Rhai).contains(ANY_TEXT);
        let is_exposed = |(param, arg): (usize, &Operand)| {
            has_free_text(&arg.as_dynamic())
                && match (arg.read::<Map>(), function.body().fields_read_from(param)) {
                    (Some(map), Some(fields)) => fields
                        .iter()
                        .filter_map(|it| map.get(it.as_str()))
                        .any(has_free_text),
                    _ => true,
                }
        };
        if args.iter().enumerate().any(is_exposed) {
            self.search_mode().saw_free_text(function.title());
        }
    }

    #[inline(never)]
    fn tell_sent(
        &self,
        delivery: &Delivery,
        after: Option<Symbol>,
        args: &[Operand],
    ) -> Outcome<()> {
        let &Delivery {
            sender,
            receiver,
            method,
            ..
        } = delivery;
        let class = self.world().class_of(receiver)?;
        let searched = self.searched(Query {
            class,
            message: method.message(),
            arity: 0,
            after,
        });
        let answered = searched
            .iter()
            .position(|&class| Some(class) == method.class);
        let tried = answered.map_or(method.class.as_slice(), |at| &searched[..=at]);
        self.events().tell(Event::Sent(Box::new(Sent {
            sender: sender.map(|sender| self.store().mention(sender)),
            receiver: self.store().mention(receiver),
            message: method.name.to_string(),
            args: args
                .iter()
                .map(|arg| self.store().show_briefly(arg))
                .collect(),
            tried: tried.iter().map(|class| class.to_string()).collect(),
            is_super: after.is_some(),
            method: method.location().span(),
        })))
    }
}
