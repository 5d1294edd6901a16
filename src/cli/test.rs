//! `askworld test`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::arguments::{Options, TestTask};
use super::{ExitStatus, say};
use crate::host::Host;
use crate::load::Submission;
use crate::report::Outcome;
use crate::session::WorldName;
use crate::shell::Output;
use crate::transcript::{self, Case, Purpose, RunOptions, TestReport};

pub fn run(task: &TestTask, options: &Options) -> Outcome<ExitStatus> {
    let mut setup = options.unattended_setup();
    // A path that is wrong is the caller's mistake, not a submission that fails.
    let model = task
        .model
        .clone()
        .map(|path| Submission::of_all(&*setup.host, &[path]))
        .transpose()?;
    setup.overlays = options
        .load
        .iter()
        .map(|it| scripts_of(&*setup.host, it))
        .collect::<Outcome<Vec<_>>>()?
        .concat();
    let purpose = if task.update {
        Purpose::Update
    } else {
        Purpose::Test
    };
    let terms = RunOptions {
        purpose,
        seed: options.seed,
        seeds: task.seeds,
    };
    let mut reports = Vec::new();
    let mut told = HashSet::new();
    let mut cases = transcript::gather(&*setup.host, &task.paths)?;
    // A student has no model. But a run of nothing else must not pass for having checked nothing.
    let is_for_marking = |case: &Case| {
        model.is_none()
            && !options.load.is_empty()
            && case
                .read(&*setup.host)
                .is_ok_and(|it| it.lacks_model(&*setup.host))
    };
    if !cases.iter().all(is_for_marking) {
        for case in cases.extract_if(.., |case| is_for_marking(case)) {
            Output::new(false).aside(&format!(
                "note: {case} was skipped: it needs the teacher's model answer"
            ));
        }
    }
    for case in cases {
        let report = case.try_out(&setup, terms, model.as_ref().map(|it| it.files.clone()));
        if !options.json {
            tell(&report, purpose, &mut told)?;
        }
        reports.push(report);
    }
    let passed = reports
        .iter()
        .filter(|report| is_pass(report, purpose))
        .count();
    let failed = reports.len() - passed;
    if options.json {
        let results: Json = reports
            .iter()
            .map(|report| to_json(report, purpose))
            .collect();
        say(json!({ "ok": failed == 0, "passed": passed, "failed": failed, "results": results }))?;
    } else {
        say(format!("{passed} passed, {failed} failed"))?;
    }
    Ok(ExitStatus::of(failed == 0))
}

/// A folder that is no world stands for its scripts, as it does in `mark`.
fn scripts_of(host: &dyn Host, path: &Path) -> Outcome<Vec<PathBuf>> {
    let Err(fault) = WorldName(path.into()).locate(host, Path::new("")) else {
        return Ok(vec![path.into()]);
    };
    Submission::of_all(host, &[path.into()])
        .ok()
        .map(|it| it.files)
        .filter(|files| !files.is_empty())
        .ok_or(fault)
}

fn is_pass(report: &TestReport, purpose: Purpose) -> bool {
    report.verdict.is_pass() || purpose == Purpose::Update && report.verdict.outcome.is_ok()
}

/// `told` holds the errors that have been shown in full.
fn tell(report: &TestReport, purpose: Purpose, told: &mut HashSet<String>) -> Outcome<()> {
    let TestReport {
        name,
        title,
        hint,
        verdict,
        ..
    } = report;
    for warning in verdict.warnings.iter() {
        Output::new(false).aside(&format!("warning: {warning}"));
    }
    let seed = verdict
        .seed
        .map(|seed| format!(" with --seed {seed}"))
        .unwrap_or_default();
    let title = title
        .as_ref()
        .map(|title| format!(" ({title})"))
        .unwrap_or_default();
    let line_for = |hint: &Option<String>| {
        hint.as_ref()
            .map(|it| format!("hint: {it}\n"))
            .unwrap_or_default()
    };
    let hint = line_for(hint);
    match &verdict.outcome {
        _ if verdict.is_pass() => Ok(()),
        Ok(_) if purpose == Purpose::Update => say(format!("updated {name}")),
        Ok(_) if report.is_hidden => say(format!("FAIL {name}{title}, which is hidden\n")),
        Ok(mismatches) => mismatches
            .iter()
            .zip(&report.hints)
            .try_for_each(|(it, hint)| {
                let hint = line_for(hint);
                say(format!(
                    "FAIL {name}:{}{seed}{title}\n> {}\n{}{hint}",
                    it.line, it.input, it.diff
                ))
            }),
        Err(fault) if !told.insert(fault.to_string()) => {
            say(format!("FAIL {name}{seed}{title}, with the same error\n"))
        }
        Err(fault) => say(format!("FAIL {name}{seed}{title}\n{fault}\n{hint}")),
    }
}

fn to_json(report: &TestReport, purpose: Purpose) -> Json {
    let verdict = &report.verdict;
    let failures: Vec<_> = verdict
        .outcome
        .iter()
        .flatten()
        .filter(|_| !report.is_hidden)
        .collect();
    json!({
        "file": report.name, "ok": is_pass(report, purpose), "seed": verdict.seed, "failures": failures,
        "error": verdict.outcome.as_ref().err(), "warnings": verdict.warnings,
    })
}
