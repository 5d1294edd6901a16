//! Marks submissions against an assignment's transcripts. It words the feedback, and knows no
//! gradebook's format.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::host::Memory;
use crate::load::Submission;
use crate::report::{Fault, Outcome};
use crate::session::Setup;
use crate::transcript::{ModelReplies, Purpose, RunOptions, Test, Verdict, gather};

pub struct Assignment {
    tests: Vec<(Test, ModelReplies)>,
    terms: RunOptions,
}

/// How one submission did in one test.
pub struct Mark<'a> {
    pub test: &'a Test,
    pub is_pass: bool,
    /// If not, the submission did not load.
    pub has_run: bool,
    /// What went wrong first, and the hint. A hidden test has none.
    pub feedback: String,
}

pub struct MarkSheet<'a> {
    pub name: String,
    /// Why it does not load, told once for all the tests that it costs.
    pub load_errors: Vec<String>,
    pub marks: Vec<Mark<'a>>,
}

impl Mark<'_> {
    pub fn score(&self) -> f64 {
        if self.is_pass {
            self.test.points()
        } else {
            0.0
        }
    }
}

/// Without the error that adding tenths leaves.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, it| sum + it) * 1e6).round() / 1e6
}

impl MarkSheet<'_> {
    pub fn score(&self) -> f64 {
        total(self.marks.iter().map(Mark::score))
    }

    pub fn max_score(&self) -> f64 {
        total(self.marks.iter().map(|mark| mark.test.points()))
    }
}

/// A test may `:save`, but must leave nothing for the next one.
fn sandboxed(setup: &Setup, files: &[PathBuf]) -> Setup {
    Setup {
        host: Rc::new(Memory::over(setup.host.clone())),
        overlays: files.into(),
        ..setup.clone()
    }
}

/// A submission chooses the words of its errors, and they go to the teacher's terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

impl Assignment {
    /// Makes sure that the assignment itself is sound, so that no student pays for a fault in it.
    pub fn set(
        setup: &Setup,
        path: &Path,
        model: Option<&Path>,
        seed: Option<u64>,
    ) -> Outcome<Self> {
        let host = &*setup.host;
        let terms = RunOptions {
            purpose: Purpose::Mark,
            seed,
            seeds: None,
        };
        let prepare = |test: Test| {
            if let Some(slip) = test.slips().next() {
                return Err(Fault::new(slip));
            }
            test.try_world(&sandboxed(setup, &[]))?;
            let Some(model) = model.map(PathBuf::from).or_else(|| test.usual_model(host)) else {
                if test.needs_model() {
                    let fault = Fault::new(format!(
                        "{} is compared with a model answer, and there is none",
                        test.name
                    ));
                    return Err(fault
                        .help("give `--model FILE`, or put `model.rhai` beside the transcript"));
                }
                return Ok((test, ModelReplies::default()));
            };
            let files = Submission::of_all(host, std::slice::from_ref(&model))?.files;
            match test.key(&sandboxed(setup, &files), terms) {
                Ok(key) => Ok((test, key)),
                Err(verdict) => {
                    let problem = format!(
                        "the model answer {} fails {}, so nothing was marked",
                        model.display(),
                        test.name
                    );
                    Err(Fault::new(problem).note(verdict.first_thing_wrong()))
                }
            }
        };
        let tests = gather(host, &[path.into()])?
            .into_iter()
            .map(|case| prepare(case.read(host)?));
        Ok(Self {
            tests: tests.collect::<Outcome<_>>()?,
            terms,
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().map(|(test, _)| test)
    }

    pub fn mark(&self, setup: &Setup, submission: &Submission) -> MarkSheet<'_> {
        let mut load_errors = Vec::new();
        let mut unloadable = HashSet::new();
        if submission.files.is_empty() {
            load_errors.push("there is no `.rhai` file in this submission".into());
            unloadable.extend(self.tests().map(Test::setting));
        }
        let mut marks = Vec::new();
        for (test, key) in &self.tests {
            let verdict = (!unloadable.contains(&test.setting())).then(|| {
                test.run_submission(&sandboxed(setup, &submission.files), self.terms, key)
            });
            if let Some(fault) = verdict.as_ref().and_then(Verdict::load_error) {
                unloadable.insert(test.setting());
                // What a submission says of a hidden test's own world could give that away.
                let is_secret = self
                    .tests()
                    .all(|it| it.headers().is_hidden || it.setting() != test.setting());
                let error = if is_secret {
                    "it fails as it loads".into()
                } else {
                    printable(&fault.to_string())
                };
                if !load_errors.contains(&error) {
                    load_errors.push(error);
                }
            }
            let feedback = match &verdict {
                _ if test.headers().is_hidden => String::new(),
                Some(verdict) if verdict.load_error().is_none() => {
                    let hint = test
                        .hint(verdict)
                        .map(|hint| format!("\nhint: {hint}"))
                        .unwrap_or_default();
                    printable(&format!("{}{hint}", verdict.first_thing_wrong()))
                }
                _ => "The submission does not load.".into(),
            };
            let has_run = verdict.as_ref().is_some_and(|it| it.load_error().is_none());
            marks.push(Mark {
                test,
                has_run,
                is_pass: verdict.is_some_and(|it| it.is_pass()),
                feedback,
            });
        }
        MarkSheet {
            name: submission.name.clone(),
            load_errors,
            marks,
        }
    }
}
