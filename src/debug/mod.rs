//! Shows what a command did, line by line, by running it again under watch.
//!
//! Nothing is recorded in an ordinary run, and nothing here changes a session's world or history.

mod bindings;
mod debugger;
mod listing;
mod moments;
mod recorder;
mod run;
mod why;

pub use moments::{evaluate_at, objects_at};
pub use run::{Binding, Run, StepKind, WhoseCode};
pub use why::explain;

use crate::report::{Fault, Origin, Outcome, Source};
use crate::session::{Command, Focus, Session};

pub const STEPS_COMMAND: Command = Command {
    usage: ":steps [all]",
    help: "Lists each line of your code that the last command ran, and what it changed.",
    run: listing::run,
};

pub const DEBUG_COMMAND: Command = Command {
    usage: ":debug [all] [STEP]",
    help: "Walks through the last command, forwards and back.",
    run: debugger::run,
};

pub const WHY_COMMAND: Command = Command {
    usage: ":why OBJECT [SLOT]",
    help: "Tells which command and line last wrote a slot, or moved the object.",
    run: why::run,
};

/// A command is run again with the code that it had, which an author who has just mended it must know.
fn note_edits(session: &Session, run: &Run) -> Outcome<()> {
    let program = session.store().program();
    let was_edited = |source: &&Source| {
        let mut units = program.users_units().map(|it| it.source());
        units.any(|now| now.origin == source.origin && now.text != source.text)
    };
    let mut sources: Vec<&Source> = run.steps.iter().map(|it| &*it.location.source).collect();
    sources.retain(|it| it.origin != Origin::Prompt);
    sources.dedup_by(|a, b| std::ptr::eq(*a, *b));
    match sources.into_iter().find(was_edited) {
        Some(source) => session.say(&format!(
            "This ran before your edit to {}. Type the command again to step through the new code.",
            source.name
        )),
        None => Ok(()),
    }
}

pub fn focus_of(session: &Session) -> Outcome<Focus> {
    session.focus().ok_or_else(|| {
        Fault::new("there is no command to step through yet").help("send a message first")
    })
}
