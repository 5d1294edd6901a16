//! Runs the statements of a file or a line one at a time, with their variables kept between them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::frame::{Frame, Locals, Unwind};
use crate::eval::{Activation, Context, Local, Operand, Routine};
use crate::program::Unit;
use crate::report::Outcome;
use crate::syntax::{Node, Root, Statement};
use crate::world::Text;

pub struct TopLevel {
    routine: Rc<Routine>,
    locals: Locals,
}

impl TopLevel {
    pub fn new(unit: &Rc<Unit>) -> Self {
        let body = &unit.script.body;
        Self {
            routine: Routine::new(unit, body),
            locals: body.names.iter().map(|_| Local::Unset).collect(),
        }
    }

    pub fn unit(&self) -> &Rc<Unit> {
        &self.routine.unit
    }

    pub fn variable(&mut self, index: u32) -> &mut Local {
        &mut self.locals[index as usize]
    }

    /// What the variable that a statement declares holds now.
    pub fn value_of(&self, statement: &Statement) -> Option<Operand> {
        self.locals[statement.variable()? as usize].get()
    }

    /// Gives a statement's variable a value, whether or not the statement has run.
    pub fn bind(&mut self, statement: &Statement, value: Operand) {
        if let Some(index) = statement.variable() {
            *self.variable(index) = if statement.is_constant() {
                Local::constant(value)
            } else {
                Local::Own(value)
            };
            self.publish(statement);
        }
    }

    /// Whether a variable holds something that a method or an assignment could change in place.
    pub fn holds_data(&self, index: u32) -> bool {
        match &self.locals[index as usize] {
            Local::Own(value) => value.as_object().is_none(),
            Local::Shared(_) => true,
            Local::Constant(_) | Local::Unset => false,
        }
    }

    /// The variables that a statement declares or may change.
    pub fn copy_variables_in(&self, statement: &Statement) -> Vec<(u32, Local)> {
        let mut indexes = BTreeSet::from_iter(statement.variable());
        statement.code.walk(
            &mut |node| match (node, node.place().map(|place| &place.root)) {
                (Node::Variable(variable), _) | (_, Some(Root::Variable(variable))) => {
                    _ = indexes.insert(variable.index)
                }
                _ => {}
            },
        );
        indexes
            .into_iter()
            .map(|index| (index, self.locals[index as usize].clone()))
            .collect()
    }

    /// Answers the variables as they were.
    pub fn swap_variables(&mut self, mut variables: Vec<(u32, Local)>) -> Vec<(u32, Local)> {
        for (index, local) in variables.iter_mut() {
            std::mem::swap(self.variable(*index), local);
        }
        variables
    }

    /// Lets `global::NAME` read the constant that a statement declares.
    pub fn publish(&self, statement: &Statement) {
        let unit = self.unit();
        if let Some(Local::Constant(constant)) = statement
            .variable()
            .map(|index| &self.locals[index as usize])
        {
            unit.constants.borrow_mut().extend(
                unit.script
                    .variable_of(statement)
                    .map(|name| (name.clone(), constant.clone())),
            );
        }
    }

    /// A `return` ends the script.
    pub fn run(
        &mut self,
        me: &Context,
        statement: &Statement,
    ) -> Outcome<ControlFlow<Operand, Operand>> {
        let script = self.unit().script.clone();
        let (routine, code) = match me
            .dispatch()
            .is_stepping()
            .then(|| script.marked_twin())
            .flatten()
        {
            Some(twin) if let Some(at) = script.statements.element_offset(statement) => (
                Routine::new(self.unit(), &twin.body),
                &twin.statements[at].code,
            ),
            _ => (self.routine.clone(), &statement.code),
        };
        let here = Context {
            machine: me.machine,
            routine: &routine,
            activation: &Activation::OUTSIDE,
        };
        let mut frame = Frame::new(here, std::mem::take(&mut self.locals));
        let flow = frame
            .step(statement.spot)
            .and_then(|()| frame.eval(code))
            .map_err(|Unwind(fault)| {
                let placed = fault.map(|it| it.at(here.at(statement.spot)));
                Unwind(placed.map(|it| frame.with_line_values(it, code)))
            });
        self.locals = frame.locals;
        match flow {
            Ok(value) => {
                self.publish(statement);
                Ok(ControlFlow::Continue(value))
            }
            Err(Unwind(None)) => Ok(ControlFlow::Break(frame.carried)),
            Err(Unwind(Some(fault))) => Err(fault),
        }
    }

    /// The variables that it was lent, and then those that it declared.
    pub fn into_variables(mut self) -> Vec<(Text, Local)> {
        let script = self.unit().script.clone();
        let lent = script.body.free.iter().map(|free| free.variable.index);
        let indexes = lent.chain(script.statements.iter().filter_map(Statement::variable));
        let all = indexes.map(|index| {
            (
                script.body.names[index as usize].clone(),
                std::mem::take(self.variable(index)),
            )
        });
        all.filter(|(_, local)| !matches!(local, Local::Unset))
            .collect()
    }

    /// Makes the exported variables known, as they stand at the end of the script.
    pub fn export(&self) {
        let value = |index: u32| {
            Some(Rc::new(
                self.locals[index as usize].get()?.into_dynamic().into(),
            ))
        };
        let exports = self
            .unit()
            .script
            .exports
            .iter()
            .filter_map(|(name, index)| Some((name.clone(), value(*index)?)));
        self.unit().exports.replace(exports.collect());
    }
}
