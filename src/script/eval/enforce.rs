//! Checks the contracts around one message, and says who is to blame.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::Dynamic;

use super::Activation;
use crate::contract::{Position, START};
use crate::script::console::Voice;
use crate::script::contracts::{Condition, Contract, Term};
use crate::script::fault::{Kind, Violation};
use crate::script::{Fault, Function, Interpreter, Notation, Outcome, to_dynamic};
use crate::world::{ObjectId, Symbol, Text, Value};

/// How many of a protocol's latest messages an error shows.
const PAST_SHOWN: usize = 12;

type Slots = Rc<[(Symbol, Value)]>;

#[derive(Default)]
pub struct Enforcer {
    is_in_condition: Cell<bool>,
    /// The receiver and its slots from before the message, while an `ensures` is being checked.
    pub old_slots: RefCell<Option<(ObjectId, Slots)>>,
}

impl Enforcer {
    pub fn reset(&self) {
        self.is_in_condition.take();
        self.old_slots.take();
    }
}

pub struct Delivery<'a> {
    pub sender: Option<ObjectId>,
    pub receiver: ObjectId,
    pub method: &'a Function,
    pub is_from_outside: bool,
}

impl Interpreter {
    pub(super) fn enforce(
        &self,
        contracts: &[Rc<Contract>],
        delivery: &Delivery,
        args: &mut [Dynamic],
        run: impl FnOnce(&mut [Dynamic]) -> Outcome,
    ) -> Outcome {
        if let Some((contract, details)) = self.first_unmet(contracts, delivery, args)? {
            let slots = self.slot_evidence(delivery, &[]).filter(|_| matches!(contract.term, Term::Requires(..)));
            return Err(self.violation(contract, delivery.sender, delivery, details, slots));
        }
        // A condition's own questions must not set off further checks, or change a protocol's state.
        if self.enforcer.is_in_condition.get() {
            return run(args);
        }
        contracts.iter().for_each(|contract| self.advance_protocol(contract, delivery));
        let has_ensures = contracts.iter().any(|contract| matches!(contract.term, Term::Ensures(..)));
        let old: Slots = if has_ensures { self.world().slots(delivery.receiver).into() } else { Rc::default() };
        let mut values = args.to_vec();
        values.push(run(args)?);
        for contract in contracts {
            let holds = match &contract.term {
                _ if !self.world().is_alive(delivery.receiver) => true,
                Term::Ensures(_, condition) => {
                    let outer = self.enforcer.old_slots.replace(Some((delivery.receiver, old.clone())));
                    let holds = self.holds(contract, condition, delivery, &values);
                    self.enforcer.old_slots.replace(outer);
                    holds?
                }
                Term::Invariant(condition) if delivery.is_from_outside => {
                    self.holds(contract, condition, delivery, &values)?
                }
                _ => true,
            };
            if !holds {
                let notes = self.arguments(delivery, &values).into_iter().chain(self.slot_evidence(delivery, &old));
                return Err(self.violation(contract, Some(delivery.receiver), delivery, Vec::new(), notes));
            }
        }
        Ok(values.pop().unwrap_or_default())
    }

    /// The first promise that the sender would break, with what shows it.
    pub(super) fn first_unmet<'a>(
        &self,
        contracts: &'a [Rc<Contract>],
        delivery: &Delivery,
        args: &[Dynamic],
    ) -> Outcome<Option<(&'a Contract, Vec<String>)>> {
        for contract in contracts {
            match &contract.term {
                Term::Requires(_, condition) if !self.holds(contract, condition, delivery, args)? => {
                    return Ok(Some((contract, Vec::from_iter(self.arguments(delivery, args)))));
                }
                Term::Protocol { protocol, state_key, past_key } if !self.enforcer.is_in_condition.get() => {
                    let state = self.protocol_state(delivery.receiver, state_key);
                    if protocol.advance(&state, delivery.method.message()).is_none() {
                        let allowed: Vec<_> = protocol.allowed(&state).into_iter().map(Symbol::as_str).collect();
                        let or = |text: String, nothing: &str| if text.is_empty() { nothing.into() } else { text };
                        let past = or(self.protocol_past(delivery.receiver, past_key).to_string(), "nothing");
                        return Ok(Some((
                            contract,
                            vec![
                                format!("so far: {past}"),
                                format!("allowed next: {}", or(allowed.join(", "), "nothing; it is over")),
                            ],
                        )));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    pub(in crate::script) fn protocol_state(&self, object: ObjectId, key: &Text) -> Vec<Position> {
        if let Some(Value::Blob(state)) = self.world().mark(object, key) { state.to_vec() } else { START.into() }
    }

    fn protocol_past(&self, object: ObjectId, key: &Text) -> Text {
        if let Some(Value::Text(past)) = self.world().mark(object, key) { past.clone() } else { Text::new() }
    }

    fn advance_protocol(&self, contract: &Contract, &Delivery { receiver, method, .. }: &Delivery) {
        let Term::Protocol { protocol, state_key, past_key } = &contract.term else { return };
        let state = protocol.advance(&self.protocol_state(receiver, state_key), method.message()).unwrap_or_default();
        let past = self.protocol_past(receiver, past_key);
        let mut past: Vec<_> = past.split_whitespace().chain([method.name.as_str()]).collect();
        if past.len() > PAST_SHOWN {
            past.splice(..2, ["..."]);
        }
        let mut world = self.world_mut();
        world.set_mark(receiver, state_key.clone(), Some(Value::Blob(Rc::new(state))));
        world.set_mark(receiver, past_key.clone(), Some(Value::Text(past.join(" ").into())));
    }

    fn holds(
        &self,
        contract: &Contract,
        condition: &Condition,
        delivery: &Delivery,
        values: &[Dynamic],
    ) -> Outcome<bool> {
        let this = Some(delivery.receiver);
        let activation = Activation { this, actor: this, sender: delivery.sender, class: Some(contract.class) };
        let (savepoint, program) = (self.world_mut().begin(), self.program());
        let was_in_condition = self.enforcer.is_in_condition.replace(true);
        let mut args = values[..condition.arity].to_vec();
        let answer = self.hushed(Voice::Silent, || {
            self.call_as(activation, &condition.closure, &mut Dynamic::from(delivery.receiver), &mut args)
        });
        self.enforcer.is_in_condition.set(was_in_condition);
        let has_changed = !Rc::ptr_eq(&self.set_program(program.clone()), &program) || self.world().has_changed();
        self.world_mut().roll_back(savepoint);
        let misuse = |problem: String| Fault::new(problem).at(contract.location.clone());
        match answer.map(|answer| answer.as_bool().map_err(|_| answer)) {
            Ok(_) if has_changed => Err(misuse("a condition cannot change the world or use dice".into())),
            Ok(Ok(holds)) => Ok(holds),
            Ok(Err(other)) => Err(misuse(format!(
                "a condition must answer true or false, not {}",
                self.glimpse(&other, Notation::Rhai)
            ))),
            Err(fault) => Err(fault),
        }
        .map_err(|fault| fault.within(|| format!("checking \"{}\"", contract.promise)))
    }

    /// The arguments, and the result if there is one yet.
    fn arguments(&self, delivery: &Delivery, values: &[Dynamic]) -> Option<String> {
        let names = delivery.method.params.iter().map(Text::as_str).chain(["result"]);
        let named = names.zip(values).map(|(name, value)| format!("{name} = {}", self.glimpse(value, Notation::Rhai)));
        titled("with", named.collect())
    }

    /// The receiver's slots, unless they are secret.
    fn slot_evidence(&self, delivery: &Delivery, old: &[(Symbol, Value)]) -> Option<String> {
        let glimpse = |value: &Dynamic| self.glimpse(value, Notation::Rhai);
        let is_secret = self.world().class_of(delivery.receiver).is_ok_and(|class| self.is_sealed(class));
        let slot = |(slot, value): (Symbol, Value)| {
            let was = old
                .iter()
                .find(|it| it.0 == slot && it.1 != value)
                .map(|it| format!(" (was {})", glimpse(&to_dynamic(&it.1))));
            format!("{slot} = {}{}", glimpse(&to_dynamic(&value)), was.unwrap_or_default())
        };
        titled("slots:", self.world().slots(delivery.receiver).into_iter().filter(|_| !is_secret).map(slot).collect())
    }

    fn violation(
        &self,
        contract: &Contract,
        blame: Option<ObjectId>,
        delivery: &Delivery,
        details: Vec<String>,
        notes: impl IntoIterator<Item = String>,
    ) -> Fault {
        let culprit = blame.map_or("the prompt".into(), |object| self.world().name(object));
        let (message, receiver, promise) =
            (&delivery.method.name, self.world().name(delivery.receiver), &contract.promise);
        let problem = match contract.term {
            Term::Requires(..) => format!("{culprit} broke a promise by sending `{message}` to {receiver}: {promise}"),
            Term::Protocol { .. } => {
                format!("{culprit} broke a protocol by sending `{message}` to {receiver}: {promise}")
            }
            _ => format!("{culprit} broke a promise in answering `{message}`: {promise}"),
        };
        let violation = Violation { blame, promise: promise.clone(), class: contract.class, details: details.clone() };
        let fault = details
            .into_iter()
            .chain(notes)
            .fold(Fault::of(Kind::Violation(violation), problem), Fault::note)
            .citing(contract.location.clone());
        self.confinement.witness(&fault);
        fault
    }
}

fn titled(title: &str, list: Vec<String>) -> Option<String> {
    (!list.is_empty()).then(|| format!("{title} {}", list.join(", ")))
}
