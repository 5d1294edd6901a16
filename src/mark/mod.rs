//! Marks submissions against an assignment's transcripts, and words the feedback.

mod repair;
mod roster;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use roster::{Roster, RosterReport};

use crate::host::Memory;
use crate::load::{Receipt, Submission};
use crate::report::{Fault, Origin, Outcome};
use crate::session::{Session, Setup};
use crate::transcript::{ModelReplies, Purpose, RunOptions, Test, Verdict, gather};
use repair::{Omission, repair, without};

/// Of those from `check`, in one student's feedback.
const MOST_WARNINGS: usize = 5;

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
    /// What went wrong in a hidden test. It is for the teacher alone.
    pub secret: String,
    pub score: f64,
}

pub struct MarkSheet<'a> {
    pub name: String,
    pub receipt: Receipt,
    /// Why it does not load, told once for all the tests that it costs.
    pub load_errors: Vec<String>,
    /// Each part that was left out so that the rest would load, and why.
    pub left_out: Vec<String>,
    /// What `check` finds, if anything was lost.
    pub warnings: Vec<String>,
    pub marks: Vec<Mark<'a>>,
}

/// How a submission loads for all the tests that have one setting.
enum Loading {
    Without(Vec<Omission>),
    Fails,
}

/// Without the error that adding tenths leaves.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, it| sum + it) * 1e6).round() / 1e6
}

impl MarkSheet<'_> {
    pub fn score(&self) -> f64 {
        total(self.marks.iter().map(|mark| mark.score))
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

    /// Runs a test, and if the submission does not load, runs it again on all of it that does.
    fn run(&self, at: usize, setup: &Setup, loading: &mut Loading) -> Option<Verdict> {
        let (test, key) = &self.tests[at];
        let Loading::Without(omissions) = loading else {
            return None;
        };
        let run = |omissions: &[Omission]| {
            test.run_submission(&without(setup, omissions), self.terms, key)
        };
        let verdict = run(omissions);
        let Some(fault) = verdict.load_error() else {
            return Some(verdict);
        };
        let terms = RunOptions {
            seed: verdict.seed,
            ..self.terms
        };
        let load = |setup: &Setup| test.try_loading(setup, terms);
        let Some(more) = repair(&without(setup, omissions), fault.clone(), load) else {
            *loading = Loading::Fails;
            return Some(verdict);
        };
        omissions.extend(more);
        Some(run(omissions))
    }

    /// What a submission says of a hidden test's own world could give that away.
    fn reason_to_tell(&self, test: &Test, fault: &Fault) -> String {
        let is_open = |it: &Test| !it.headers().is_hidden && it.setting() == test.setting();
        match self.tests().any(is_open) {
            true => printable(&fault.to_string()),
            false => "it fails as it loads".into(),
        }
    }

    pub fn mark(&self, setup: &Setup, submission: &Submission) -> MarkSheet<'_> {
        let setup = Setup {
            overlays: submission.files.clone(),
            ..setup.clone()
        };
        let mut sheet = MarkSheet {
            name: submission.name.clone(),
            receipt: submission.receipt.clone(),
            load_errors: Vec::new(),
            left_out: Vec::new(),
            warnings: Vec::new(),
            marks: Vec::new(),
        };
        if submission.files.is_empty() {
            sheet
                .load_errors
                .push("there is no `.rhai` file in this submission".into());
        }
        let mut loadings = HashMap::new();
        for (at, test) in self.tests().enumerate() {
            let loading =
                loadings
                    .entry(test.setting())
                    .or_insert(match submission.files.is_empty() {
                        true => Loading::Fails,
                        false => Loading::Without(Vec::new()),
                    });
            let verdict = self.run(at, &setup, loading);
            if let Some(fault) = verdict.as_ref().and_then(Verdict::load_error) {
                add_once(&mut sheet.load_errors, self.reason_to_tell(test, fault));
            }
            if let Loading::Without(omissions) = loading {
                for omission in omissions {
                    let reason = self.reason_to_tell(test, &omission.reason);
                    add_once(
                        &mut sheet.left_out,
                        format!(
                            "{}, because of this:\n{reason}",
                            printable(&omission.place())
                        ),
                    );
                }
            }
            sheet.marks.push(Mark::of(test, verdict.as_ref()));
        }
        let has_lost = sheet.marks.iter().any(|it| it.has_run && !it.is_pass);
        let open = self
            .tests()
            .find(|it| !it.headers().is_hidden)
            .filter(|_| has_lost);
        if let Some(test) = open
            && let Some(Loading::Without(omissions)) = loadings.get(&test.setting())
        {
            let setup = without(&setup, omissions);
            sheet.warnings = self.warnings(test, &setup);
            if let Ok(session) = test.run_up_to(0, &setup, self.terms) {
                let clashes = crate::transcript::clashes(&session);
                sheet
                    .receipt
                    .problems
                    .extend(clashes.iter().map(|it| printable(it)));
            }
        }
        sheet
    }

    /// What `check` says of the submission's own files.
    fn warnings(&self, test: &Test, setup: &Setup) -> Vec<String> {
        let own = Vec::from_iter(
            setup
                .overlays
                .iter()
                .map(|it| Origin::File(setup.host.resolve(it))),
        );
        let is_own = |fault: &&Fault| {
            fault
                .location()
                .is_some_and(|it| own.contains(&it.source.origin))
        };
        let Ok(report) = test.check_submission(setup, self.terms) else {
            return Vec::new();
        };
        let found = report.faults.iter().chain(&report.warnings).filter(is_own);
        found
            .take(MOST_WARNINGS)
            .map(|it| printable(&it.to_string()))
            .collect()
    }

    /// The world of the test numbered `at` from 0, just after the command that the submission first
    /// fails in it, or else after its last. Also answers what went wrong.
    pub fn open(
        &self,
        setup: &Setup,
        submission: &Submission,
        at: usize,
    ) -> Outcome<(Session, String)> {
        let test = &self.tests[at].0;
        let setup = Setup {
            overlays: submission.files.clone(),
            ..setup.clone()
        };
        let mut loading = Loading::Without(Vec::new());
        let verdict = self.run(at, &setup, &mut loading);
        let verdict = verdict.ok_or_else(|| Fault::new("the submission does not load"))?;
        let (Loading::Without(omissions), Ok(mismatches)) = (&loading, &verdict.outcome) else {
            return Err(verdict
                .outcome
                .err()
                .unwrap_or_else(|| Fault::new("the submission does not load")));
        };
        let terms = RunOptions {
            seed: verdict.seed,
            ..self.terms
        };
        let line = mismatches.first().map_or(usize::MAX, |it| it.line);
        let session = test.run_up_to(line, &without(&setup, omissions), terms)?;
        Ok((session, printable(&verdict.first_thing_wrong())))
    }
}

fn add_once(texts: &mut Vec<String>, text: String) {
    if !texts.contains(&text) {
        texts.push(text);
    }
}

impl<'a> Mark<'a> {
    /// With no `verdict`, the test was not run.
    fn of(test: &'a Test, verdict: Option<&Verdict>) -> Self {
        let verdict = verdict.filter(|it| it.load_error().is_none());
        let wrong = verdict.map_or("The submission does not load.".into(), |it| {
            test.feedback(it)
        });
        let (feedback, secret) = match test.headers().is_hidden {
            true => (String::new(), printable(&wrong)),
            false => (printable(&wrong), String::new()),
        };
        Self {
            test,
            is_pass: verdict.is_some_and(Verdict::is_pass),
            has_run: verdict.is_some(),
            feedback,
            secret,
            score: verdict.map_or(0.0, |it| total([test.score(it)].into_iter())),
        }
    }
}
