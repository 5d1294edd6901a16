//! Many jobs on every core, and their results as a table.

use std::io::Write;

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::eval::{STACK_BYTES, with_deep_stack};
use crate::load::SubmissionSet;
use crate::report::Fault;
use crate::shell::Output;

/// Each job has a thread of its own, since memory is counted by the thread and one job must not
/// inherit another's.
pub fn on_every_core<Job: Sync, T: Send>(jobs: &[Job], work: impl Fn(&Job) -> T + Sync) -> Vec<T> {
    let bar = ProgressBar::new(jobs.len() as u64);
    let run = |job| {
        let outcome =
            std::thread::scope(
                |scope| match deep_thread().spawn_scoped(scope, || work(job)) {
                    Ok(thread) => thread.join(),
                    Err(_) => Ok(with_deep_stack(|| work(job))),
                },
            );
        bar.inc(1);
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    };
    let results = jobs.par_iter().with_max_len(1).map(run).collect();
    bar.finish_and_clear();
    results
}

/// So that nobody's work is passed over unnoticed.
pub fn tell_strays(pile: &SubmissionSet) {
    for stray in &pile.strays {
        Output::new(false).aside(&format!(
            "note: {stray:?} is not a script in this folder, and was passed over"
        ));
    }
}

/// For a task that shows nothing else of how its world loaded.
pub fn tell_left_out(faults: &[Fault]) {
    for fault in faults {
        crate::shell::report(&fault.clone().note("this guest was left out"));
    }
}

pub fn table(rows: &[Vec<String>]) -> String {
    let mut writer = tabwriter::TabWriter::new(Vec::new());
    for row in rows.iter() {
        drop(writeln!(writer, "{}", row.join("\t")));
    }
    let bytes = writer.into_inner().unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    Vec::from_iter(text.lines().map(str::trim_end)).join("\n")
}

pub fn csv(rows: &[Vec<String>]) -> String {
    csv_with(rows, b',', true)
}

/// A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe. It
/// would also misread `José` unless the file starts with a byte-order mark.
pub fn csv_with(rows: &[Vec<String>], delimiter: u8, may_have_mark: bool) -> String {
    let inert = |cell: &String| match cell.trim_start().starts_with(['=', '+', '-', '@'])
        && cell != "-"
        && cell.replace(',', ".").parse::<f64>().is_err()
    {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(Vec::new());
    for row in rows.iter() {
        drop(writer.write_record(row.iter().map(inert)));
    }
    let bytes = writer.into_inner().unwrap_or_default();
    let mark = if may_have_mark && !bytes.is_ascii() {
        "\u{FEFF}"
    } else {
        ""
    };
    format!(
        "{mark}{}",
        String::from_utf8_lossy(&bytes).trim_end_matches('\n')
    )
}

/// A thread whose own stack is large enough for scripts. Windows only reserves a thread's stack, but
/// commits all of one that is added later. `build.rs` gives the main thread the same.
pub fn deep_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(STACK_BYTES)
}
