//! Many jobs on every core, and their results as a table.

use std::io::Write;

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::eval::with_deep_stack;
use crate::load::SubmissionSet;
use crate::report::Fault;
use crate::shell::Output;

/// Each job has a thread of its own, since memory is counted by the thread and one job must not
/// inherit another's.
pub fn on_every_core<Job: Sync, T: Send>(jobs: &[Job], work: impl Fn(&Job) -> T + Sync) -> Vec<T> {
    let bar = ProgressBar::new(jobs.len() as u64);
    let run = |job| {
        let outcome =
            std::thread::scope(|scope| scope.spawn(|| with_deep_stack(|| work(job))).join());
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
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())
        .trim_end()
        .into()
}

/// A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe.
pub fn csv(rows: &[Vec<String>]) -> String {
    let inert = |cell: &String| match cell.trim_start().starts_with(['=', '+', '-', '@'])
        && cell.parse::<i64>().is_err()
    {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows.iter() {
        drop(writer.write_record(row.iter().map(inert)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())
        .trim_end()
        .into()
}
