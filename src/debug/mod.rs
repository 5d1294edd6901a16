//! Shows what a command did, line by line, by running it again under watch.
//!
//! Nothing is recorded in an ordinary run, and nothing here changes a session's world or history.

mod debugger;
mod listing;
mod moments;
mod recorder;
mod run;
mod why;

pub use moments::{evaluate_at, objects_at};
pub use run::{Binding, Run, StepKind, WhoseCode};
pub use why::explain;

use crate::report::{Fault, Outcome};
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

pub fn focus_of(session: &Session) -> Outcome<Focus> {
    session.focus().ok_or_else(|| {
        Fault::new("there is no command to step through yet").help("send a message first")
    })
}
