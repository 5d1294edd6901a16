//! Lets an observer watch a run line by line. While it does, each routine is its marked twin.

use std::rc::Rc;

use super::frame::{Flow, Frame, Jump, Locals, Unwind};
use crate::eval::{Context, Local, Machine, Operand, Routine};
use crate::report::{Fault, Outcome, Source};
use crate::syntax::{Body, Mark, MarkKind, Script};
use crate::world::{ObjectId, Text};

/// An error from either method ends the run there.
pub trait StepObserver {
    fn enter(&self, at: &Checkpoint) -> Outcome<()>;
    fn leave(&self, at: &Checkpoint, exit: Exit) -> Outcome<()>;
}

/// Running code, at the start or the end of a mark.
pub struct Checkpoint<'a> {
    pub here: Context<'a>,
    pub mark: &'a Mark,
    locals: &'a [Local],
    is_over: bool,
}

/// How marked code ended.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    /// With a value of its own, or by `return`.
    Value(&'a Operand),
    /// By `break` or `continue`.
    Jump,
    Failure(&'a Fault),
}

impl Machine {
    pub fn with_step_observer<T>(
        &self,
        observer: Rc<dyn StepObserver>,
        work: impl FnOnce() -> T,
    ) -> T {
        self.store.invalidate_caches();
        let answer = self.dispatch.step_observer.during(Some(observer), work);
        self.store.invalidate_caches();
        answer
    }
}

impl Frame<'_> {
    #[inline(never)]
    pub fn run_mark(&mut self, mark: &Mark) -> Flow {
        let Some(observer) = self.here.dispatch().step_observer.get() else {
            return self.eval(&mark.code);
        };
        let stop = |fault| Unwind(Some(fault));
        observer
            .enter(&self.checkpoint(mark, false))
            .map_err(stop)?;
        let flow = self.eval(&mark.code);
        let exit = match &flow {
            Ok(value) => Exit::Value(value),
            Err(Unwind(None)) if self.jump == Jump::Return => Exit::Value(&self.carried),
            Err(Unwind(None)) => Exit::Jump,
            Err(Unwind(Some(fault))) => Exit::Failure(fault),
        };
        observer
            .leave(&self.checkpoint(mark, flow.is_ok()), exit)
            .map_err(stop)?;
        flow
    }

    fn checkpoint<'b>(&'b self, mark: &'b Mark, is_over: bool) -> Checkpoint<'b> {
        Checkpoint {
            here: self.here,
            mark,
            locals: &self.locals,
            is_over,
        }
    }
}

impl Checkpoint<'_> {
    /// Nothing outside a method.
    pub fn this(&self) -> Option<ObjectId> {
        self.here
            .activation
            .this
            .filter(|_| self.here.routine.body.is_method)
    }

    /// The variables that are in scope and have a value, each with its number. Of two with one name,
    /// the inner one.
    pub fn variables(&self) -> Vec<(u32, &Text, &Local)> {
        let body = &self.here.routine.body;
        let declared = match self.mark.kind {
            MarkKind::Declaration(index) if self.is_over => Some(index),
            _ => None,
        };
        let lent = body
            .free
            .iter()
            .map(|it| it.variable.index)
            .chain(body.this);
        let mut variables = Vec::<(u32, &Text, &Local)>::new();
        for index in lent
            .chain(self.mark.visible.iter().copied())
            .chain(declared)
        {
            let name = &body.names[index as usize];
            let local = &self.locals[index as usize];
            if !matches!(local, Local::Unset) {
                variables.retain(|it| it.1 != name);
                variables.push((index, name, local));
            }
        }
        variables
    }

    /// Runs code as if it stood here, on copies of the variables. `outer` knows any other variable.
    /// The caller must take back what it does to the world.
    pub fn evaluate(
        &self,
        code: &str,
        outer: &dyn Fn(&str) -> Option<Operand>,
    ) -> Outcome<Operand> {
        let class = if self.here.routine.body.is_method {
            "object."
        } else {
            ""
        };
        let source = Source::typed(&format!("fn {class}expression() {{\n{code}\n}}"));
        let script = Script::parse(source).map_err(Fault::without_place)?;
        let function = script.functions.first();
        let body = function
            .ok_or_else(|| Fault::new("that is not an expression"))?
            .body();
        let routine = Routine::new(self.here.unit(), body);
        let mut frame = Frame::new(self.here.in_routine(&routine), Locals::new());
        frame.add_unset_variables();
        let variables = self.variables();
        let lent = body.free.iter().map(|it| it.variable.index);
        for index in lent.chain(body.this) {
            let name = &body.names[index as usize];
            let own = variables.iter().find(|it| it.1 == name);
            let value = own
                .and_then(|it| it.2.get())
                .or_else(|| outer(name).filter(|_| name != Body::THIS));
            frame.locals[index as usize] = value.map_or(Local::Unset, Local::Own);
        }
        let run = || frame.eval(&body.code);
        match self.here.dispatch().step_observer.during(None, run) {
            Ok(value) => Ok(value),
            Err(Unwind(None)) => Ok(frame.carried),
            Err(Unwind(Some(fault))) => Err(fault.without_place()),
        }
    }
}
