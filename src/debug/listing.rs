//! `:steps`.

use unicode_width::UnicodeWidthStr;

use super::recorder::MOST_STEPS;
use super::{Run, StepKind, WhoseCode, focus_of};
use crate::draw::shortened;
use crate::report::{Fault, Outcome, counted, on_one_line};
use crate::session::Session;

const TURNS_AT_EACH_END: usize = 3;
/// Of a longer list, only this many rows at each end are shown.
const ROWS_AT_EACH_END: usize = 100;
const MOST_INDENT: usize = 12;
const WIDEST_SOURCE: usize = 72;
/// What a wider row did does not stand in the column.
const WIDEST_COLUMN: usize = 70;

struct Row {
    /// Nothing for a fold.
    step: Option<usize>,
    text: String,
    effects: String,
}

pub fn run(session: &mut Session, argument: &str) -> Outcome<()> {
    let whose = match argument.to_lowercase().as_str() {
        "" => WhoseCode::Own,
        "all" => WhoseCode::All,
        _ => {
            return Err(Fault::new(
                "write it as `:steps`, or as `:steps all` for the library's code too",
            )
            .help("it is about the last command, so type that first"));
        }
    };
    let command = focus_of(session)?.command;
    let run = Run::record(session, &command, whose, None)?;
    if run.steps.is_empty() {
        return session.say(&no_steps(&command.label, whose));
    }
    let mut lines = vec![format!(
        "`{}` took {}:",
        first_line(&command.label),
        length_of(&run)
    )];
    lines.extend(table(&abridged(rows_of(&run))));
    session.say(&lines.join("\n"))?;
    super::note_edits(session, &run)
}

pub fn first_line(label: &str) -> String {
    shortened(
        &label.lines().map(str::trim).collect::<Vec<_>>().join(" "),
        WIDEST_SOURCE,
    )
}

pub fn no_steps(label: &str, whose: WhoseCode) -> String {
    let label = first_line(label);
    match whose {
        WhoseCode::Own => {
            format!("`{label}` ran none of your code. `:steps all` shows the library's.")
        }
        WhoseCode::All => format!("`{label}` ran no line of a script."),
    }
}

fn length_of(run: &Run) -> String {
    match run.is_cut {
        true => format!(
            "more than {} steps, of which these are the first",
            run.steps.len().min(MOST_STEPS)
        ),
        false => counted(run.steps.len(), "step"),
    }
}

fn rows_of(run: &Run) -> Vec<Row> {
    let folds: rustc_hash::FxHashMap<_, _> = run
        .long_middles(TURNS_AT_EACH_END)
        .map(|(steps, turns)| (steps.start, (steps.end, turns)))
        .collect();
    let mut rows = Vec::new();
    let mut number = 0;
    while number < run.steps.len() {
        let indent = "  ".repeat(run.depth_of(number).min(MOST_INDENT));
        match folds.get(&number) {
            Some(&(end, turns)) => {
                let text = format!("{indent}      ... {turns} more turns");
                rows.push(Row {
                    step: None,
                    text,
                    effects: String::new(),
                });
                number = end.max(number + 1);
            }
            None => {
                rows.push(row_for(run, number, &indent));
                number += 1;
            }
        }
    }
    rows
}

fn row_for(run: &Run, number: usize, indent: &str) -> Row {
    let step = &run.steps[number];
    let (text, effects) = match (step.kind, run.event_at(number)) {
        (StepKind::Call, Some(event)) => (format!("{indent}{event}"), step.location.to_string()),
        (_, Some(event)) => (format!("{indent}      {event}"), String::new()),
        (_, None) => {
            let line = step.location.line_text().trim_end().replace('\t', "    ");
            let margin = line.len() - line.trim_start_matches(' ').len();
            // Half of the source's indentation is enough to show its shape.
            let source = " ".repeat((margin / 2).saturating_sub(2)) + step.source_text();
            let source = shortened(&source, WIDEST_SOURCE);
            (
                format!("{indent}{:>3} | {source}", step.location.line),
                step.effects(),
            )
        }
    };
    Row {
        step: Some(number),
        text,
        effects,
    }
}

fn abridged(mut rows: Vec<Row>) -> Vec<Row> {
    if rows.len() > 2 * ROWS_AT_EACH_END + 1 {
        let middle = ROWS_AT_EACH_END..rows.len() - ROWS_AT_EACH_END;
        let text = format!(
            "... {} more rows, which `:debug STEP` goes to",
            middle.len()
        );
        rows.splice(
            middle,
            [Row {
                step: None,
                text,
                effects: String::new(),
            }],
        );
    }
    rows
}

fn table(rows: &[Row]) -> Vec<String> {
    let last_step = rows.iter().filter_map(|it| it.step).max().unwrap_or(0);
    let digits = (last_step + 1).to_string().len();
    let widths = rows
        .iter()
        .filter(|it| !it.effects.is_empty())
        .map(|it| it.text.width());
    let column = widths.filter(|&it| it <= WIDEST_COLUMN).max().unwrap_or(0);
    let line = |row: &Row| {
        let number = row
            .step
            .map(|it| format!("{}.", it + 1))
            .unwrap_or_default();
        let gap = " ".repeat(column.saturating_sub(row.text.width()) + 3);
        let line = format!(
            "{number:>0$} {1}{gap}{2}",
            digits + 1,
            row.text,
            row.effects
        );
        on_one_line(line.trim_end())
    };
    rows.iter().map(line).collect()
}
