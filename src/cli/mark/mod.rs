//! `askworld mark`.

mod formats;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use formats::Gradebook;

use super::arguments::{MarkTask, Options};
use super::batch::{csv_with, on_every_core, tell_strays};
use super::{ExitStatus, prompt, say};
use crate::course::{AssignmentText, TEXT_FILE};
use crate::host::{FileError, Host};
use crate::load::{Submission, SubmissionSet};
use crate::mark::{Assignment, MarkSheet, Roster, RosterReport};
use crate::report::{Fault, Outcome, counted};
use crate::session::Setup;
use crate::transcript::gather;
use formats::{Audience, letter};

const TIME_FOR_A_TEST: Duration = Duration::from_secs(10);

/// A date and a time as their numbers, from the year down, which compare as the moments do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct DueTime(Vec<u32>);

impl std::str::FromStr for DueTime {
    type Err = String;

    /// What is left out is as late as it can be, so a date alone means the end of that day.
    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|it| it.parse().ok());
        let mut numbers = Vec::from_iter(numbers.take(6));
        let is_plain = !text.to_lowercase().contains(['a', 'p']);
        let is_time = matches!(numbers.get(3..), Some([] | [0..=23] | [0..=23, 0..=59, ..]));
        if !matches!(numbers[..], [1970..=9999, 1..=12, 1..=31, ..]) || !is_time || !is_plain {
            return Err("give a date and a 24-hour time, such as \"2026-03-01 23:59\"".into());
        }
        numbers.resize(6, u32::MAX);
        Ok(Self(numbers))
    }
}

fn collect(task: &MarkTask, host: &dyn Host) -> Outcome<Vec<Submission>> {
    let mut pile = match task.together {
        true => SubmissionSet {
            submissions: vec![Submission::of_all(host, &task.submissions)?],
            strays: Vec::new(),
        },
        false => SubmissionSet::gather(host, &task.submissions)?,
    };
    let has_tests = |path: &PathBuf| gather(host, std::slice::from_ref(path)).is_ok();
    if !has_tests(&task.assignment) && matches!(&task.submissions[..], [only] if has_tests(only)) {
        let text = format!(
            "there is no `.transcript` file in `{}`",
            task.assignment.display()
        );
        return Err(Fault::new(text)
            .help("the assignment comes first: `askworld mark ASSIGNMENT SUBMISSIONS`"));
    }
    if !pile.submissions.is_empty() {
        pile.count_strays_in(host);
    }
    tell_strays(&pile);
    if pile.submissions.is_empty() {
        return Err(Fault::new("there is no submission to mark")
            .help("a submission is a `.rhai` file, or a folder or a zip of them"));
    }
    Ok(pile.submissions)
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
    let submissions = collect(task, &*host)?;
    if format == Gradebook::Gradescope && submissions.len() > 1 {
        let count = submissions.len();
        return Err(Fault::new(format!(
            "Gradescope takes one submission at a time, and there are {count}"
        ))
        .help("if these files are one student's, add `--together`"));
    }
    let roster = task
        .roster
        .as_ref()
        .map(|it| Roster::read(&*host, it))
        .transpose()?;
    if let Some((roster, output)) = task.roster.as_ref().zip(task.output.as_ref())
        && host.resolve(roster) == host.resolve(output)
    {
        return Err(
            Fault::new("that would write over the roster").help("give --output another name")
        );
    }
    let column = task
        .column
        .clone()
        .unwrap_or_else(|| title_of(&*host, &task.assignment));
    if let Some(roster) = &roster {
        // A doubt about the column should not wait until everyone is marked.
        roster.fill(&column, &[])?;
    }
    let assignment = Assignment::set(
        &setup(),
        &task.assignment,
        task.model.as_deref(),
        options.seed,
    )?;
    if let [name, test] = &task.open[..] {
        return open(&assignment, &setup(), &submissions, (name, test), options);
    }
    let mut sheets = on_every_core(&submissions, |submission| {
        assignment.mark(&setup(), submission)
    });
    if let Some(roster) = &roster {
        roster.complete_receipts(&mut sheets);
    }
    for receipt in sheets.iter_mut().map(|it| &mut it.receipt) {
        let time = receipt
            .time
            .as_ref()
            .and_then(|it| it.parse::<DueTime>().ok());
        receipt.is_late |= task.due.is_some() && time > task.due;
    }
    if let Some(folder) = &task.feedback {
        write_letters(&*host, folder, &sheets)?;
    }
    let audience = if task.show_hidden {
        Audience::Teacher
    } else {
        Audience::Student
    };
    let has_letters = task.feedback.is_none() || task.show_hidden;
    say(format.of(&assignment, &sheets, audience, has_letters)?)?;
    if let Some((roster, path)) = roster.zip(task.roster.as_ref()) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let output = task
            .output
            .clone()
            .unwrap_or_else(|| path.with_file_name(format!("{stem}-marked.csv")));

        let report = roster.fill(&column, &sheets)?;
        let text = csv_with(
            &report.table,
            roster.delimiter(),
            roster.takes_byte_order_mark(),
        );
        host.write_text(&output, &format!("{text}\n"))?;
        tell_of_roster(&report, &output);
    }
    Ok(ExitStatus::Success)
}

/// The heading of its text, or else the name of its folder.
fn title_of(host: &dyn Host, assignment: &Path) -> String {
    let text = host.read_text(&assignment.join(TEXT_FILE)).ok();
    let title = text
        .map(|it| AssignmentText::parse(&it).title)
        .filter(|it| !it.is_empty());
    title.unwrap_or_else(|| {
        host.resolve(assignment)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    })
}

fn write_letters(host: &dyn Host, folder: &Path, sheets: &[MarkSheet]) -> Outcome<()> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::Unwritable(folder.into(), error))?;
    // Some disks do not tell capitals from small letters.
    let mut taken = HashSet::new();
    for sheet in sheets {
        let mut name = sheet.name.replace(|c| "/\\:*?\"<>|".contains(c), "-");
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        host.write_text(
            &folder.join(name + ".txt"),
            &letter(sheet, Audience::Student),
        )?;
    }
    Ok(())
}

/// On standard error, since the marks may be going to a file.
fn tell_of_roster(report: &RosterReport, output: &Path) {
    let marks = counted(report.matched, "mark");
    eprintln!(
        "\nWrote {}, with {marks} in the column `{}`.",
        output.display(),
        report.column
    );
    if report.is_new_column {
        eprintln!("The roster had no such column, so it is a new one. --column names another.");
    }
    if let Some(most) = report.scaled_to {
        eprintln!("The marks are scaled to that column's {most} points.");
    }
    for (heading, names) in [
        ("Marks that importing it would change", &report.replaced),
        ("Missing, and left as they were", &report.missing),
        ("Unmatched, and not in that file", &report.unmatched),
    ] {
        if !names.is_empty() {
            eprintln!("{heading} ({}): {}", names.len(), names.join("; "));
        }
    }
}

/// Opens the prompt on one submission's run of one test.
fn open(
    assignment: &Assignment,
    setup: &Setup,
    submissions: &[Submission],
    (name, test): (&str, &str),
    options: &Options,
) -> Outcome<ExitStatus> {
    let names = || submissions.iter().map(|it| &it.name);
    let submission = submissions
        .iter()
        .find(|it| it.name.to_lowercase() == name.to_lowercase());
    let submission = submission.ok_or_else(|| {
        Fault::new(format!("there is no submission called `{name}`")).suggest(name, names())
    })?;
    let count = assignment.tests().count();
    let by_number = test
        .trim_start_matches('#')
        .parse::<usize>()
        .ok()
        .filter(|it| (1..=count).contains(it));
    let by_title = || {
        assignment
            .tests()
            .position(|it| it.title().eq_ignore_ascii_case(test))
    };
    let at = by_number
        .map(|it| it - 1)
        .or_else(by_title)
        .ok_or_else(|| {
            Fault::new(format!("there is no test `{test}`"))
                .help(format!("give its title, or a number from 1 to {count}"))
        })?;
    let (session, wrong) = assignment.open(setup, submission, at)?;
    let news = if wrong.is_empty() {
        "It passes this test.".into()
    } else {
        wrong
    };
    eprintln!(
        "{news}\n\nThis is the world just after that. `:steps` and `:debug` go through the last command, and `:undo` goes back."
    );
    prompt::take_over(session, options)
}
