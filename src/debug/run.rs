//! The record of one run of a command.

use std::ops::Range;
use std::rc::Rc;

use crate::report::Location;

/// Whose code has steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum WhoseCode {
    #[default]
    Own,
    /// The built-in worlds' and the library's too, but for its inner workings.
    All,
}

#[derive(Default)]
pub struct Run {
    pub steps: Vec<RunStep>,
    pub calls: Vec<RunCall>,
    pub loops: Vec<LoopRun>,
    /// Whether it went on for longer than the steps do.
    pub is_cut: bool,
    /// Where the command's first error arose, if that is a step.
    pub failing_step: Option<usize>,
}

/// A method, a function or a closure that was called; or a statement at the top level.
pub struct RunCall {
    /// `till.ring_up`.
    pub title: String,
    /// The name of a method's receiver.
    pub receiver: Option<String>,
    /// The step that was in progress when it began.
    pub caller: Option<usize>,
    pub depth: usize,
}

/// A moment in a run: for a line, the one just before it runs.
pub struct RunStep {
    pub kind: StepKind,
    pub call: usize,
    pub location: Location,
    /// With `this` and its slots, in a method.
    pub variables: Rc<[Binding]>,
    /// What the line went on to do, the library's work for it included.
    pub changes: Vec<Binding>,
    pub said: Vec<String>,
    /// A condition's truth, a call's answer, or an error's message.
    pub result: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    Call,
    Line,
    Answer,
    Failure,
}

/// A variable, a slot or an object's place, with its value as it is shown.
#[derive(Clone, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Binding {
    pub name: String,
    pub value: String,
}

pub struct LoopRun {
    /// The step with which each turn begins.
    pub turns: Vec<usize>,
}

impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.name, self.value)
    }
}

/// `a = 1, b = 2`.
pub fn listed(bindings: &[Binding]) -> String {
    let each: Vec<_> = bindings.iter().map(Binding::to_string).collect();
    each.join(", ")
}

impl RunStep {
    /// Its line; or of a line that has other code first, the rest.
    pub fn source_text(&self) -> &str {
        let line = self.location.line_text();
        let (before, rest) = line.split_at(self.location.word().start);
        let has_other_code = before.contains([';', '{', '|']) && self.kind != StepKind::Call;
        if !has_other_code {
            return line.trim();
        }
        // A bracket that the other code opened closes after this step's own.
        let mut own = rest.trim();
        let has_spare =
            |text: &str, open, close| text.matches(close).count() > text.matches(open).count();
        while let Some(shorter) = [('{', '}'), ('(', ')')]
            .into_iter()
            .find_map(|(open, close)| {
                own.strip_suffix(close)
                    .filter(|_| has_spare(own, open, close))
            })
            .filter(|it| !it.trim().is_empty())
        {
            own = shorter.trim_end();
        }
        own
    }

    /// All that came of a line, in a few words.
    pub fn effects(&self) -> String {
        let changes = self.changes.iter().map(Binding::to_string);
        let said = self.said.iter().map(|text| format!("prints {text:?}"));
        let all: Vec<_> = self
            .result
            .iter()
            .cloned()
            .chain(changes)
            .chain(said)
            .collect();
        all.join(", ")
    }
}

impl Run {
    pub fn depth_of(&self, step: usize) -> usize {
        self.calls[self.steps[step].call].depth
    }

    /// The step, and then the one in progress in each call around it.
    pub fn stack_at(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(step), |&inner| {
            self.calls[self.steps[inner].call].caller
        })
    }

    /// What a step does, for one that is not a line.
    pub fn event_at(&self, step: usize) -> Option<String> {
        let step = &self.steps[step];
        let call = &self.calls[step.call];
        let result = step.result.as_deref().unwrap_or_default();
        match step.kind {
            StepKind::Line => None,
            StepKind::Call => {
                let is_argument =
                    |it: &&Binding| it.name != "this" && !it.name.starts_with("this.");
                let arguments: Vec<_> =
                    step.variables.iter().filter(is_argument).cloned().collect();
                let sent_to = call.receiver.as_ref().map(|it| format!(", sent to {it}"));
                Some(format!(
                    "{}({}){}",
                    call.title,
                    listed(&arguments),
                    sent_to.unwrap_or_default()
                ))
            }
            StepKind::Answer => Some(format!("answers {result}")),
            StepKind::Failure => Some(format!("fails: {result}")),
        }
    }

    /// The middle turns of each long loop, as their steps and their number.
    pub fn long_middles(
        &self,
        kept_at_each_end: usize,
    ) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.loops.iter().filter_map(move |LoopRun { turns }| {
            let count = turns
                .len()
                .checked_sub(2 * kept_at_each_end)
                .filter(|&it| it > 2)?;
            Some((
                turns[kept_at_each_end]..turns[kept_at_each_end + count],
                count,
            ))
        })
    }
}
