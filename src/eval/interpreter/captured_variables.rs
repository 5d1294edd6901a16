//! Lends a captured variable or a constant to work that may change it.
//! Neither is ever locked, or empty, while scripts run, so a closure may use the variable that its
//! chain starts from.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::access::{PathAction, RemainingPath};
use super::data_paths::method_in;
use super::slot_paths::step_into;
use crate::eval::{
    Callee, Context, Operand, Procedure, Store, as_object, is_same_value, to_dynamic, to_value,
};
use crate::report::{Fault, Outcome};
use crate::world::{CaptureTimes, Captured, Contents, ObjectId, Value, World};

/// A variable that is mutated in place. The journal records its earlier values for rollback.
pub struct CapturedVariable {
    pub value: RefCell<Dynamic>,
    /// Whether a closure has captured the variable. The prompt also stores its large variables
    /// in this type, uncaptured, to avoid a copy at each line.
    pub is_captured: Cell<bool>,
    record: CaptureTimes,
}

impl CapturedVariable {
    pub fn new(world: &World, value: Dynamic) -> Rc<Self> {
        Rc::new(Self {
            value: value.into(),
            is_captured: Cell::new(true),
            record: world.new_record(),
        })
    }

    /// What it held when the running command began.
    pub fn value_at_start(&self, world: &World) -> Dynamic {
        let earlier = world
            .contents_at_start(self)
            .and_then(|contents| contents.downcast_ref::<Dynamic>());
        earlier
            .cloned()
            .unwrap_or_else(|| self.value.borrow().clone())
    }

    pub(in crate::eval) fn set(self: &Rc<Self>, store: &Store, value: Dynamic) {
        store.world_mut().prepare_to_change(self);
        drop(self.value.replace(value));
    }
}

impl Captured for CapturedVariable {
    fn record(&self) -> &CaptureTimes {
        &self.record
    }

    fn copy(&self) -> Contents {
        Box::new(self.value.borrow().clone())
    }

    fn swap(&self, mut contents: Contents) -> Contents {
        if let Some(other) = contents.downcast_mut() {
            std::mem::swap(&mut *self.value.borrow_mut(), other);
        }
        contents
    }

    fn holds(&self, contents: &Contents) -> bool {
        contents
            .downcast_ref()
            .is_some_and(|other| is_same_value(&self.value.borrow(), other))
    }

    fn data(&self) -> Option<Value> {
        to_value(&self.value.borrow()).ok()
    }

    fn contents_for(&self, data: &Value) -> Contents {
        Box::new(to_dynamic(data))
    }
}

#[derive(Clone, Copy)]
pub(in crate::eval) enum VariableOwner<'a> {
    Closures(&'a Rc<CapturedVariable>),
    Constant(&'a str),
}

/// What an operation may do to the data at the end of a path.
#[derive(Clone, Copy)]
pub(in crate::eval) struct AccessEffects {
    pub may_change: bool,
    /// Whether the operation runs scripts, which could reach the same data by another path.
    pub runs_scripts: bool,
}

const SCRIPTED: AccessEffects = AccessEffects {
    may_change: true,
    runs_scripts: true,
};

/// What lies at the end of a path.
enum PathTarget<'a> {
    Object(ObjectId, RemainingPath<'a>),
    Answer(Outcome<Operand>),
    Data,
    /// A map that answers the message with a closure, or something that only Rhai can see into.
    Unknown,
}

pub(in crate::eval) fn clash(what: &str) -> Fault {
    Fault::new(format!(
        "{what} was changed by something else in the middle of this change"
    ))
    .help("one of the two changes would be lost; work out the new value first, and then store it")
}

impl Context<'_> {
    pub(in crate::eval) fn handling(&self, act: PathAction, args: &[Operand]) -> AccessEffects {
        let native = match act {
            PathAction::Read => {
                return AccessEffects {
                    may_change: false,
                    runs_scripts: false,
                };
            }
            PathAction::Assign | PathAction::Update(_) => {
                return AccessEffects {
                    may_change: true,
                    runs_scripts: false,
                };
            }
            PathAction::Pass(_, native) => native,
            PathAction::Send(call) => match *self.callee_for_data(call) {
                Callee::Rhai(native) if native.is_known && !self.program().extends_numbers => {
                    native
                }
                _ => return SCRIPTED,
            },
        };
        let uses_this = |arg: &Operand| arg.read::<Procedure>().is_some_and(|it| it.may_use_this());
        let runs_scripts =
            native.callback.is_some() && args.iter().any(|arg| native.is_callback(arg));
        let is_by_name = runs_scripts && args.iter().all(|arg| arg.read::<Procedure>().is_none());
        AccessEffects {
            may_change: native.mutates
                || is_by_name
                || (runs_scripts && args.iter().any(uses_this)),
            runs_scripts,
        }
    }

    fn peek_path<'a>(&self, value: &Dynamic, path: RemainingPath<'a>) -> PathTarget<'a> {
        if let Some(object) = as_object(value).filter(|_| path.enters_objects()) {
            return PathTarget::Object(object, path);
        }
        let Some((_, key, rest)) = path.advance() else {
            return match path.act {
                PathAction::Read => PathTarget::Answer(self.copy(value)),
                PathAction::Send(call) if method_in(value, call).is_some() => PathTarget::Unknown,
                _ => PathTarget::Data,
            };
        };
        if let Some(items) = value.read_lock::<Array>() {
            key.as_position(items.len())
                .map_or(PathTarget::Data, |at| self.peek_path(&items[at], rest))
        } else if let Some(entries) = value.read_lock::<Map>() {
            key.with_text(|key| entries.get(key.as_str()))
                .flatten()
                .map_or(PathTarget::Data, |it| self.peek_path(it, rest))
        } else if value.is_variant() {
            to_value(value).map_or(PathTarget::Data, |collection| {
                Self::peek_stored_path(&collection, path)
            })
        } else {
            PathTarget::Data
        }
    }

    fn peek_stored_path<'a>(value: &Value, path: RemainingPath<'a>) -> PathTarget<'a> {
        match (value, path.advance()) {
            (&Value::Object(object), _) if path.enters_objects() => {
                PathTarget::Object(object, path)
            }
            (_, Some((_, key, rest))) => step_into(value, key)
                .map_or(PathTarget::Unknown, |(child, _)| {
                    Self::peek_stored_path(child, rest)
                }),
            _ => PathTarget::Data,
        }
    }

    pub(in crate::eval) fn follow_cell(
        &self,
        cell: &RefCell<Dynamic>,
        owner: VariableOwner,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let sighting = self.peek_path(&cell.borrow(), path);
        let handling = match sighting {
            PathTarget::Object(object, rest) => return self.follow_object(object, rest, args),
            PathTarget::Answer(answer) => return answer,
            PathTarget::Data => self.handling(path.act, args),
            PathTarget::Unknown => SCRIPTED,
        };
        match (owner, handling) {
            (VariableOwner::Constant(name), _)
                if path.steps.is_empty()
                    && matches!(path.act, PathAction::Assign | PathAction::Update(_)) =>
            {
                return Err(unchangeable(name));
            }
            (
                VariableOwner::Closures(variable),
                AccessEffects {
                    may_change: true,
                    runs_scripts: false,
                },
            ) => self.world_mut().prepare_to_change(variable),
            (
                _,
                AccessEffects {
                    may_change: false,
                    runs_scripts: false,
                },
            ) => {}
            _ => return self.lend_copy(cell, owner, handling, path, args),
        }
        let mut value = cell.take();
        let outcome = self.follow_data(&mut value, path, args);
        *cell.borrow_mut() = value;
        outcome
    }

    #[inline(never)]
    fn lend_copy(
        &self,
        cell: &RefCell<Dynamic>,
        owner: VariableOwner,
        handling: AccessEffects,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let mut copy = self.copy(&cell.borrow())?.into_dynamic();
        let before = handling.may_change.then(|| copy.clone());
        let outcome = self.follow_data(&mut copy, path, args);
        let Some(before) = before.filter(|before| !is_same_value(before, &copy)) else {
            return outcome;
        };
        let is_untouched = is_same_value(&before, &cell.borrow());
        match owner {
            VariableOwner::Closures(variable) if is_untouched => variable.set(self.store(), copy),
            VariableOwner::Closures(_) => {
                return outcome.and_then(|_| Err(clash("this captured variable")));
            }
            VariableOwner::Constant(name) => return outcome.and_then(|_| Err(unchangeable(name))),
        }
        outcome
    }
}

fn unchangeable(name: &str) -> Fault {
    Fault::new(format!("`{name}` is a constant, so it cannot be changed"))
        .help("change a copy made with `let`, or keep what changes in a slot")
        .known_to_rhai_as(Some("ErrorAssignmentToConstant"))
}
