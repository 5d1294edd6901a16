//! The context of running code: its routine, the object on whose behalf it runs, and its
//! variables.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use smallvec::SmallVec;

use crate::eval::messages::dispatch_cache::InlineCache;
use crate::eval::{CapturedVariable, Context, Operand};
use crate::program::{Constant, Unit};
use crate::report::Fault;
use crate::syntax::{Body, Site};
use crate::world::{Captured, ObjectId, Symbol};

/// On whose behalf code is running.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activation {
    /// The receiver, in a method and in the closures written in it.
    pub this: Option<ObjectId>,
    /// Who the messages sent from here are from. It lasts into the plain functions that a method
    /// calls.
    pub actor: Option<ObjectId>,
    pub sender: Option<ObjectId>,
    /// The class that defines the running method.
    pub class: Option<Symbol>,
    /// Whether `this` is an inner object, whose methods act for their caller.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_inner: bool,
}

impl Activation {
    pub const OUTSIDE: Self = Self {
        this: None,
        actor: None,
        sender: None,
        class: None,
        is_inner: false,
    };

    /// For a plain function that this code calls.
    #[inline]
    pub(in crate::eval) fn in_function(&self) -> Self {
        Self {
            this: None,
            class: None,
            ..*self
        }
    }

    /// Whether this code may use the slots and private messages of `object`.
    #[inline]
    pub(in crate::eval) fn is_inside(&self, object: ObjectId) -> bool {
        self.this == Some(object) && (self.actor == Some(object) || self.is_inner)
    }
}

/// A body of code, with what each of its sites found last time.
pub struct Routine {
    pub unit: Rc<Unit>,
    pub body: Rc<Body>,
    caches: Box<[Cell<InlineCache>]>,
    closures: Box<[OnceCell<Rc<Self>>]>,
    marked_twin: OnceCell<Option<Rc<Self>>>,
}

impl Routine {
    pub fn new(unit: &Rc<Unit>, body: &Rc<Body>) -> Rc<Self> {
        let caches = (0..body.sites)
            .map(|_| Cell::new(InlineCache::BLANK))
            .collect();
        let closures = body.closures.iter().map(|_| OnceCell::new()).collect();
        Rc::new(Self {
            unit: unit.clone(),
            body: body.clone(),
            caches,
            closures,
            marked_twin: OnceCell::new(),
        })
    }

    /// The same function or closure, with marks for stepping.
    #[cold]
    pub(in crate::eval) fn marked_twin(self: &Rc<Self>) -> &Rc<Self> {
        let make = || {
            let script = self.unit.script.marked_twin()?;
            let function = script.function_at(self.body.spot).map(|it| it.body());
            let body = function.or_else(|| script.closure_at(self.body.spot))?;
            (!Rc::ptr_eq(body, &self.body)).then(|| Self::new(&self.unit, body))
        };
        self.marked_twin.get_or_init(make).as_ref().unwrap_or(self)
    }

    #[inline]
    pub(in crate::eval) fn cache(&self, site: Site) -> &Cell<InlineCache> {
        &self.caches[site.0 as usize]
    }

    pub(in crate::eval) fn closure(&self, number: u32) -> &Rc<Self> {
        self.closures[number as usize]
            .get_or_init(|| Self::new(&self.unit, &self.body.closures[number as usize]))
    }
}

/// What a variable holds.
#[derive(Clone, Default)]
pub enum Local {
    Own(Operand),
    Shared(Rc<CapturedVariable>),
    Constant(Constant),
    /// Its `let` has not run, or it is a name that nobody declared.
    #[default]
    Unset,
}

impl Local {
    pub fn constant(value: Operand) -> Self {
        Self::Constant(Rc::new(value.into_dynamic().into()))
    }

    /// A copy of its value.
    pub fn get(&self) -> Option<Operand> {
        match self {
            Self::Own(value) => Some(value.clone()),
            Self::Shared(variable) => Some(Operand::copy_of(&variable.value.borrow())),
            Self::Constant(value) => Some(Operand::copy_of(&value.borrow())),
            Self::Unset => None,
        }
    }

    /// Looks at its value without a copy. Nothing while it is unset, or lent out to be changed.
    pub fn inspect<T>(&self, look: impl FnOnce(&rhai::Dynamic) -> T) -> Option<T> {
        Some(match self {
            Self::Own(value) => look(&value.as_dynamic()),
            Self::Shared(variable) => look(&*variable.value.try_borrow().ok()?),
            Self::Constant(value) => look(&*value.try_borrow().ok()?),
            Self::Unset => return None,
        })
    }

    /// Another name for the same variable.
    pub fn share(&mut self, me: &Context) -> Self {
        if let Self::Own(value) = self {
            let variable = CapturedVariable::new(&me.world(), value.take().into_dynamic());
            me.note_captured(&variable);
            *self = Self::Shared(variable);
        }
        if let Self::Shared(variable) = self {
            variable.is_captured.set(true);
        }
        self.clone()
    }

    /// The moment of the journal at which it was first shared.
    pub(in crate::eval) fn captured_at(&self) -> Option<u64> {
        match self {
            Self::Shared(variable) => Some(variable.record().born()),
            _ => None,
        }
    }

    /// Whether a closure has it too.
    pub fn is_captured(&self) -> bool {
        matches!(self, Self::Shared(variable) if variable.is_captured.get())
    }
}

pub(in crate::eval) type Locals = SmallVec<[Local; 6]>;
pub(in crate::eval) type Values = SmallVec<[Operand; 4]>;

/// Why evaluation stopped short. With no fault, the frame's `jump` says where to.
pub(in crate::eval) struct Unwind(pub Option<Fault>);

pub(in crate::eval) type Flow<T = Operand> = Result<T, Unwind>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Jump {
    Return,
    Break,
    Continue,
}

pub(in crate::eval) struct Frame<'a> {
    pub here: Context<'a>,
    pub locals: Locals,
    pub jump: Jump,
    /// The value that the jump takes along.
    pub carried: Operand,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn new(here: Context<'a>, locals: Locals) -> Self {
        Self {
            here,
            locals,
            jump: Jump::Return,
            carried: Operand::NOTHING,
        }
    }

    /// Fills a new frame where it stands, since a frame is too large to move at every call.
    #[inline(always)]
    pub fn take_arguments(&mut self, args: &mut [Operand]) {
        for arg in args {
            self.locals.push(Local::Own(arg.take()));
        }
        self.add_unset_variables();
    }

    /// Follows the arguments.
    #[inline(always)]
    pub fn add_unset_variables(&mut self) {
        for _ in self.locals.len()..self.here.routine.body.names.len() {
            self.locals.push(Local::Unset);
        }
    }

    #[inline]
    pub fn start_jump(&mut self, jump: Jump, carried: Operand) -> Flow {
        (self.jump, self.carried) = (jump, carried);
        Err(Unwind(None))
    }
}
