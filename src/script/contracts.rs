//! Contracts and seals as the program holds them, and which of them bind a class.

use std::rc::Rc;

use rhai::FnPtr;

use super::Interpreter;
use super::source::{Location, Source};
use crate::contract::Protocol;
use crate::world::{Symbol, Text};

pub struct Contract {
    pub class: Symbol,
    /// What is promised, in the author's words.
    pub promise: Text,
    pub term: Term,
    pub location: Location,
}

pub enum Term {
    Requires(Symbol, Condition),
    Ensures(Symbol, Condition),
    Invariant(Condition),
    /// With the keys of the marks that hold an object's state and its latest messages.
    Protocol {
        protocol: Protocol,
        state_key: Text,
        past_key: Text,
    },
}

pub struct Condition {
    pub closure: FnPtr,
    /// With none, it applies to the message whatever its arguments.
    pub arity: usize,
}

impl Contract {
    pub fn message(&self) -> Option<Symbol> {
        match self.term {
            Term::Requires(message, _) | Term::Ensures(message, _) => Some(message),
            _ => None,
        }
    }

    /// `requires account.withdraw`, `invariant account`.
    pub fn heading(&self) -> String {
        let class = self.class;
        match self.term {
            Term::Requires(message, _) => format!("requires {class}.{message}"),
            Term::Ensures(message, _) => format!("ensures {class}.{message}"),
            Term::Invariant(_) => format!("invariant {class}"),
            Term::Protocol { .. } => format!("protocol {class}"),
        }
    }

    pub(super) fn governs(&self, message: Symbol, arity: usize) -> bool {
        match &self.term {
            Term::Requires(own, condition) => *own == message && [0, arity].contains(&condition.arity),
            Term::Ensures(own, condition) => *own == message && [0, arity + 1].contains(&condition.arity),
            Term::Invariant(_) => true,
            Term::Protocol { protocol, .. } => protocol.messages().contains(&message),
        }
    }
}

impl Interpreter {
    /// The contracts that bind instances of `class`, its ancestors' first.
    pub fn contracts_of(&self, class: Symbol) -> Vec<Rc<Contract>> {
        let (program, world) = (self.program(), self.world());
        let own = |&owner: &Symbol| {
            let lowest = program.declaration(owner).map_or(0, |declaration| declaration.lowest_rank);
            program.contracts.iter().filter(move |it| it.class == owner && it.location.source.rank.get() >= lowest)
        };
        let all = world.lineage(class).iter().rev().flat_map(own);
        all.filter(|contract| !self.is_foreign(class, contract.class, &contract.location.source)).cloned().collect()
    }

    /// The messages that an object's protocols allow now, for display.
    pub fn allowed_next(&self, object: crate::world::ObjectId) -> String {
        let contracts = self.world().class_of(object).map(|class| self.contracts_of(class)).unwrap_or_default();
        let allowed = |contract: &Rc<Contract>| {
            let Term::Protocol { protocol, state_key, .. } = &contract.term else { return None };
            let names: Vec<_> =
                protocol.allowed(&self.protocol_state(object, state_key)).into_iter().map(Symbol::as_str).collect();
            Some(if names.is_empty() { "nothing".into() } else { names.join(", ") })
        };
        contracts.iter().filter_map(allowed).collect::<Vec<_>>().join("; ")
    }

    /// Whether what `source` says about `owner` is an outsider's addition, for instances of `class`.
    pub(super) fn is_foreign(&self, class: Symbol, owner: Symbol, source: &Source) -> bool {
        let world = self.world();
        let shuts_out = |(sealed, by): &(Symbol, Location)| {
            world.inherits(class, *sealed) && world.inherits(*sealed, owner) && by.source.origin != source.origin
        };
        !source.is_built_in() && self.program.borrow().seals.iter().any(shuts_out)
    }

    pub fn is_sealed(&self, class: Symbol) -> bool {
        self.program.borrow().seals.iter().any(|(sealed, _)| self.world().inherits(class, *sealed))
    }
}
