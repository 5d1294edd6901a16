//! The places in a script where the world answers instead of Rhai.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Expr, Position};

use super::Function;
use crate::script::eval::Callee;
use crate::script::source::{Location, Source};
use crate::world::{Symbol, Text};

/// The key of the custom syntax that carries a site. No script can write it.
pub const SITE_KEY: &str = "\u{1}";

pub struct Site {
    pub kind: SiteKind,
    pub source: Rc<Source>,
    pub position: Position,
}

impl Site {
    pub fn location(&self) -> Location {
        self.source.at(self.position)
    }
}

pub enum SiteKind {
    /// Its inputs are the root if that is an expression, then the indexes, then the arguments.
    Access(Access),
    /// `name(inputs)`.
    Call(Call),
    /// `this`, in a method.
    Receiver,
    /// A variable of the prompt, or the name of a function.
    Name(Text),
    /// `global::NAME`.
    Constant(Text),
    /// A closure's code, whose first `captures` parameters are the variables that it captures.
    Closure { code: Rc<Function>, captures: usize },
    /// A list or a map written out, which may nest deeper than its parts.
    Literal { computed_keys: Vec<Text> },
    /// Turns the fault in a `catch` variable into a value for scripts.
    Caught(Text),
}

/// `root.a[i].b`, and what is done at its end.
pub struct Access {
    pub root: Root,
    pub path: Vec<Step>,
    pub action: Action,
    /// Whether `?.` lets nothing pass through.
    pub is_optional: bool,
}

pub enum Root {
    Receiver,
    Super,
    /// `this` as Rhai binds it, in a closure or a plain function.
    This,
    Variable(Text),
    /// `global::NAME`, which is read where it lies.
    Constant(Text),
    Expression,
}

pub struct Step {
    pub kind: StepKind,
    pub position: Position,
}

pub enum StepKind {
    /// With Rhai's `this.name` and `this.name = value`, for the values that only Rhai understands.
    Field {
        name: Text,
        slot: Symbol,
        get: Expr,
        set: Expr,
    },
    Index,
}

pub enum Action {
    Read,
    Send(Call),
    Assign,
    /// `+=` and its kin, with Rhai's `this += value`.
    Update {
        operator: rhai::Token,
        apply: Expr,
    },
}

pub struct Call {
    pub name: Text,
    pub message: Symbol,
    pub arity: usize,
    /// The message in `ask(object, "look")` and its kin, and how many arguments follow it, for `askworld check`.
    pub quoted_message: Option<(Text, usize)>,
    /// Whether Rhai's function of this name changes its first argument.
    pub mutates: bool,
    pub shortcut: Shortcut,
    /// The first argument, if it is a variable: Rhai's functions take that by reference.
    pub first_variable: Option<Text>,
    /// What the name last meant, and in which generation of the program.
    pub resolved: RefCell<Option<(u64, Callee)>>,
}

/// Those of Rhai's functions that are called so often that looking them up, or copying a slot for them, would show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    None,
    Len,
    IsEmpty,
    Push,
    Contains,
    IndexOf,
    Keys,
}

#[rustfmt::skip]
const MUTATORS: [&str; 40] = [
    "append", "chop", "clear", "crop", "dedup", "drain", "fill_with", "for_each", "insert", "make_lower",
    "make_upper", "mixin", "order", "order_by", "order_desc", "pad", "pop", "push", "put", "remove", "replace",
    "retain", "reverse", "set", "set_bit", "set_bits", "set_tag", "shift", "sort", "sort_by", "sort_desc", "splice",
    "split", "take", "trim", "truncate", "write_ascii", "write_be", "write_le", "write_utf8",
];

impl Call {
    pub fn new(name: &str, arity: usize) -> Self {
        let name = super::unreserved(name);
        let shortcut = match (name, arity) {
            ("len", 0) => Shortcut::Len,
            ("is_empty", 0) => Shortcut::IsEmpty,
            ("push", 1) => Shortcut::Push,
            ("contains", 1) => Shortcut::Contains,
            ("index_of", 1) => Shortcut::IndexOf,
            ("keys", 0) => Shortcut::Keys,
            _ => Shortcut::None,
        };
        Self {
            name: name.into(),
            message: Symbol::new(name),
            mutates: MUTATORS.contains(&name),
            arity,
            shortcut,
            quoted_message: None,
            first_variable: None,
            resolved: RefCell::default(),
        }
    }
}
