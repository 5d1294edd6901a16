//! Has Rhai run a statement: `switch`, `try`, `do`, and `for` over anything but a list or a range.
//! The frame is parked meanwhile, and taken up again whenever Rhai comes to a hole in the
//! statement.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Map, Position, Scope};

use super::rhai_engine::{RhaiOutcome, raise};
use crate::eval::interpreter::frame::{Flow, Frame, Jump, Locals, Unwind};
use crate::eval::{Activation, Context, Local, Machine, Operand, Routine};
use crate::report::{Fault, FaultKind};
use crate::syntax::{CAUGHT, Delegated, DelegatedKind, ITEM};

pub(in crate::eval) struct ParkedFrame {
    statement: Rc<Delegated>,
    routine: Rc<Routine>,
    activation: Activation,
    locals: Locals,
    turns: i64,
    /// The fault that `try` has caught, which a bare `throw` raises again.
    caught: Option<Fault>,
}

/// The evidence in a fault that began as an error of Rhai's. `catch` shows that error as Rhai does.
pub(in crate::eval) struct OriginalRhaiError(pub Cell<Option<Box<EvalAltResult>>>);

impl Frame<'_> {
    #[inline(never)]
    pub fn delegate(&mut self, it: &Rc<Delegated>) -> Flow {
        match &it.form {
            DelegatedKind::For { subject, .. } => {
                let subject = self.value(subject)?.into_dynamic();
                self.run_for_loop(subject, it)
                    .unwrap_or_else(|subject| self.hand_over(it, subject))
            }
            DelegatedKind::Switch { subject, arms } => {
                let subject = self.value(subject)?.into_dynamic();
                let chosen = self.hand_over(it, subject)?.as_int();
                chosen.map_or(Ok(Operand::NOTHING), |arm| self.eval(&arms[arm as usize]))
            }
            DelegatedKind::Do | DelegatedKind::Try { .. } => self.hand_over(it, Dynamic::UNIT),
        }
    }

    #[inline(never)]
    fn hand_over(&mut self, it: &Rc<Delegated>, mut subject: Dynamic) -> Flow {
        let here = self.here;
        let locals = &mut self.locals;
        let mut run = || here.bridge().run(&it.rhai_ast, &mut subject, None, None);
        let outcome = if it.holes.is_empty() {
            run()
        } else {
            let statement = it.clone();
            let routine = here.routine.clone();
            let activation = *here.activation;
            let parked = ParkedFrame {
                statement,
                routine,
                activation,
                locals: std::mem::take(locals),
                turns: 0,
                caught: None,
            };
            here.bridge().parked.during(Some(Box::new(parked)), || {
                let outcome = run();
                *locals = here
                    .bridge()
                    .parked
                    .borrow_mut()
                    .take()
                    .map(|parked| parked.locals)
                    .unwrap_or_default();
                outcome
            })
        };
        match outcome.map_err(|error| *error) {
            Ok(value) => Ok(value.into()),
            Err(EvalAltResult::Return(value, _)) => self.start_jump(Jump::Return, value.into()),
            Err(EvalAltResult::LoopBreak(is_break, value, _)) => self.start_jump(
                if is_break {
                    Jump::Break
                } else {
                    Jump::Continue
                },
                value.into(),
            ),
            Err(error) => Err(here.blame(here.fault_of(error.into()), it.spot)),
        }
    }
}

/// What Rhai calls at a hole.
pub(in crate::eval) fn fill(machine: &Machine, hole: usize, scope: &mut Scope) -> RhaiOutcome {
    let Some(mut parked) = machine.bridge.parked.borrow_mut().take() else {
        return Ok(Dynamic::UNIT);
    };
    let ParkedFrame {
        statement,
        routine,
        activation,
        locals,
        turns,
        caught,
    } = &mut *parked;
    let mut frame = Frame::new(
        Context {
            machine,
            routine,
            activation,
        },
        std::mem::take(locals),
    );
    let mut take = |name| scope.get_mut(name).map(Dynamic::take).unwrap_or_default();
    match (&statement.form, caught.as_ref()) {
        (DelegatedKind::For { .. }, _) => frame.begin_turn(
            &statement.form,
            take(ITEM).into(),
            std::mem::replace(turns, *turns + 1),
        ),
        (
            &DelegatedKind::Try {
                caught: Some(index),
            },
            Some(fault),
        ) => frame.locals[index as usize] = Local::Own(caught_value(fault, take(CAUGHT)).into()),
        _ => {}
    }
    let outcome = match frame
        .step(statement.spot)
        .and_then(|()| frame.eval(&statement.holes[hole]))
    {
        Ok(value) => Ok(value.into_dynamic()),
        Err(Unwind(None)) => Err(Box::new(
            match (frame.jump, frame.carried.take().into_dynamic()) {
                (Jump::Return, value) => EvalAltResult::Return(value, Position::NONE),
                (jump, value) => {
                    EvalAltResult::LoopBreak(jump == Jump::Break, value, Position::NONE)
                }
            },
        )),
        Err(Unwind(Some(fault))) => Err(match (&statement.form, hole) {
            (DelegatedKind::Try { .. }, 0) => {
                let original = caught
                    .insert(fault.clone())
                    .evidence()
                    .and_then(|it: &OriginalRhaiError| it.0.take());
                original.unwrap_or_else(|| raise(fault))
            }
            _ => raise(
                caught
                    .take()
                    .filter(|_| is_bare_throw(&fault))
                    .unwrap_or(fault),
            ),
        }),
    };
    *locals = frame.locals;
    *machine.bridge.parked.borrow_mut() = Some(parked);
    outcome
}

fn is_bare_throw(fault: &Fault) -> bool {
    fault.kind() == FaultKind::Thrown
        && !fault.has_travelled()
        && fault.evidence().is_some_and(Dynamic::is_unit)
}

/// What `catch` receives: the value thrown, or a map. `from_rhai` is that map already, for an error
/// of Rhai's own.
fn caught_value(fault: &Fault, from_rhai: Dynamic) -> Dynamic {
    if let Some(thrown) = fault.evidence::<Dynamic>() {
        return thrown.clone();
    }
    let mut map = from_rhai
        .try_cast()
        .unwrap_or_else(|| Map::from([("message".into(), fault.message().into())]));
    map.entry("error".into())
        .or_insert_with(|| fault.name_in_rhai().unwrap_or("ErrorRuntime").into());
    if let Some(location) = fault.location() {
        map.insert("source".into(), location.source.name.as_str().into());
        map.insert("line".into(), (location.line as i64).into());
        map.insert("position".into(), (location.column as i64).into());
    }
    map.into()
}
