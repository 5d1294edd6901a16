//! Finds what a path such as `this.racks[player].tiles` starts from, and sets off along it.

use rhai::Dynamic;

use super::captured_variables::VariableOwner;
use super::frame::{Flow, Frame, Local, Unwind, Values};
use super::operators::arithmetic;
use crate::eval::bridge::rhai_functions::Native;
use crate::eval::values::convert::copy_weight;
use crate::eval::{Context, Mistake, Operand, as_object};
use crate::program::Constant;
use crate::report::{Fault, Outcome};
use crate::syntax::{
    Call, Field, Global, Node, Operator, PathStep, PathStepKind, Place, Root, Variable,
};
use crate::world::{Text, position};

/// What is done at the end of a path.
#[derive(Clone, Copy)]
pub(in crate::eval) enum PathAction<'a> {
    Read,
    Assign,
    Update(&'a Operator),
    Send(&'a Call),
    /// The value is the first argument of one of Rhai's functions, which takes it by reference.
    Pass(&'a Call, Native),
}

/// What is left of a path, and the values of its indexes.
#[derive(Clone, Copy)]
pub(in crate::eval) struct RemainingPath<'a> {
    pub act: PathAction<'a>,
    pub steps: &'a [PathStep],
    pub indexes: &'a [Operand],
    pub is_optional: bool,
}

#[derive(Clone, Copy)]
pub(in crate::eval) enum PathKey<'a> {
    Field(&'a Field),
    Index(&'a Operand),
}

impl<'a> RemainingPath<'a> {
    #[inline]
    pub fn advance(self) -> Option<(&'a PathStep, PathKey<'a>, Self)> {
        let (step, steps) = self.steps.split_first()?;
        Some(match &step.kind {
            PathStepKind::Field(field) => (step, PathKey::Field(field), Self { steps, ..self }),
            PathStepKind::Index(_) => (
                step,
                PathKey::Index(&self.indexes[0]),
                Self {
                    steps,
                    indexes: &self.indexes[1..],
                    ..self
                },
            ),
        })
    }

    /// Whether an object met here takes over, instead of being a value to read or overwrite.
    #[inline]
    pub fn enters_objects(self) -> bool {
        !self.steps.is_empty() || matches!(self.act, PathAction::Send(_))
    }
}

impl PathKey<'_> {
    #[inline]
    pub fn as_position(self, length: usize) -> Option<usize> {
        let Self::Index(index) = self else {
            return None;
        };
        position(index.as_int()?, length)
    }

    #[inline]
    pub fn with_text<T>(self, work: impl FnOnce(&Text) -> T) -> Option<T> {
        match self {
            Self::Field(field) => Some(work(&field.name)),
            Self::Index(index) => index.read::<Text>().map(|text| work(&text)),
        }
    }
}

impl Context<'_> {
    /// A copy of a value, which is paid for if it is large.
    #[inline]
    pub(in crate::eval) fn copy(&self, value: &Dynamic) -> Outcome<Operand> {
        if value.is_array() || value.is_map() || value.is_blob() {
            self.budget().pay_for(copy_weight(value))?;
        }
        Ok(Operand::copy_of(value))
    }

    /// Where `global::NAME` or `module::NAME` is kept.
    pub fn constant(&self, Global { modules, name, .. }: &Global) -> Outcome<Constant> {
        if matches!(&modules[..], [only] if only == "global") {
            return self
                .unit()
                .constants
                .borrow()
                .get(name)
                .cloned()
                .ok_or_else(|| {
                    Fault::new(format!(
                        "`global::{name}` needs a top-level `const {name}` in the same file, or \
                         on the same line"
                    ))
                });
        }
        let module = self.module(modules)?;
        let exports = module.exports.borrow();
        exports.get(name).cloned().ok_or_else(|| {
            let fault = Fault::new(format!("{} does not export `{name}`", module.source().name));
            match module.script.body.names.contains(name) {
                true => fault.help("write `export` before its `const` or its `let`"),
                false => fault.suggest(name, exports.keys()),
            }
        })
    }
}

impl Frame<'_> {
    #[inline(always)]
    pub fn read(&mut self, variable: Variable) -> Flow {
        match self.locals[variable.index as usize] {
            Local::Own(Operand::Object(object)) => Ok(Operand::Object(object)),
            Local::Own(Operand::Int(number)) => Ok(Operand::Int(number)),
            _ => self.read_any(variable),
        }
    }

    #[inline(never)]
    fn read_any(&self, variable: Variable) -> Flow {
        match &self.locals[variable.index as usize] {
            Local::Own(Operand::Plain(value)) => self.here.copy(value),
            Local::Own(unboxed) => Ok(unboxed.clone()),
            Local::Shared(shared) => self.here.copy(&shared.value.borrow()),
            Local::Constant(value) => self.here.copy(&value.borrow()),
            Local::Unset => self.function_or_unknown(variable),
        }
        .map_err(|fault| self.here.blame(fault, variable.spot))
    }

    fn function_or_unknown(&self, variable: Variable) -> Outcome<Operand> {
        self.here
            .function_value(self.here.routine.body.name_of(variable))
            .ok_or_else(|| self.unknown(variable))
    }

    #[cold]
    fn unknown(&self, variable: Variable) -> Fault {
        let body = &self.here.routine.body;
        let set = body
            .names
            .iter()
            .zip(&self.locals)
            .filter(|(_, local)| !matches!(local, Local::Unset));
        let in_scope = set.map(|(name, _)| name.clone()).collect();
        self.here.explain(Mistake::UnknownVariable {
            name: body.name_of(variable),
            in_scope,
        })
    }

    #[inline(never)]
    pub fn global(&self, global: &Global) -> Flow {
        let copy = self
            .here
            .constant(global)
            .and_then(|constant| self.here.copy(&constant.borrow()));
        copy.map_err(|fault| self.here.blame(fault, global.spot))
    }

    #[inline(always)]
    pub fn push_values(&mut self, values: &mut Values, nodes: &[Node]) -> Flow<()> {
        for node in nodes {
            values.push(self.value(node)?);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn read_place(&mut self, place: &Place) -> Flow {
        match self.here.own_slot(place) {
            Some(slot) => self
                .here
                .read_whole(&slot)
                .map_err(|fault| self.here.blame(fault, place.spot)),
            None => self.access(place, PathAction::Read, &[]),
        }
    }

    #[inline(never)]
    pub fn assign(&mut self, place: &Place, node: &Node) -> Flow {
        if !place.is_variable_or_own_slot() {
            return self.access(place, PathAction::Assign, std::slice::from_ref(node));
        }
        let value = self.value(node)?;
        if let Root::Variable(variable) = place.root
            && let Local::Own(own) = &mut self.locals[variable.index as usize]
        {
            *own = value;
        } else if let Some(slot) = self.here.own_slot(place) {
            let written = self.here.write_whole(&slot, &value);
            written.map_err(|fault| self.here.blame(fault, place.spot))?;
        } else {
            return self.finish(place, None, PathAction::Assign, &mut [value], 0);
        }
        Ok(Operand::NOTHING)
    }

    #[inline(never)]
    pub fn update(&mut self, place: &Place, operator: &Operator, node: &Node) -> Flow {
        let act = PathAction::Update(operator);
        if !place.is_variable_or_own_slot() {
            return self.access(place, act, std::slice::from_ref(node));
        }
        let value = self.value(node)?;
        let Operand::Int(more) = value else {
            return self.finish(place, None, act, &mut [value], 0);
        };
        if let Root::Variable(variable) = place.root
            && let Local::Own(Operand::Int(number)) = &mut self.locals[variable.index as usize]
            && let Some(result) = arithmetic(*number, operator.op, more)
        {
            *number = result;
        } else if let Some(slot) = self.here.own_slot(place)
            && let Some(number) = self.here.number_in(&slot)
            && let Some(result) = arithmetic(number, operator.op, more)
        {
            let written = self.here.write_whole(&slot, &Operand::Int(result));
            written.map_err(|fault| self.here.blame(fault, place.spot))?;
        } else {
            return self.finish(place, None, act, &mut [value], 0);
        }
        Ok(Operand::NOTHING)
    }

    /// A message straight to an object is the commonest work of all, and skips the machinery of
    /// paths.
    #[inline(never)]
    pub fn send(&mut self, place: &Place, call: &Call) -> Flow {
        if !place.steps.is_empty() {
            return self.access(place, PathAction::Send(call), &call.args);
        }
        let root = if let Root::Expression(root) = &place.root {
            Some(self.eval(root)?)
        } else {
            None
        };
        let mut args = Values::new();
        self.push_values(&mut args, &call.args)?;
        let receiver = match &place.root {
            Root::Receiver => self.here.activation.this,
            Root::Variable(variable) => match &self.locals[variable.index as usize] {
                Local::Own(value) => value.as_object(),
                Local::Shared(shared) => as_object(&shared.value.borrow()),
                _ => None,
            },
            _ => root.as_ref().and_then(Operand::as_object),
        };
        match receiver {
            Some(receiver) => self
                .here
                .send_from(call, receiver, &mut args)
                .map_err(|it| self.here.blame(it, call.spot)),
            None => self.finish(place, root, PathAction::Send(call), &mut args, 0),
        }
    }

    /// Evaluates the root, the indexes and the arguments, in that order, and then follows the path.
    #[inline(never)]
    pub fn access(&mut self, place: &Place, act: PathAction, args: &[Node]) -> Flow {
        let root = if let Root::Expression(root) = &place.root {
            Some(self.eval(root)?)
        } else {
            None
        };
        let mut values = Values::new();
        for step in &place.steps {
            if let PathStepKind::Index(index) = &step.kind {
                values.push(self.value(index)?);
            }
        }
        let indexes = values.len();
        self.push_values(&mut values, args)?;
        self.finish(place, root, act, &mut values, indexes)
    }

    #[inline]
    fn finish(
        &mut self,
        place: &Place,
        root: Option<Operand>,
        act: PathAction,
        values: &mut [Operand],
        indexes: usize,
    ) -> Flow {
        let (here, (indexes, args)) = (self.here, values.split_at_mut(indexes));
        let path = RemainingPath {
            act,
            steps: &place.steps,
            indexes,
            is_optional: place.is_optional,
        };
        let outcome = match (&place.root, here.activation.this) {
            (Root::Receiver, Some(this)) => here.follow_object(this, path, args),
            (Root::Variable(variable), _) => self.follow_variable(*variable, path, args),
            (Root::Global(global), _) => here.constant(global).and_then(|constant| {
                here.follow_cell(&constant, VariableOwner::Constant(&global.name), path, args)
            }),
            (Root::Super, _) => here.follow_super(path, args),
            _ => here.follow(&mut root.unwrap_or_default(), path, args),
        };
        outcome.map_err(|fault| self.place_fault(fault, place, act))
    }

    #[cold]
    fn place_fault(&self, fault: Fault, place: &Place, act: PathAction) -> Unwind {
        let spot = match act {
            PathAction::Pass(call, _) => call.spot,
            PathAction::Update(operator) if place.steps.is_empty() => operator.spot,
            _ => place.spot,
        };
        self.here.blame(fault, spot)
    }

    pub fn follow_variable(
        &mut self,
        variable: Variable,
        path: RemainingPath,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let here = self.here;
        match &mut self.locals[variable.index as usize] {
            Local::Own(own) => here.follow(own, path, args),
            Local::Shared(shared) => {
                here.follow_cell(&shared.value, VariableOwner::Closures(shared), path, args)
            }
            Local::Constant(value) => here.follow_cell(
                value,
                VariableOwner::Constant(here.routine.body.name_of(variable)),
                path,
                args,
            ),
            Local::Unset if matches!(path.act, PathAction::Assign | PathAction::Update(_)) => {
                Err(self.unknown(variable).at(here.at(variable.spot)))
            }
            Local::Unset => here.follow(&mut self.function_or_unknown(variable)?, path, args),
        }
    }
}
