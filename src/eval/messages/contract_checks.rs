//! Checks the contracts around one message, and says who is to blame.

use std::rc::Rc;

use rhai::Dynamic;

use crate::contract::{ProtocolPosition, START};
use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Activation, Context, Operand, OutputLevel, Procedure};
use crate::program::{Condition, Contract, Definition, Term};
use crate::report::{Fault, FaultKind, Outcome};

use crate::world::{ObjectId, PROTOCOL_PASTS, Symbol, Text, Value};

/// How many of a protocol's latest messages an error shows.
const PAST_SHOWN: usize = 12;

/// The library's slot that holds an object's place in each protocol.
pub const PROTOCOL_STATES: &str = "_protocol_states";

type Slots = Rc<[(Symbol, Value)]>;

#[derive(Default)]
pub struct Enforcer {
    is_in_condition: ScopedSetting<bool>,
    /// The receiver and its slots from before the message, while an `ensures` is being checked.
    pub old_slots: ScopedSetting<Option<(ObjectId, Slots)>>,
}

impl Enforcer {
    pub(in crate::eval) fn is_checking(&self) -> bool {
        self.is_in_condition.get()
    }
}

/// The evidence in a fault about a broken contract.
#[derive(PartialEq)]
pub struct Violation {
    /// With nobody, the prompt or a file is to blame.
    pub blame: Option<ObjectId>,
    pub promise: Text,
    /// The class on which the contract was declared.
    pub class: Symbol,
    /// What the sender did, without the receiver's slots, which are not for scripts to see.
    pub details: Vec<String>,
}

pub struct Delivery<'a> {
    pub sender: Option<ObjectId>,
    pub receiver: ObjectId,
    pub method: &'a Definition,
    pub is_from_outside: bool,
}

impl Context<'_> {
    pub(in crate::eval) fn enforce(
        &self,
        contracts: &[Rc<Contract>],
        delivery: &Delivery,
        args: &mut [Operand],
        run: impl FnOnce(&mut [Operand]) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        if let Some((contract, details)) = self.first_unmet(contracts, delivery, args)? {
            let slots = self
                .slot_evidence(delivery, &[])
                .filter(|_| matches!(contract.term, Term::Requires(..)));
            return Err(self.violation(contract, delivery.sender, delivery, details, slots));
        }
        // A condition's own questions must not set off further checks, or change a protocol's
        // state.
        if self.enforcer().is_in_condition.get() {
            return run(args);
        }
        for contract in contracts.iter() {
            self.advance_protocol(contract, delivery)?;
        }
        let has_ensures = contracts
            .iter()
            .any(|contract| matches!(contract.term, Term::Ensures(..)));
        let old: Slots = if has_ensures {
            self.world().slots(delivery.receiver).into()
        } else {
            Rc::default()
        };
        let mut values = args.to_vec();
        values.push(run(args)?);
        for contract in contracts {
            let holds = match &contract.term {
                _ if !self.world().is_alive(delivery.receiver) => true,
                Term::Ensures(_, condition) => {
                    let old = Some((delivery.receiver, old.clone()));
                    self.enforcer()
                        .old_slots
                        .during(old, || self.holds(contract, condition, delivery, &values))?
                }
                Term::Invariant(condition) if delivery.is_from_outside => {
                    self.holds(contract, condition, delivery, &values)?
                }
                _ => true,
            };
            if !holds {
                let notes = self
                    .arguments(delivery, &values)
                    .into_iter()
                    .chain(self.slot_evidence(delivery, &old));
                return Err(self.violation(
                    contract,
                    Some(delivery.receiver),
                    delivery,
                    Vec::new(),
                    notes,
                ));
            }
        }
        Ok(values.pop().unwrap_or_default())
    }

    /// The first promise that the sender would break, with what shows it.
    pub(in crate::eval) fn first_unmet<'a>(
        &self,
        contracts: &'a [Rc<Contract>],
        delivery: &Delivery,
        args: &[Operand],
    ) -> Outcome<Option<(&'a Contract, Vec<String>)>> {
        for contract in contracts {
            match &contract.term {
                Term::Requires(_, condition)
                    if !self.holds(contract, condition, delivery, args)? =>
                {
                    return Ok(Some((
                        contract,
                        Vec::from_iter(self.arguments(delivery, args)),
                    )));
                }
                Term::Protocol { protocol, key } if !self.enforcer().is_in_condition.get() => {
                    let state = self.protocol_state(delivery.receiver, key);
                    if protocol
                        .advance(&state, delivery.method.message())
                        .is_none()
                    {
                        let allowed: Vec<_> = protocol
                            .allowed(&state)
                            .into_iter()
                            .map(Symbol::text)
                            .collect();
                        let or = |text: String, nothing: &str| {
                            if text.is_empty() {
                                nothing.into()
                            } else {
                                text
                            }
                        };
                        let past = or(
                            self.protocol_past(delivery.receiver, key).to_string(),
                            "nothing",
                        );
                        return Ok(Some((
                            contract,
                            vec![
                                format!("so far: {past}"),
                                format!(
                                    "allowed next: {}",
                                    or(allowed.join(", "), "nothing; it is over")
                                ),
                            ],
                        )));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn protocol_entry(&self, object: ObjectId, slot: &str, key: &Text) -> Option<Value> {
        self.world()
            .slot(object, Symbol::library_own(slot))
            .ok()?
            .child(&Value::Text(key.clone()))
            .cloned()
    }

    pub fn set_protocol_entry(
        &self,
        object: ObjectId,
        slot: &str,
        key: &Text,
        value: Value,
    ) -> Outcome<()> {
        let mut world = self.world_mut();
        let index = world.slot_index(world.class_of(object)?, Symbol::library_own(slot))?;
        Ok(world
            .slot_mut(object, index)
            .edit(&[Value::Text(key.clone())], |entry| *entry = value)?)
    }

    pub fn protocol_state(&self, object: ObjectId, key: &Text) -> Vec<ProtocolPosition> {
        match self.protocol_entry(object, PROTOCOL_STATES, key) {
            Some(Value::Blob(state)) => state.to_vec(),
            _ => START.into(),
        }
    }

    fn protocol_past(&self, object: ObjectId, key: &Text) -> Text {
        match self.protocol_entry(object, PROTOCOL_PASTS, key) {
            Some(Value::Text(past)) => past,
            _ => Text::new(),
        }
    }

    fn advance_protocol(
        &self,
        contract: &Contract,
        &Delivery {
            receiver, method, ..
        }: &Delivery,
    ) -> Outcome<()> {
        let Term::Protocol { protocol, key } = &contract.term else {
            return Ok(());
        };
        let state = protocol
            .advance(&self.protocol_state(receiver, key), method.message())
            .unwrap_or_default();
        let past = self.protocol_past(receiver, key);
        let mut past: Vec<_> = past
            .split_whitespace()
            .chain([method.name.as_str()])
            .collect();
        if past.len() > PAST_SHOWN {
            past.splice(..2, ["..."]);
        }
        self.set_protocol_entry(receiver, PROTOCOL_STATES, key, Value::Blob(Rc::new(state)))?;
        self.set_protocol_entry(
            receiver,
            PROTOCOL_PASTS,
            key,
            Value::Text(past.join(" ").into()),
        )
    }

    fn holds(
        &self,
        contract: &Contract,
        condition: &Condition,
        delivery: &Delivery,
        values: &[Operand],
    ) -> Outcome<bool> {
        let this = Some(delivery.receiver);
        let activation = Activation {
            this,
            actor: this,
            sender: delivery.sender,
            class: Some(contract.class),
            is_inner: false,
        };
        let savepoint = self.world_mut().begin();
        let program = self.program();
        let mut args = values[..condition.arity].to_vec();
        let mut this = Dynamic::from(delivery.receiver);
        let ask = || match condition.closure.read_lock::<Procedure>() {
            Some(closure) => self.call_as(&activation, &closure, &mut this, &mut args),
            None => Err(Fault::new("a condition must be a closure")),
        };
        let answer = self
            .enforcer()
            .is_in_condition
            .during(true, || self.events().hushed(OutputLevel::Silent, ask));
        let has_changed = !Rc::ptr_eq(&self.set_program(program.clone()), &program)
            || self.world().has_changed_more_than_variables();
        // A condition may keep a tally of its own in a captured variable.
        if has_changed {
            self.world_mut().roll_back(savepoint)
        } else {
            self.world_mut().commit(savepoint)
        }
        let misuse = |problem: String| Fault::new(problem).at(contract.location.clone());
        match answer.map(|answer| answer.as_bool().ok_or(answer)) {
            Ok(_) if has_changed => Err(misuse(
                "a condition cannot change the world or use dice".into(),
            )),
            Ok(Ok(holds)) => Ok(holds),
            Ok(Err(other)) => Err(misuse(format!(
                "a condition must answer true or false, not {}",
                self.store().show_briefly(&other)
            ))),
            Err(fault) => Err(fault),
        }
        .map_err(|fault| fault.within(|| format!("checking \"{}\"", contract.promise)))
    }

    /// The arguments, and the result if there is one yet.
    fn arguments(&self, delivery: &Delivery, values: &[Operand]) -> Option<String> {
        let names = delivery
            .method
            .params
            .iter()
            .map(Text::as_str)
            .chain(["result"]);
        let named = names
            .zip(values)
            .map(|(name, value)| format!("{name} = {}", self.store().show_briefly(value)));
        titled("with", named.collect())
    }

    /// The receiver's slots, unless they are secret.
    fn slot_evidence(&self, delivery: &Delivery, old: &[(Symbol, Value)]) -> Option<String> {
        let show_briefly = |value: &Value| self.store().show_briefly(&value.into());
        let is_secret = self
            .world()
            .class_of(delivery.receiver)
            .is_ok_and(|class| self.program().is_sealed(&self.world(), class));
        let slot = |(slot, value): (Symbol, Value)| {
            let was = old
                .iter()
                .find(|it| it.0 == slot && it.1 != value)
                .map(|it| format!(" (was {})", show_briefly(&it.1)));
            format!(
                "{slot} = {}{}",
                show_briefly(&value),
                was.unwrap_or_default()
            )
        };
        titled(
            "slots:",
            self.world()
                .slots(delivery.receiver)
                .into_iter()
                .filter(|_| !is_secret)
                .map(slot)
                .collect(),
        )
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
        let message = &delivery.method.name;
        let receiver = self.world().name(delivery.receiver);
        let promise = &contract.promise;
        let problem = match contract.term {
            Term::Requires(..) => {
                format!("{culprit} broke a promise by sending `{message}` to {receiver}: {promise}")
            }
            Term::Protocol { .. } => {
                format!(
                    "{culprit} broke a protocol by sending `{message}` to {receiver}: {promise}"
                )
            }
            _ => format!("{culprit} broke a promise in answering `{message}`: {promise}"),
        };
        let violation = Violation {
            blame,
            promise: promise.clone(),
            class: contract.class,
            details: details.clone(),
        };
        let fault = details
            .into_iter()
            .chain(notes)
            .fold(
                Fault::of(FaultKind::Violation, problem).with_evidence(violation),
                Fault::note,
            )
            .citing(contract.location.clone());
        self.confinement().record_violation(&fault);
        fault
    }
}

fn titled(title: &str, list: Vec<String>) -> Option<String> {
    (!list.is_empty()).then(|| format!("{title} {}", list.join(", ")))
}
