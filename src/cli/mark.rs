//! `askworld mark`, and the forms in which a gradebook takes marks.

use std::path::PathBuf;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value as Json, json};

use super::arguments::{MarkTask, Options};
use super::batch::{csv, on_every_core, table, tell_strays};
use super::{ExitStatus, say};
use crate::host::FileError;
use crate::load::{Submission, SubmissionSet};
use crate::mark::{Assignment, Mark, MarkSheet};
use crate::report::{Fault, Outcome, fit_for_xml};
use crate::transcript::gather;

const TIME_FOR_A_TEST: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Gradebook {
    Text,
    Csv,
    Json,
    Gradescope,
    Junit,
}

pub fn run(task: &MarkTask, options: &Options) -> Outcome<ExitStatus> {
    if !options.load.is_empty() {
        return Err(Fault::new("`mark` takes no `--load`")
            .help("import that file in the assignment's world"));
    }
    let setup = || options.timed_setup(TIME_FOR_A_TEST);
    let host = setup().host;
    let format = if options.json {
        Gradebook::Json
    } else {
        task.format
    };
    let pile = match task.together {
        true => SubmissionSet {
            submissions: vec![Submission::of_all(&*host, &task.submissions)?],
            strays: Vec::new(),
        },
        false => SubmissionSet::gather(&*host, &task.submissions)?,
    };
    let has_tests = |path: &PathBuf| gather(&*host, std::slice::from_ref(path)).is_ok();
    if !has_tests(&task.assignment) && matches!(&task.submissions[..], [only] if has_tests(only)) {
        return Err(Fault::new(format!(
            "there is no `.transcript` file in `{}`",
            task.assignment.display()
        ))
        .help("the assignment comes first: `askworld mark ASSIGNMENT SUBMISSIONS`"));
    }
    tell_strays(&pile);
    if pile.submissions.is_empty() {
        return Err(Fault::new("there is no submission to mark")
            .help("a submission is a `.rhai` file, or a folder of them"));
    }
    if format == Gradebook::Gradescope && pile.submissions.len() > 1 {
        return Err(Fault::new(format!(
            "Gradescope takes one submission at a time, and there are {}",
            pile.submissions.len()
        ))
        .help("if these files are one student's, add `--together`"));
    }
    let assignment = Assignment::set(
        &setup(),
        &task.assignment,
        task.model.as_deref(),
        options.seed,
    )?;
    let sheets = on_every_core(&pile.submissions, |submission| {
        assignment.mark(&setup(), submission)
    });
    if let Some(folder) = &task.feedback {
        std::fs::create_dir_all(folder)
            .map_err(|error| FileError::Unwritable(folder.clone(), error))?;
        for sheet in &sheets {
            host.write_text(
                &folder.join(sheet.name.replace(['/', '\\'], "-") + ".txt"),
                &letter(sheet),
            )?;
        }
    }
    say(match format {
        Gradebook::Text => text(&assignment, &sheets, task.feedback.is_none()),
        Gradebook::Csv => csv(&rows(&sheets, assignment.tests().map(|test| test.title()))),
        Gradebook::Json => {
            json!({ "submissions": sheets.iter().map(to_json).collect::<Json>() }).to_string()
        }
        Gradebook::Gradescope => gradescope(&sheets[0]).to_string(),
        Gradebook::Junit => junit(&sheets)?,
    })?;
    Ok(ExitStatus::Success)
}

fn indented(text: &str, indent: &str) -> String {
    text.lines()
        .map(|line| format!("{indent}{line}\n"))
        .collect()
}

/// What a student is told.
fn letter(sheet: &MarkSheet) -> String {
    let mut letter = format!(
        "{}: {} of {}\n",
        sheet.name,
        sheet.score(),
        sheet.max_score()
    );
    for error in &sheet.load_errors {
        letter.extend(["  It does not load.\n", &indented(error, "    ")]);
    }
    for mark in sheet.marks.iter().filter(|mark| !mark.is_pass) {
        let secret = if mark.test.headers().is_hidden {
            " (hidden)"
        } else {
            ""
        };
        letter.push_str(&format!(
            "  {}{secret}: 0 of {}\n",
            mark.test.title(),
            mark.test.points()
        ));
        letter.push_str(&indented(
            if mark.has_run { &mark.feedback } else { "" },
            "    ",
        ));
    }
    letter
}

fn rows(sheets: &[MarkSheet], headings: impl Iterator<Item = String>) -> Vec<Vec<String>> {
    let heading = ["name", "score", "max_score"]
        .map(String::from)
        .into_iter()
        .chain(headings)
        .collect();
    let row = |sheet: &MarkSheet| {
        let scores = [sheet.score(), sheet.max_score()]
            .into_iter()
            .chain(sheet.marks.iter().map(Mark::score));
        [sheet.name.clone()]
            .into_iter()
            .chain(scores.map(|it| it.to_string()))
            .collect()
    };
    [heading]
        .into_iter()
        .chain(sheets.iter().map(row))
        .collect()
}

fn text(assignment: &Assignment, sheets: &[MarkSheet], has_letters: bool) -> String {
    let failing = sheets
        .iter()
        .filter(|sheet| has_letters && sheet.marks.iter().any(|mark| !mark.is_pass));
    let letters: String = failing.map(|sheet| letter(sheet) + "\n").collect();
    let scores = rows(
        sheets,
        (1..=assignment.tests().count()).map(|number| format!("#{number}")),
    );
    let passes = assignment.tests().enumerate().map(|(at, test)| {
        let passed = sheets
            .iter()
            .filter(|sheet| sheet.marks[at].is_pass)
            .count();
        vec![
            format!("#{}", at + 1),
            test.title(),
            format!("{passed} of {} passed", sheets.len()),
        ]
    });
    format!(
        "{letters}{}\n\n{}",
        table(&scores),
        table(&passes.collect::<Vec<_>>())
    )
}

fn number(points: f64) -> Json {
    if points.fract() == 0.0 {
        json!(points as u64)
    } else {
        json!(points)
    }
}

/// For the forms that have only tests: the reason for not loading goes with the first visible test
/// that it cost.
fn messages(sheet: &MarkSheet) -> Vec<String> {
    let mut messages: Vec<_> = sheet
        .marks
        .iter()
        .map(|mark| mark.feedback.clone())
        .collect();
    let first = sheet
        .marks
        .iter()
        .position(|mark| !mark.has_run && !mark.test.headers().is_hidden);
    if let Some(at) = first {
        messages[at] = format!("{}\n{}", messages[at], sheet.load_errors.join("\n"));
    }
    messages
}

fn to_json(sheet: &MarkSheet) -> Json {
    let tests = sheet.marks.iter().zip(messages(sheet)).map(|(mark, message)| {
        let score = number(mark.score());
        let max_score = number(mark.test.points());
        json!({ "title": mark.test.title(), "ok": mark.is_pass, "score": score, "max_score": max_score, "message": message })
    });
    let score = number(sheet.score());
    let max_score = number(sheet.max_score());
    json!({ "name": sheet.name, "score": score, "max_score": max_score, "tests": tests.collect::<Json>() })
}

fn gradescope(sheet: &MarkSheet) -> Json {
    let tests = sheet.marks.iter().map(|mark| {
        // Gradescope's own `hidden` is for tests that carry no points.
        let visibility = if mark.test.headers().is_hidden { "after_published" } else { "visible" };
        json!({
            "name": mark.test.title(), "score": number(mark.score()), "max_score": number(mark.test.points()),
            "status": if mark.is_pass { "passed" } else { "failed" }, "output": mark.feedback, "visibility": visibility,
        })
    });
    json!({
        "score": number(sheet.score()), "output": sheet.load_errors.join("\n"), "output_format": "text",
        "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden",
        "tests": tests.collect::<Json>(),
    })
}

fn junit(sheets: &[MarkSheet]) -> Outcome<String> {
    let mut report = Report::new("askworld");
    for sheet in sheets {
        let mut suite = TestSuite::new(&sheet.name);
        suite.add_properties(
            [("score", sheet.score()), ("max_score", sheet.max_score())]
                .map(|(name, points)| quick_junit::Property::new(name, points.to_string())),
        );
        for (mark, message) in sheet.marks.iter().zip(messages(sheet)) {
            let mut failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
            failure
                .set_message(format!("0 of {}", mark.test.points()))
                .set_description(message);
            let mut case = TestCase::new(
                mark.test.title(),
                if mark.is_pass {
                    TestCaseStatus::success()
                } else {
                    failure
                },
            );
            case.set_classname(&sheet.name);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report
        .to_string()
        .map(|xml| fit_for_xml(xml.trim_end()))
        .map_err(|error| Fault::new(error.to_string()))
}
