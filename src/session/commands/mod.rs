//! Colon lines. Each table of commands is also their help.

mod changing;
mod diff;
mod guests;
mod help;
mod seeing;

use std::path::PathBuf;

pub use changing::faces_in;
pub use guests::GuestSummary;

use super::Session;
use crate::eval::{Notation, to_dynamic};
use crate::report::{Fault, Outcome};
use crate::syntax::plain_punctuation;
use crate::world::{ObjectId, Symbol, Value, same_name};

const MAX_VALUE_BYTES: usize = 300;

/// A replay passes over these. `:undo` and `:redo` are kept step by step, where the step will be
/// there again.
const NOT_RETYPED: [&str; 14] = [
    ":steps", ":debug", ":why", ":record", ":replay", ":reload", ":help", ":quit", ":undo",
    ":redo", ":lesson", ":next", ":guess", ":hint",
];

#[derive(Clone, Copy)]
pub struct Command {
    /// `:tick [N]`. An argument in brackets is optional.
    pub usage: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Session, &str) -> Outcome<()>,
}

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn accepts(&self, argument: &str) -> bool {
        match self.usage.split_once(' ') {
            None => argument.is_empty(),
            Some((_, wanted)) => wanted.starts_with('[') || !argument.is_empty(),
        }
    }
}

impl Session {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        [
            changing::COMMANDS,
            seeing::COMMANDS,
            guests::COMMANDS,
            self.setup.extra_commands,
            help::COMMANDS,
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn run_colon_line(&mut self, line: &str) -> Outcome<()> {
        let line = plain_punctuation(line);
        let (name, argument) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let Some(command) = self
            .commands()
            .find(|command| command.name().eq_ignore_ascii_case(name))
        else {
            return Err(Fault::new(format!("there is no command `{name}`"))
                .suggest(name, self.commands().map(Command::name))
                .note("`:help` lists them"));
        };
        if !NOT_RETYPED.contains(&command.name()) {
            self.keep_typed(format!("{} {}", command.name(), argument.trim()).trim_end());
        }
        if !command.accepts(argument) {
            return Err(Fault::new(format!("write it as `{}`", command.usage)).note(command.help));
        }
        (command.run)(self, argument.trim())
    }

    pub fn say(&self, text: &str) -> Outcome<()> {
        self.machine.events().print(text)
    }

    /// The object that a variable, a name or a part of a name means.
    pub fn object(&self, word: &str) -> Outcome<ObjectId> {
        let word = word.trim_matches(['"', '\'']);
        let world = self.machine.world();
        let is_meant = |&it: &ObjectId| {
            world.is_alive(it) && world.is_inner(it) && same_name(&world.name(it), word)
        };
        super::words::object_called(word, &self.machine.outside(), &self.variables)
            .or_else(|fault| world.ever_made().find(is_meant).ok_or(fault))
    }

    /// The contracts that bind a class, or only those about one message, as rows.
    fn contracts(&self, class: Symbol, message: Option<Symbol>) -> String {
        let all = self
            .machine
            .program()
            .contracts_of(&self.machine.world(), class)
            .into_iter()
            .filter(|contract| message.is_none() || contract.message() == message);
        columns(all.map(|contract| (contract.heading(), contract.promise.to_string())))
    }

    fn show_briefly(&self, value: &Value) -> String {
        self.machine
            .store()
            .show_up_to(&to_dynamic(value), Notation::Rhai, MAX_VALUE_BYTES)
    }

    /// A path as typed: perhaps in quotes, perhaps under `~`.
    pub fn path_from(&self, argument: &str) -> PathBuf {
        let path = argument.trim_matches(['"', '\'']);
        let at_home = path
            .strip_prefix("~/")
            .and_then(|rest| Some(self.host().home()?.join(rest)));
        at_home.unwrap_or_else(|| self.setup.folder.join(path))
    }
}

fn number(argument: &str, what: &str) -> Outcome<u64> {
    argument.parse().map_err(|_| {
        Fault::new(format!(
            "{what} must be a whole number, 0 or more, not `{argument}`"
        ))
    })
}

/// Rows of two cells, with the second cells lined up.
fn columns(rows: impl IntoIterator<Item = (String, String)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows
        .iter()
        .map(|(left, _)| left.chars().count())
        .filter(|&width| width <= 44)
        .max()
        .unwrap_or(0);
    rows.iter()
        .map(|(left, right)| format!("  {left:width$}  {right}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}
