//! Finds mistakes in code that has not run, by reading each node against the classes that loaded.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guests::refused_send;
use super::usage::{Usage, quoted_message};
use crate::eval::{Callee, Context, Mistake, Procedure, Routine, Target};
use crate::program::{Contract, Definition, Program, Unit, refusal};
use crate::report::{Fault, Source, closest};
use crate::syntax::{Body, Call, Node, PathStepKind, Place, Root};
use crate::world::{Symbol, Text};

/// Advice on an unknown name compares it with all the known ones, so only the first so many get
/// any.
const MOST_ADVISED: usize = 100;

struct Checker<'a> {
    advised: Cell<usize>,
    me: &'a Context<'a>,
    program: &'a Program,
    orphans: &'a [Symbol],
    usage: Usage,
    messages: FxHashSet<Symbol>,
    /// For each class, those that inherit from it, and itself: a mixin can count on what its heirs
    /// bring.
    heirs: FxHashMap<Symbol, Vec<Symbol>>,
}

pub fn mistakes(me: &Context, with_built_in: bool, orphans: &[Symbol]) -> Vec<Fault> {
    let (program, mut usage, mut heirs) = (
        &me.program(),
        Usage::default(),
        FxHashMap::<_, Vec<_>>::default(),
    );
    let is_checked = |source: &Source| with_built_in || !source.is_built_in();
    let own = || {
        program
            .methods()
            .chain(program.functions())
            .filter(|function| is_checked(&function.source))
    };
    for function in own() {
        function.body().walk(&mut |_, node| usage.add(node));
    }
    for unit in program.units() {
        unit.script.walk_statements(&mut |_, node| usage.add(node));
    }
    for class in me.world().classes().values() {
        for &ancestor in class.lineage.iter() {
            heirs.entry(ancestor).or_default().push(class.name);
        }
    }
    let messages = program
        .methods()
        .map(|it| it.message())
        .chain(program.abstracts.iter().map(|it| it.message))
        .collect();
    let checker = Checker {
        advised: Cell::new(0),
        me,
        program,
        orphans,
        usage,
        heirs,
        messages,
    };
    let mut faults = Vec::new();
    for unit in program.units().filter(|unit| is_checked(unit.source())) {
        checker.code(
            unit,
            &unit.script.body,
            unit.script.statements.iter().map(|it| &it.code),
            None,
            &mut faults,
        );
    }
    for function in own() {
        let is_sound = |&class: &Symbol| {
            me.world().class(class).is_ok()
                && !checker
                    .orphans
                    .iter()
                    .any(|&it| me.world().inherits(class, it))
        };
        let class = function.class.filter(is_sound);
        checker.code(
            &function.unit,
            function.body(),
            [&function.body().code].into_iter(),
            class,
            &mut faults,
        );
        faults.extend(class.and_then(|class| checker.missed_hook(function, class)));
    }
    let contracts = program
        .contracts
        .values()
        .flatten()
        .filter(|contract| is_checked(&contract.location.source));
    for contract in contracts {
        checker.contract(contract, &mut faults);
    }
    faults
}

impl Checker<'_> {
    fn may_advise(&self) -> bool {
        self.advised.replace(self.advised.get() + 1) < MOST_ADVISED
    }

    /// `class` defines the method that the code stands in.
    fn code<'a>(
        &self,
        unit: &Rc<Unit>,
        body: &'a Rc<Body>,
        parts: impl Iterator<Item = &'a Node>,
        class: Option<Symbol>,
        faults: &mut Vec<Fault>,
    ) {
        let routine = Routine::new(unit, body);
        let here = &self.me.in_routine(&routine);
        for free in body.free.iter().filter(|free| !free.is_probed) {
            faults.extend(
                self.name(here, body.name_of(free.variable), class)
                    .map(|it| it.at(here.at(free.variable.spot))),
            );
        }
        for part in parts {
            body.walk_from(part, &mut |body, node| {
                let global = match (node, node.place().map(|place| &place.root)) {
                    (Node::Global(it), _) | (_, Some(Root::Global(it)))
                        if it.modules[0] != "global" =>
                    {
                        Some(it)
                    }
                    _ => None,
                };
                faults.extend(
                    global.and_then(|it| Some(here.constant(it).err()?.at(here.at(it.spot)))),
                );
                let own = node
                    .place()
                    .filter(|place| matches!(place.root, Root::Receiver));
                let slot = own
                    .zip(class)
                    .and_then(|(place, class)| self.slot(here, place, class));
                faults.extend(slot.or_else(|| {
                    let fault = match node {
                        Node::Call(call) => self.call(here, body, call, class),
                        Node::Send(it) => refused_send(here, &it.0, &it.1)
                            .or_else(|| self.send(&it.0, &it.1, class)),
                        _ => None,
                    };
                    Some(fault?.at(here.at(node.call()?.spot)))
                }));
            });
        }
    }

    fn name(&self, here: &Context, name: &Text, class: Option<Symbol>) -> Option<Fault> {
        if name == Body::SUPER || here.function_value(name).is_some() {
            return None;
        }
        if !self.may_advise() {
            return Some(Fault::new(format!("there is no variable `{name}` here")));
        }
        let body = &here.routine().body;
        let fault = here.explain(Mistake::UnknownVariable {
            name,
            in_scope: body.names[..body.params].to_vec(),
        });
        let is_slot = class.is_some_and(|class| self.declares(class, Symbol::new(name)));
        Some(if is_slot {
            fault.help(format!("it is a slot: write `this.{name}`"))
        } else {
            fault
        })
    }

    /// Reports a method that was meant to override a hook or a game's method, but never runs
    /// because it has a different number of parameters.
    fn missed_hook(&self, method: &Definition, class: Symbol) -> Option<Fault> {
        let methods = self
            .program
            .methods_along(self.me.world().lineage(class), method.message());
        let inherited = || methods.iter().filter(|it| it.source.is_built_in());
        let is_hook = |it: &&Rc<Definition>| {
            it.body().is_empty()
                || it.name.starts_with("why_not_")
                || it.source.is_built_in_under("scripts/games/")
        };
        let hook = inherited().find(is_hook)?;
        let arity = method.params.len();
        let is_sent = inherited().any(|it| it.params.len() == arity)
            || self.usage.sends.contains(&(method.message(), arity));
        // A constructor may be for an object that is made at the prompt.
        let is_constructor =
            method.name == "init" && method.params.first().is_some_and(|it| it != "self");
        (!is_sent && !is_constructor).then(|| {
            Fault::new(format!(
                "`{}` never runs: it does not override `{}`",
                method.signature(),
                hook.signature()
            ))
            .help("give it the same number of parameters")
            .at(method.location())
        })
    }

    /// In a condition, Rhai's `this` is an instance of the contract's class.
    fn contract(&self, contract: &Contract, faults: &mut Vec<Fault>) {
        let Some(closure) = contract
            .condition()
            .and_then(|it| it.closure.read_lock::<Procedure>())
        else {
            return;
        };
        let Target::Closure { routine, .. } = &*closure.target else {
            return;
        };
        let is_own = |place: &&Place| matches!(place.root, Root::Variable(it) if Some(it.index) == routine.body.this);
        routine.body.code.walk(&mut |node| {
            faults.extend(
                node.place()
                    .filter(is_own)
                    .and_then(|it| self.slot(&self.me.in_routine(routine), it, contract.class)),
            );
        });
    }

    /// The lineages that a method of `class` may run in.
    fn lineages(&self, class: Symbol) -> impl Iterator<Item = Vec<Symbol>> {
        self.heirs
            .get(&class)
            .into_iter()
            .flatten()
            .map(|&heir| self.me.world().lineage(heir).to_vec())
    }

    fn declares(&self, class: Symbol, slot: Symbol) -> bool {
        self.heirs
            .get(&class)
            .into_iter()
            .flatten()
            .any(|&heir| self.me.world().slot_index(heir, slot).is_ok())
    }

    fn slot(&self, here: &Context, place: &Place, class: Symbol) -> Option<Fault> {
        let step = place.steps.first()?;
        let PathStepKind::Field(field) = &step.kind else {
            return None;
        };
        (!self.declares(class, field.slot)).then(|| {
            here.explain(Mistake::UnknownSlot {
                class,
                slot: field.slot,
            })
            .at(here.at(step.spot))
        })
    }

    fn send(&self, place: &Place, call: &Call, class: Option<Symbol>) -> Option<Fault> {
        match (&place.root, place.steps.is_empty()) {
            (Root::Super, _) => self.super_send(class?, call.message),
            (Root::Receiver, true) => self.own_send(class?, call),
            _ => {
                let names = ["", "i64.", "f64."].map(|owner| format!("{owner}{}", call.name));
                let mut functions = names
                    .iter()
                    .flat_map(|name| self.program.functions_named(name));
                let is_for_data = self.me.bridge().has_function(&call.name)
                    || matches!(call.name.as_str(), "call" | "curry" | "is_shared")
                    || functions.any(|function| function.body().this.is_some())
                    || self.usage.fields.contains(&call.name);
                if is_for_data
                    || self.messages.contains(&call.message)
                    || self.usage.asked_about.contains(&call.message)
                {
                    None
                } else {
                    self.any_send(&call.name)
                }
            }
        }
    }

    fn any_send(&self, spelling: &str) -> Option<Fault> {
        // The receiver may be one that answers anything, so then only a likely slip is reported.
        let may_be_forwarded = || {
            self.messages.contains(&Symbol::new("no_method"))
                && closest(spelling, self.messages.iter().map(|it| it.text())).is_none()
        };
        let is_answered = self.messages.contains(&Symbol::message(spelling))
            || spelling.ends_with('?')
            || may_be_forwarded();
        (!is_answered).then(|| self.no_class_has(spelling))
    }

    fn no_class_has(&self, spelling: &str) -> Fault {
        let fault = Fault::new(format!("no class has the message `{spelling}`"));
        if self.may_advise() {
            fault.suggest(spelling, self.messages.iter().map(|it| it.text()))
        } else {
            fault
        }
    }

    fn own_send(&self, class: Symbol, call: &Call) -> Option<Fault> {
        let named = |message| {
            self.lineages(class)
                .flat_map(move |lineage| self.program.methods_along(&lineage, message))
        };
        match named(call.message).next() {
            Some(method) => named(call.message)
                .all(|it| it.params.len() != call.args.len())
                .then(|| {
                    Fault::wrong_count(&method.signature(), method.params.len(), call.args.len())
                }),
            None if self.messages.contains(&call.message) || call.name == "call" => None,
            None => named(Symbol::new("no_method"))
                .next()
                .is_none()
                .then(|| self.no_class_has(&call.name)),
        }
    }

    fn super_send(&self, class: Symbol, message: Symbol) -> Option<Fault> {
        let above = || {
            self.lineages(class)
                .flat_map(|lineage| lineage.into_iter().skip_while(|&it| it != class).skip(1))
        };
        let is_found = message.text() == "no_method"
            || above().any(|it| self.program.methods_for(it, message).next().is_some());
        (!is_found).then(|| {
            Fault::new(format!(
                "`super` has nothing to call: no class above `{class}` has `{message}`"
            ))
            .suggest(
                &message.text(),
                above()
                    .flat_map(|it| self.program.methods_of(it))
                    .map(|method| &method.name),
            )
        })
    }

    fn call(
        &self,
        here: &Context,
        body: &Body,
        call: &Call,
        class: Option<Symbol>,
    ) -> Option<Fault> {
        match here.resolve_call(call) {
            Ok(Callee::Primitive(primitive))
                if let Some((act, advice)) = primitive.denied_to_guests
                    && here.unit().source().owner.guest().is_some() =>
            {
                Some(refusal(act, advice))
            }
            Ok(Callee::Primitive(primitive)) => {
                primitive.check_arity(call.args.len()).err().or_else(|| {
                    let (message, _) = quoted_message(call)?;
                    match &call.args[0] {
                        Node::Variable(first) if body.name_of(*first) == Body::SUPER => {
                            self.super_send(class?, Symbol::message(&message))
                        }
                        _ => self.any_send(&message),
                    }
                })
            }
            Ok(Callee::Rhai(native)) if !native.is_known && !self.may_advise() => {
                Some(Fault::new(format!("there is no function `{}`", call.name)))
            }
            Ok(Callee::Rhai(native)) if !native.is_known => {
                Some(here.explain(Mistake::NoFunction {
                    name: &call.name,
                    types: vec!["value"; call.args.len()],
                }))
            }
            resolved => resolved.err(),
        }
    }
}
