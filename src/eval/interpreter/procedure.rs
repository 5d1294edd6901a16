//! Closures, and the other values that can be called. To a script they are all of Rhai's type `Fn`.
//!
//! A closure remembers on whose behalf it was written. So it can use that object's slots wherever
//! it runs, and it gains nothing from being called by another object's method.

use std::rc::Rc;

use rhai::Dynamic;

use super::frame::{Flow, Frame, Locals, Values};
use crate::eval::supervision::budget::Nesting;
use crate::eval::{
    Activation, Callee, Context, Local, Operand, Routine, is_same_value, supervision::stack,
    to_dynamic,
};
use crate::program::Unit;
use crate::report::{Fault, Guest, Origin, Outcome, Spot, counted};
use crate::world::{Behaviour, ObjectId, Text, Value};

#[derive(Clone)]
pub struct Procedure {
    pub target: Rc<Target>,
    pub curried: Vec<Dynamic>,
}

pub enum Target {
    /// `captured` has a variable for each of the body's free names.
    Closure {
        routine: Rc<Routine>,
        captured: Vec<Local>,
        activation: Activation,
        /// The guest whose rights it was made with.
        guest: Option<Guest>,
    },
    /// Whatever the name means in `unit` at the time of the call. It runs on its caller's behalf.
    Named { name: Text, unit: DefiningFile },
    /// What `get_method` answers.
    Bound { object: ObjectId, message: Text },
}

/// The file in which a function's name was written.
#[derive(Clone)]
pub enum DefiningFile {
    Unit(Rc<Unit>),
    /// The file's key, as stored in a slot, which stays valid when that file is reloaded.
    Key(Text),
}

fn key_of(origin: &Origin) -> Text {
    match origin {
        Origin::BuiltIn(path) => path.into(),
        Origin::File(path) => path.to_string_lossy().as_ref().into(),
        Origin::Prompt => Text::new(),
    }
}

impl Target {
    /// The function's owner as a storable value: its receiver or its file. A closure has none.
    pub(in crate::eval) fn owner(&self) -> Option<Value> {
        match self {
            Self::Closure { .. } => None,
            Self::Named {
                unit: DefiningFile::Unit(unit),
                ..
            } => Some(Value::Text(key_of(unit.origin()))),
            Self::Named {
                unit: DefiningFile::Key(key),
                ..
            } => Some(Value::Text(key.clone())),
            Self::Bound { object, .. } => Some(Value::Object(*object)),
        }
    }
}

impl From<&Behaviour> for Procedure {
    fn from(
        Behaviour {
            owner,
            name,
            curried,
        }: &Behaviour,
    ) -> Self {
        let target = match owner {
            &Value::Object(object) => Target::Bound {
                object,
                message: name.clone(),
            },
            Value::Text(key) => Target::Named {
                name: name.clone(),
                unit: DefiningFile::Key(key.clone()),
            },
            _ => Target::Named {
                name: name.clone(),
                unit: DefiningFile::Key(Text::new()),
            },
        };
        Self {
            target: Rc::new(target),
            curried: curried.iter().map(to_dynamic).collect(),
        }
    }
}

impl Drop for Target {
    /// Closures that capture closures can form a chain of any length.
    fn drop(&mut self) {
        if let Self::Closure { captured, .. } = self {
            stack::with_room(|| captured.clear());
        }
    }
}

/// A closure equals only its own copies.
impl PartialEq for Procedure {
    fn eq(&self, other: &Self) -> bool {
        let has_same_name = || {
            self.name() == other.name()
                && self
                    .target
                    .owner()
                    .is_some_and(|it| Some(it) == other.target.owner())
        };
        (Rc::ptr_eq(&self.target, &other.target) || has_same_name())
            && self.curried.len() == other.curried.len()
            && self
                .curried
                .iter()
                .zip(&other.curried)
                .all(|(a, b)| is_same_value(a, b))
    }
}

impl From<Target> for Procedure {
    fn from(target: Target) -> Self {
        Self {
            target: Rc::new(target),
            curried: Vec::new(),
        }
    }
}

impl From<Procedure> for Operand {
    fn from(procedure: Procedure) -> Self {
        Self::Plain(Dynamic::from(procedure))
    }
}

impl Procedure {
    pub fn named(name: Text, unit: &Rc<Unit>) -> Self {
        Target::Named {
            name,
            unit: DefiningFile::Unit(unit.clone()),
        }
        .into()
    }

    /// A closure is named for where it is written.
    pub fn name(&self) -> Text {
        match &*self.target {
            Target::Closure { routine, .. } => format!(
                "anon${}_{}",
                routine.body.spot.line, routine.body.spot.column
            )
            .into(),
            Target::Named { name, .. } | Target::Bound { message: name, .. } => name.clone(),
        }
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(*self.target, Target::Closure { .. })
    }

    /// Whether it is a closure that takes one argument, and nothing else.
    pub(in crate::eval) fn takes_only_an_item(&self) -> bool {
        matches!(&*self.target, Target::Closure { routine, .. } if routine.body.params == 1)
            && self.curried.is_empty()
            && !self.may_use_this()
    }

    pub(in crate::eval) fn may_use_this(&self) -> bool {
        !matches!(&*self.target, Target::Closure { routine, .. } if routine.body.this.is_none())
    }
}

impl Frame<'_> {
    #[inline(never)]
    pub fn close_over(&mut self, number: u32) -> Flow {
        let here = self.here;
        let routine = self.here.routine.closure(number).clone();
        let outer = routine.body.free.iter().filter_map(|free| free.outer);
        let captured = outer
            .map(|index| self.locals[index as usize].share(&here))
            .collect();
        let closure = Target::Closure {
            routine,
            captured,
            activation: *here.activation,
            guest: here.guests().acting(),
        };
        Ok(Procedure::from(closure).into())
    }

    /// Runs the whole body, with Rhai's `this` moved in and then back out.
    #[inline(always)]
    pub fn run_on(&mut self, this: Option<&mut Dynamic>) -> Outcome<Operand> {
        let _level = self.here.machine.budget.enter(Nesting::Call)?;
        let Some((index, this)) = self.here.routine.body.this.zip(this) else {
            return self.run();
        };
        self.locals[index as usize] = Local::Own(this.take().into());
        let outcome = self.run();
        if let Local::Own(changed) = &mut self.locals[index as usize] {
            *this = changed.take().into_dynamic();
        }
        outcome
    }
}

impl Context<'_> {
    fn unit_at(&self, home: &DefiningFile) -> Rc<Unit> {
        match home {
            DefiningFile::Unit(unit) => unit.clone(),
            DefiningFile::Key(key) => {
                let unit = self
                    .program()
                    .units()
                    .find(|unit| key_of(unit.origin()) == *key)
                    .cloned();
                unit.or_else(|| self.prompt_beside(std::path::Path::new(key.as_str())))
                    .unwrap_or_else(|| self.machine.outside().unit().clone())
            }
        }
    }

    /// A function as a value, if there is one of that name.
    pub fn function_value(&self, name: &Text) -> Option<Operand> {
        // The primitives are left out, since many of their names are likely names for a variable
        // that was forgotten.
        let is_there = self.find_function(name, None, self.unit()).is_some()
            || self.maker(name, self.unit()).is_some();
        is_there.then(|| Procedure::named(name.clone(), self.unit()).into())
    }

    /// How many arguments it takes, if it is one closure or one function with nothing curried.
    pub fn arity_of(&self, procedure: &Procedure) -> Option<usize> {
        match &*procedure.target {
            _ if !procedure.curried.is_empty() => None,
            Target::Closure { routine, .. } => Some(routine.body.params),
            Target::Named { name, unit } => self
                .find_function(name, None, &self.unit_at(unit))
                .map(|it| it.params.len()),
            Target::Bound { .. } => None,
        }
    }

    /// Whether the procedure takes `count` arguments. `None` if it is not a script function,
    /// since then only a call can tell.
    pub(in crate::eval) fn fits(&self, procedure: &Procedure, count: usize) -> Option<bool> {
        let count = count + procedure.curried.len();
        match &*procedure.target {
            Target::Closure { routine, .. } => Some(routine.body.params == count),
            Target::Named { name, unit } => {
                match self.resolve_once(name, count, &self.unit_at(unit)) {
                    Callee::Function(_) => Some(true),
                    _ => self
                        .find_function(name, None, &self.unit_at(unit))
                        .map(|_| false),
                }
            }
            Target::Bound { .. } => None,
        }
    }

    /// Whether to give it an item as `this`, and `count` arguments. Of two functions of one name,
    /// one that would not use the item gives way to one that takes it as an argument.
    pub(in crate::eval) fn binds_this(&self, procedure: &Procedure, count: usize) -> bool {
        let ignores_this = || match &*procedure.target {
            Target::Named { name, unit } => self
                .find_function(
                    name,
                    Some(count + procedure.curried.len()),
                    &self.unit_at(unit),
                )
                .is_some_and(|it| it.body().this.is_none()),
            _ => false,
        };
        self.fits(procedure, count) == Some(true)
            && !(self.fits(procedure, count + 1) == Some(true) && ignores_this())
    }

    #[cold]
    pub(in crate::eval) fn misfit(&self, procedure: &Procedure, given: usize) -> Fault {
        let given = given + procedure.curried.len();
        match &*procedure.target {
            Target::Named { name, unit }
                if let Some(function) = self.find_function(name, None, &self.unit_at(unit)) =>
            {
                Fault::wrong_count(&function.signature(), function.params.len(), given)
            }
            Target::Closure { routine, .. } => Fault::new(format!(
                "this closure takes {}, but was given {given}",
                counted(routine.body.params, "argument")
            )),
            _ => Fault::new(format!(
                "`{}` does not take {}",
                procedure.name(),
                counted(given, "argument")
            )),
        }
    }

    /// Calls a closure on behalf of someone other than its author, as a contract's condition is.
    pub(in crate::eval) fn call_as(
        &self,
        activation: &Activation,
        procedure: &Procedure,
        this: &mut Dynamic,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        match &*procedure.target {
            Target::Closure {
                routine,
                captured,
                guest,
                ..
            } => self.run_closure(routine, captured, (activation, *guest), Some(this), args),
            Target::Named { name, unit }
                if let Callee::Function(it) =
                    self.resolve_once(name, args.len(), &self.unit_at(unit)) =>
            {
                let guest = self.unit_at(unit).source().owner.guest();
                self.run_closure(&it.routine, &[], (activation, guest), Some(this), args)
            }
            _ => Err(self.misfit(procedure, args.len())),
        }
    }

    pub fn call_procedure(
        &self,
        procedure: &Procedure,
        this: Option<&mut Dynamic>,
        args: &mut [Operand],
        spot: Spot,
    ) -> Outcome<Operand> {
        match &*procedure.target {
            Target::Closure { routine, .. }
                if routine.body.params != procedure.curried.len() + args.len() =>
            {
                Err(self.misfit(procedure, args.len()))
            }
            Target::Closure {
                routine,
                captured,
                activation,
                guest,
            } if procedure.curried.is_empty() => {
                self.run_closure(routine, captured, (activation, *guest), this, args)
            }
            Target::Named { unit, .. }
                if self.store().has_guests()
                    && let Some(guest) = self.unit_at(unit).source().owner.guest() =>
            {
                self.call_as_guest(guest, |me| {
                    me.call_with_curried(procedure, this, args, spot)
                })
            }
            _ => self.call_with_curried(procedure, this, args, spot),
        }
    }

    #[inline(never)]
    fn call_with_curried(
        &self,
        procedure: &Procedure,
        this: Option<&mut Dynamic>,
        args: &mut [Operand],
        spot: Spot,
    ) -> Outcome<Operand> {
        let mut args: Values = procedure
            .curried
            .iter()
            .map(Operand::copy_of)
            .chain(args.iter_mut().map(Operand::take))
            .collect();
        let (name, unit) = match &*procedure.target {
            Target::Closure {
                routine,
                captured,
                activation,
                guest,
            } => {
                return self.run_closure(routine, captured, (activation, *guest), this, &mut args);
            }
            Target::Bound { object, message } => {
                args.insert_many(
                    procedure.curried.len(),
                    this.map(|this| Operand::copy_of(this)),
                );
                return self.call_bound(*object, message, &mut args);
            }
            Target::Named { name, unit } => (name, &self.unit_at(unit)),
        };
        match (self.resolve_once(name, args.len(), unit), this) {
            (Callee::Function(function), this) => self.call_function(&function, this, &mut args),
            (callee, None) => self.call_callee(&callee, name, &mut args, spot),
            (_, Some(this)) => match self.resolve_once(name, args.len() + 1, unit) {
                Callee::Rhai(native) if procedure.curried.is_empty() => {
                    self.call_native(name, native, Some(this), &mut args)
                }
                callee => {
                    args.insert(procedure.curried.len(), Operand::copy_of(this));
                    self.call_callee(&callee, name, &mut args, spot)
                }
            },
        }
    }

    /// As in the assignment, the receiver may be passed again as the first argument.
    fn call_bound(
        &self,
        object: ObjectId,
        message: &str,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let class = self.world().class_of(object)?;
        match args.first().and_then(Operand::as_object) {
            Some(receiver) if !self.answers(class, self.store().message(message), args.len()) => {
                self.ask(receiver, message, &mut args[1..])
            }
            _ => self.ask(object, message, args),
        }
    }

    fn run_closure(
        &self,
        routine: &Rc<Routine>,
        captured: &[Local],
        (activation, guest): (&Activation, Option<Guest>),
        this: Option<&mut Dynamic>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let routine = if self.dispatch().is_stepping() {
            routine.marked_twin()
        } else {
            routine
        };
        let here = Context {
            machine: self.machine,
            routine,
            activation,
        };
        let mut frame = Frame::new(here, Locals::new());
        frame.take_arguments(args);
        for (free, variable) in routine.body.free.iter().zip(captured) {
            frame.locals[free.variable.index as usize] = variable.clone();
        }
        if !captured.is_empty() && self.world().is_recording() {
            self.reuse().saw_captured(captured);
        }
        if guest.or(self.guests().paying()).is_none() {
            return frame.run_on(this);
        }
        let author = routine.unit.source().owner;
        self.run_closure_among_guests(author, guest, || frame.run_on(this))
    }
}
