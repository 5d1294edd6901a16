//! What the layers above hand to the evaluator.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mode::Mode;
use super::{Context, Examination, Operand, Primitive};
use crate::host::Host;
use crate::report::{Fault, Location, Outcome};
use crate::world::{ObjectId, Symbol, Text, Value, World};

pub(super) type HostFunction = Rc<dyn Fn(&Context, &mut [Operand]) -> Outcome<Operand>>;

/// What a program that embeds askworld has registered, by name.
pub type HostFunctions = BTreeMap<String, HostFunction>;

/// Carries a message to the numbered one of some other worlds, and brings back its answer or why there is none.
pub type Relay = Rc<dyn Fn(usize, &str, &Value) -> Outcome<Result<Value, String>>>;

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
    /// `spelling` is the message as it was written, and `searched` holds the classes that were tried.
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

/// Watches over a file's statements, when they are run for more than their effect.
pub trait Overseer {
    /// The object that `make` should answer instead of a new one.
    fn stand_in(&self, _world: &World, _class: Symbol, _name: Option<&str>) -> Option<ObjectId> {
        None
    }

    fn saw_made(&self, _object: ObjectId, _at: Location) {}

    fn saw_warning(&self, _warning: &Fault) {}

    /// Whether to pass over a class's unknown parent, so that later mistakes are found too.
    fn forgives(&self, _class: Symbol, _fault: &Fault) -> bool {
        false
    }

    /// Whether the statements have run before, and had their say.
    fn is_rerun(&self) -> bool {
        false
    }
}

pub struct Extensions {
    pub host: Rc<dyn Host>,
    pub primitives: FxHashMap<&'static str, &'static Primitive>,
    pub(super) library_primitives: FxHashMap<&'static str, &'static Primitive>,
    pub(super) register_values: fn(&mut rhai::Engine),
    pub(super) adviser: Rc<dyn Adviser>,
    pub host_functions: RefCell<HostFunctions>,
    pub examination: Option<Rc<Examination>>,
    pub relay: RefCell<Option<Relay>>,
    pub overseer: Mode<Option<Rc<dyn Overseer>>>,
    pub(super) ledger: Mode<Option<Box<super::ledger::Ledger>>>,
    /// The paths that the user gave: as arguments, and in the latest line.
    pub named_files: RefCell<[Vec<String>; 2]>,
    /// A statement that calls no primitive and sends no message gives the same value whenever it runs.
    pub calls_on_world: Cell<u64>,
}

impl Extensions {
    pub fn new(
        host: Rc<dyn Host>,
        primitives: impl Iterator<Item = &'static Primitive>,
        register_values: fn(&mut rhai::Engine),
        adviser: Rc<dyn Adviser>,
    ) -> Self {
        let (library_primitives, primitives) = primitives.map(|it| (it.name(), it)).partition(|it| it.1.is_for_library);
        let (host_functions, overseer, ledger, named_files, calls_on_world) = Default::default();
        Self {
            host,
            primitives,
            library_primitives,
            register_values,
            adviser,
            host_functions,
            examination: None,
            relay: RefCell::default(),
            overseer,
            ledger,
            named_files,
            calls_on_world,
        }
    }

    #[inline]
    pub(super) fn count_call_on_world(&self) {
        self.calls_on_world.set(self.calls_on_world.get().wrapping_add(1));
    }
}
