//! Contracts and seals as the program holds them, and which of them bind a class.

use std::rc::Rc;

use rhai::Dynamic;

use super::Program;
use crate::contract::Protocol;
use crate::report::{Location, Source};
use crate::world::{Symbol, Text, World};

#[derive(Clone)]
pub struct Contract {
    pub class: Symbol,
    /// What is promised, in the author's words.
    pub promise: Text,
    pub term: Term,
    pub location: Location,
    pub rank: u32,
}

#[derive(Clone)]
pub enum Term {
    Requires(Symbol, Condition),
    Ensures(Symbol, Condition),
    Invariant(Condition),
    /// With the key under which an object keeps its state and its latest messages.
    Protocol {
        protocol: Protocol,
        key: Text,
    },
}

#[derive(Clone)]
pub struct Condition {
    pub closure: Dynamic,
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

    pub fn condition(&self) -> Option<&Condition> {
        match &self.term {
            Term::Requires(_, condition)
            | Term::Ensures(_, condition)
            | Term::Invariant(condition) => Some(condition),
            Term::Protocol { .. } => None,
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

    pub fn governs(&self, message: Symbol, arity: usize) -> bool {
        match &self.term {
            Term::Requires(own, condition) => {
                *own == message && [0, arity].contains(&condition.arity)
            }
            Term::Ensures(own, condition) => {
                *own == message && [0, arity + 1].contains(&condition.arity)
            }
            Term::Invariant(_) => true,
            Term::Protocol { protocol, .. } => protocol.messages().contains(&message),
        }
    }
}

impl Program {
    /// The contracts that bind instances of `class`, its ancestors' first.
    pub fn contracts_of(&self, world: &World, class: Symbol) -> Vec<Rc<Contract>> {
        let own = |owner: &Symbol| self.contracts.get(owner).into_iter().flatten();
        let binds = |it: &&Rc<Contract>| {
            it.rank >= self.lowest_rank(it.class)
                && !self.is_foreign(world, class, it.class, &it.location.source)
        };
        world
            .lineage(class)
            .iter()
            .rev()
            .flat_map(own)
            .filter(binds)
            .cloned()
            .collect()
    }

    /// Whether what `source` says about `owner` is an outsider's addition, for instances of
    /// `class`.
    pub fn is_foreign(&self, world: &World, class: Symbol, owner: Symbol, source: &Source) -> bool {
        let shuts_out = |(sealed, by): &(Symbol, Location)| {
            world.inherits(class, *sealed)
                && world.inherits(*sealed, owner)
                && by.source.origin != source.origin
        };
        !source.is_built_in() && self.seals.iter().any(shuts_out)
    }

    pub fn is_sealed(&self, world: &World, class: Symbol) -> bool {
        self.seals
            .iter()
            .any(|(sealed, _)| world.inherits(class, *sealed))
    }
}
