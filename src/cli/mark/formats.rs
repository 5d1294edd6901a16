//! The forms in which a student or a gradebook takes marks.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value as Json, json};

use crate::cli::batch::{csv, table};
use crate::mark::{Assignment, Mark, MarkSheet};
use crate::report::{Fault, Outcome, fit_for_xml};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Gradebook {
    Text,
    Csv,
    Json,
    Gradescope,
    Junit,
}

/// Only the teacher is told why a hidden test failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Student,
    Teacher,
}

impl Gradebook {
    /// With `has_letters`, the text has each student's feedback above its table.
    pub fn of(
        self,
        assignment: &Assignment,
        sheets: &[MarkSheet],
        audience: Audience,
        has_letters: bool,
    ) -> Outcome<String> {
        Ok(match self {
            Self::Text => {
                let is_told = |it: &&MarkSheet| it.marks.iter().any(|mark| !mark.is_pass) || !remarks(it).is_empty();
                let told = sheets.iter().filter(|it| has_letters && is_told(it));
                let letters = String::from_iter(told.map(|it| letter(it, audience) + "\n"));
                letters + tables(assignment, sheets).as_str()
            }
            Self::Csv => csv(&rows(sheets, assignment.tests().map(|test| test.title()))),
            Self::Json => json!({ "submissions": Json::from_iter(sheets.iter().map(|it| to_json(it, audience))) }).to_string(),
            // A student reads it, whoever asked.
            Self::Gradescope => gradescope(&sheets[0]).to_string(),
            Self::Junit => junit(sheets, audience)?,
        })
    }
}

fn indented(text: &str, indent: &str) -> String {
    text.lines()
        .map(|line| format!("{indent}{line}\n"))
        .collect()
}

fn feedback<'a>(mark: &'a Mark, audience: Audience) -> &'a str {
    match audience == Audience::Teacher && mark.test.headers().is_hidden {
        true => &mark.secret,
        false => &mark.feedback,
    }
}

/// What is said of a whole submission, before its tests.
fn remarks(sheet: &MarkSheet) -> String {
    let failures = sheet
        .load_errors
        .iter()
        .map(|it| format!("It does not load.\n{}", indented(it, "  ")));
    let problems = sheet
        .receipt
        .problems
        .iter()
        .map(|it| format!("Of what was handed in: {it}.\n"));
    let left_out = sheet.left_out.iter().map(|it| {
        let (place, reason) = it.split_once('\n').unwrap_or((it, ""));
        format!("It was marked without {place}\n{}", indented(reason, "  "))
    });
    failures.chain(problems).chain(left_out).collect()
}

fn warnings(sheet: &MarkSheet) -> String {
    match sheet.warnings.is_empty() {
        true => String::new(),
        false => format!(
            "These may be why:\n{}",
            indented(&sheet.warnings.join("\n"), "  ")
        ),
    }
}

pub fn letter(sheet: &MarkSheet, audience: Audience) -> String {
    let late = if sheet.receipt.is_late { " (late)" } else { "" };
    let mut letter = format!(
        "{}: {} of {}{late}\n",
        sheet.name,
        sheet.score(),
        sheet.max_score()
    );
    letter.push_str(&indented(&remarks(sheet), "  "));
    for mark in sheet.marks.iter().filter(|mark| !mark.is_pass) {
        let secret = if mark.test.headers().is_hidden {
            " (hidden)"
        } else {
            ""
        };
        letter.push_str(&format!(
            "  {}{secret}: {} of {}\n",
            mark.test.title(),
            mark.score,
            mark.test.points()
        ));
        if mark.has_run {
            letter.push_str(&indented(feedback(mark, audience), "    "));
        }
    }
    letter + indented(&warnings(sheet), "  ").as_str()
}

/// Why a row is not what its student might expect, in a few words.
fn note(sheet: &MarkSheet) -> String {
    let mut notes = sheet.receipt.problems.clone();
    if notes.is_empty() && !sheet.load_errors.is_empty() {
        notes.push("it does not load".into());
    }
    if !sheet.left_out.is_empty() {
        notes.push("part of it was left out".into());
    }
    notes.join("; ")
}

/// The last columns are there only if some row has something in them.
fn rows(sheets: &[MarkSheet], titles: impl Iterator<Item = String>) -> Vec<Vec<String>> {
    let heading = ["name", "score", "max_score"]
        .map(String::from)
        .into_iter()
        .chain(titles);
    let row = |sheet: &MarkSheet| {
        let scores = [sheet.score(), sheet.max_score()]
            .into_iter()
            .chain(sheet.marks.iter().map(|it| it.score));
        [sheet.name.clone()]
            .into_iter()
            .chain(scores.map(|it| it.to_string()))
            .collect()
    };
    let mut rows: Vec<Vec<_>> = [heading.collect()]
        .into_iter()
        .chain(sheets.iter().map(row))
        .collect();
    let mut add_column = |heading: &str, cell: fn(&MarkSheet) -> String| {
        let cells = Vec::from_iter(sheets.iter().map(cell));
        if cells.iter().any(|it| !it.is_empty()) {
            for (row, cell) in rows
                .iter_mut()
                .zip([heading.into()].into_iter().chain(cells))
            {
                row.push(cell);
            }
        }
    };
    add_column("submitted", |it| {
        it.receipt.time.clone().unwrap_or_default()
    });
    add_column("late", |it| {
        if it.receipt.is_late { "late" } else { "" }.into()
    });
    add_column("note", note);
    rows
}

fn tables(assignment: &Assignment, sheets: &[MarkSheet]) -> String {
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
        "{}\n\n{}",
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
fn messages(sheet: &MarkSheet, audience: Audience) -> Vec<String> {
    let mut messages = Vec::from_iter(
        sheet
            .marks
            .iter()
            .map(|mark| feedback(mark, audience).to_owned()),
    );
    let first = sheet
        .marks
        .iter()
        .position(|mark| !mark.is_pass && !mark.test.headers().is_hidden);
    let reasons = [&sheet.load_errors[..], &sheet.receipt.problems].concat();
    let left_out = sheet
        .left_out
        .iter()
        .map(|it| format!("It was marked without {it}"));
    if let Some(at) = first {
        for reason in reasons.into_iter().chain(left_out) {
            messages[at].extend(["\n", &reason]);
        }
    }
    messages
}

fn to_json(sheet: &MarkSheet, audience: Audience) -> Json {
    let test = |(mark, message): (&Mark, String)| {
        json!({
            "title": mark.test.title(), "ok": mark.is_pass, "score": number(mark.score),
            "max_score": number(mark.test.points()), "message": message,
        })
    };
    let tests = Json::from_iter(sheet.marks.iter().zip(messages(sheet, audience)).map(test));
    json!({
        "name": sheet.name, "score": number(sheet.score()), "max_score": number(sheet.max_score()), "tests": tests,
        "id": sheet.receipt.id, "submitted": sheet.receipt.time, "late": sheet.receipt.is_late,
        "problems": sheet.receipt.problems, "left_out": sheet.left_out, "warnings": sheet.warnings,
    })
}

fn gradescope(sheet: &MarkSheet) -> Json {
    // Gradescope shows a student no total while any test is not visible. A hidden one has no output.
    let test = |mark: &Mark| {
        json!({
            "name": mark.test.title(), "score": number(mark.score), "max_score": number(mark.test.points()),
            "status": if mark.is_pass { "passed" } else { "failed" }, "output": mark.feedback, "visibility": "visible",
        })
    };
    let output = remarks(sheet) + warnings(sheet).as_str();
    json!({
        "score": number(sheet.score()), "output": output.trim_end(), "output_format": "text",
        "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden",
        "tests": Json::from_iter(sheet.marks.iter().map(test)),
    })
}

fn junit(sheets: &[MarkSheet], audience: Audience) -> Outcome<String> {
    let mut report = Report::new("askworld");
    for sheet in sheets {
        let mut suite = TestSuite::new(&sheet.name);
        suite.add_properties(
            [("score", sheet.score()), ("max_score", sheet.max_score())]
                .map(|(name, points)| quick_junit::Property::new(name, points.to_string())),
        );
        for (mark, message) in sheet.marks.iter().zip(messages(sheet, audience)) {
            let mut failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
            failure
                .set_message(format!("{} of {}", mark.score, mark.test.points()))
                .set_description(message);
            let status = if mark.is_pass {
                TestCaseStatus::success()
            } else {
                failure
            };
            let mut case = TestCase::new(mark.test.title(), status);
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
