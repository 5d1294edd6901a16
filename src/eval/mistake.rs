//! Mistakes as data. The layers above give them their words and their advice.

use super::{Context, Operand};
use crate::report::Fault;
use crate::world::{ObjectId, Symbol, Text};

/// What went wrong, before it has words. A type is given by Rhai's name for it.
pub enum Mistake<'a> {
    NoFunction {
        name: &'a str,
        types: Vec<&'a str>,
    },
    /// `value.name(...)`, on a value that is no object. The first type is the value's.
    NoFunctionFor {
        value: &'a Operand,
        name: &'a str,
        types: Vec<&'a str>,
    },
    Unsortable,
    NoField {
        owner: &'a str,
        field: &'a str,
    },
    WrongType {
        wanted: &'a str,
        found: &'a str,
    },
    /// A variable that holds a closure was called like a function.
    CalledVariable(&'a str),
    UnknownVariable {
        name: &'a str,
        in_scope: Vec<Text>,
    },
    UnknownModule(&'a str),
    UnknownClass(Symbol),
    UnknownObject(&'a str),
    UnknownSlot {
        class: Symbol,
        slot: Symbol,
    },
    ForeignSlot {
        object: ObjectId,
        slot: Symbol,
    },
    /// `spelling` is the message as it was written, and `searched` holds the classes that were
    /// tried.
    NotUnderstood {
        object: ObjectId,
        spelling: &'a str,
        arity: usize,
        searched: &'a [Symbol],
    },
    /// No class along `class`'s lineage has the message.
    NoMessage {
        class: Symbol,
        message: Symbol,
    },
    NotAnObject {
        value: &'a Operand,
        message: &'a str,
    },
    Rhai(&'a rhai::EvalAltResult),
}

impl Mistake<'_> {
    /// What Rhai calls such an error, which `catch` gives as `e.error`.
    pub(super) fn name_in_rhai(&self) -> Option<&'static str> {
        Some(match self {
            Self::NoFunction { .. }
            | Self::NoFunctionFor { .. }
            | Self::Unsortable
            | Self::CalledVariable(_)
            | Self::NotUnderstood { .. }
            | Self::NoMessage { .. }
            | Self::NotAnObject { .. } => "ErrorFunctionNotFound",
            Self::NoField { .. } => "ErrorDotExpr",
            Self::WrongType { .. } => "ErrorMismatchDataType",
            Self::UnknownVariable { .. } => "ErrorVariableNotFound",
            Self::UnknownModule(_) => "ErrorModuleNotFound",
            Self::UnknownSlot { .. } | Self::ForeignSlot { .. } => "ErrorPropertyNotFound",
            Self::UnknownClass(_) | Self::UnknownObject(_) | Self::Rhai(_) => return None,
        })
    }
}

pub trait Adviser {
    /// It is asked at once, while the world is still as the mistake found it.
    fn explain(&self, context: &Context, mistake: Mistake) -> Fault;
}
