//! Goes back to one step of a run, to look at more than its record holds.

use rustc_hash::FxHashMap;

use super::recorder::{Onlooker, Recorder, enough};
use super::run::WhoseCode;
use crate::analysis::{ObjectGraph, PROMPT, Variables};
use crate::eval::{Checkpoint, Notation, Operand, Store};
use crate::report::{Fault, Outcome};
use crate::session::{PastCommand, Session};
use crate::syntax::LineKind;

const LONGEST_ANSWER: usize = 5000;

#[derive(Default)]
struct Evaluation {
    step: usize,
    code: String,
    prompt_variables: Vec<(String, Operand)>,
    answer: Option<Outcome<String>>,
}

impl Onlooker for Evaluation {
    fn see_step(&mut self, number: usize, at: &Checkpoint) -> Outcome<()> {
        if number != self.step {
            return Ok(());
        }
        let outer = |name: &str| {
            let found = self.prompt_variables.iter().find(|it| it.0 == name);
            found.map(|it| it.1.clone())
        };
        at.here.budget().renew();
        let show = |value: Operand| {
            at.here
                .store()
                .show_up_to(&value.as_dynamic(), Notation::Rhai, LONGEST_ANSWER)
        };
        self.answer = Some(at.evaluate(&self.code, &outer).map(show));
        Err(enough())
    }
}

fn not_reached() -> Fault {
    Fault::new("the command did not come to that step this time").help("run it again")
}

/// The value of some Rhai at a step, as it is shown. Whatever it changes is taken back.
pub fn evaluate_at(
    session: &mut Session,
    command: &PastCommand,
    (whose, step): (WhoseCode, usize),
    code: &str,
) -> Outcome<String> {
    if LineKind::of(code) == LineKind::Words {
        return Err(Fault::new("here an expression is written in Rhai")
            .help("for example `this.name()`, or `the(\"alyssa-p-hacker\").location()`"));
    }
    let evaluation = Evaluation {
        step,
        code: code.into(),
        prompt_variables: session.variables_before(command),
        answer: None,
    };
    let (_, evaluation) = Recorder::new(whose, evaluation).rerun(session, command, None)?;
    evaluation.answer.ok_or_else(not_reached)?
}

#[derive(Default)]
struct Sketch {
    /// The wanted step, and the one in progress in each call around it, each with its call's title.
    stack: Vec<(usize, String)>,
    /// The same for the step before.
    stack_before: Vec<(usize, String)>,
    prompt_variables: Vec<(String, Operand)>,
    /// The variables at each of those steps.
    variables: FxHashMap<usize, Vec<(String, Operand)>>,
    before: Option<ObjectGraph>,
    graph: Option<ObjectGraph>,
}

impl Sketch {
    fn graph_for(&self, stack: &[(usize, String)], store: &Store) -> ObjectGraph {
        let mut frames = vec![Variables {
            title: PROMPT.into(),
            values: self.prompt_variables.clone(),
        }];
        for (step, title) in stack.iter().rev() {
            let values = self.variables.get(step).cloned().unwrap_or_default();
            if title == PROMPT {
                frames[0]
                    .values
                    .retain(|old| values.iter().all(|new| new.0 != old.0));
                frames[0].values.extend(values);
            } else {
                frames.push(Variables {
                    title: title.clone(),
                    values,
                });
            }
        }
        ObjectGraph::of(store, &frames)
    }
}

impl Onlooker for Sketch {
    fn see_step(&mut self, number: usize, at: &Checkpoint) -> Outcome<()> {
        if self
            .stack
            .iter()
            .chain(&self.stack_before)
            .any(|it| it.0 == number)
        {
            let mut values = Vec::from_iter(at.this().map(|it| ("this".into(), it.into())));
            for (_, name, local) in at.variables() {
                values.extend(
                    local
                        .inspect(Operand::copy_of)
                        .map(|it| (name.to_string(), it)),
                );
            }
            self.variables.insert(number, values);
        }
        let is_at = |stack: &[(usize, String)]| stack.first().is_some_and(|it| it.0 == number);
        if is_at(&self.stack_before) {
            self.before = Some(self.graph_for(&self.stack_before, at.here.store()));
        }
        if is_at(&self.stack) {
            self.graph = Some(self.graph_for(&self.stack, at.here.store()));
            return Err(enough());
        }
        Ok(())
    }
}

/// The variables and the objects at a step, with what has changed since the step before.
pub fn objects_at(
    session: &mut Session,
    command: &PastCommand,
    run: &super::Run,
    step: usize,
) -> Outcome<ObjectGraph> {
    let stack_at = |step: usize| {
        let named = run
            .stack_at(step)
            .map(|it| (it, run.calls[run.steps[it].call].title.clone()));
        named.collect::<Vec<_>>()
    };
    if step >= run.steps.len() {
        return Err(not_reached());
    }
    let sketch = Sketch {
        stack: stack_at(step),
        stack_before: step.checked_sub(1).map(stack_at).unwrap_or_default(),
        prompt_variables: session.variables_before(command),
        ..Sketch::default()
    };
    let (_, sketch) = Recorder::new(WhoseCode::Own, sketch).rerun(session, command, None)?;
    let mut graph = sketch.graph.ok_or_else(not_reached)?;
    if let Some(before) = &sketch.before {
        graph.mark_changes_since(before);
    }
    Ok(graph)
}
