//! What the kernel refuses to do.

use super::{MAX_NESTING, Symbol, Text};
use crate::report::{Fault, FaultKind, Guest};

#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("there is no class called `{0}`")]
    UnknownClass(Symbol),
    #[error("`{0}` would inherit from itself")]
    InheritsItself(Symbol),
    #[error(
        "the parents of `{0}` cannot be put in one order: list each class once, and before its \
         own ancestors"
    )]
    UnorderableParents(Symbol),
    #[error("class `{class}` has no slot `{slot}`")]
    UnknownSlot { class: Symbol, slot: Symbol },
    #[error("{0} has been destroyed")]
    Destroyed(Text, Option<Guest>),
    #[error("that object no longer exists: its making was rolled back")]
    NeverMade,
    #[error("{object} cannot go inside {holder}: it would contain itself")]
    ContainsItself { object: Text, holder: Text },
    #[error(
        "`:dice` forced {face}, but this throw shows {low} to {high}; `:dice` alone clears the \
         forced throws"
    )]
    NoSuchFace { face: i64, low: i64, high: i64 },
    #[error("data is nested more than {MAX_NESTING} deep, which is the limit")]
    TooDeep,
    #[error("this collection would hold more than 4 GiB once written out, which is the limit")]
    TooLarge,
    #[error("this world has made {} objects in all, which is the limit", u32::MAX)]
    TooManyObjects,
}

/// The evidence in a fault about a destroyed object: whose it was.
pub struct DestroyedObject(pub Option<Guest>);

impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        let fault = Self::new(error.to_string());
        match error {
            WorldError::Destroyed(_, guest) => fault
                .help("`exists(object)` tells whether an object is still there")
                .with_evidence(DestroyedObject(guest)),
            WorldError::TooDeep | WorldError::TooLarge => fault.with_kind(FaultKind::Limit),
            _ => fault,
        }
    }
}
