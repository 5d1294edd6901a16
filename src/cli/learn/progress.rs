//! How far a student has come in one lesson, as a file in its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::course::{AssignmentText, LessonStep};
use crate::host::Host;
use crate::report::Outcome;
use crate::serve::protocol;

const FILE: &str = "progress.json";

/// Steps are known by their titles, so that a teacher can add one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The step that is being shown.
    pub step: Option<String>,
    pub done: BTreeSet<String>,
    pub predicted: BTreeSet<String>,
    /// How many of each step's hints have been shown.
    pub hints: BTreeMap<String, usize>,
    /// What was wrong at the latest check.
    pub error: Option<String>,
}

impl Progress {
    /// A file that is missing or damaged costs only the place in the lesson.
    pub fn read(host: &dyn Host, folder: &Path) -> Self {
        let text = host.read_text(&folder.join(FILE)).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn write(&self, host: &dyn Host, folder: &Path) -> Outcome<()> {
        let text = serde_json::to_string_pretty(self).unwrap_or_default();
        Ok(host.write_text(&folder.join(FILE), &text)?)
    }

    pub fn first_undone(&self, steps: &[LessonStep]) -> Option<usize> {
        steps.iter().position(|it| !self.done.contains(&it.title))
    }

    /// Nothing once all are done, unless the student has gone back to one.
    pub fn current(&self, steps: &[LessonStep]) -> Option<usize> {
        let chosen = steps
            .iter()
            .position(|it| Some(&it.title) == self.step.as_ref());
        chosen.or(self.first_undone(steps))
    }

    pub fn report(&self, text: &AssignmentText) -> protocol::Progress {
        let done = text.steps.iter().filter(|it| self.done.contains(&it.title));
        let undone = self
            .first_undone(&text.steps)
            .and(self.current(&text.steps));
        protocol::Progress {
            lesson: text.title.clone(),
            done: done.count() as u32,
            steps: text.steps.len() as u32,
            step: undone.map(|at| text.steps[at].title.clone()),
            error: self.error.clone(),
        }
    }
}
