//! `:help`.

use super::{Command, columns};
use crate::runtime::Runtime;
use crate::script::Outcome;

pub const COMMANDS: &[Command] = &[Command {
    usage: ":help [TOPIC]",
    help: "Explains a class, a CLASS.MESSAGE, a function or a command.",
    run: help,
}];

const KINDS_OF_LINE: &str = r#"Type any of three kinds of line:
  words  ask alyssa look            (define jt (make-person 'jt))
  Rhai   the("green").exits()       fn thing.weigh() { 3 }
  colon  one of the commands below
"#;

fn help(runtime: &mut Runtime, _topic: &str) -> Outcome<()> {
    let commands = columns(runtime.commands().map(|command| (command.usage.into(), command.help.into())));
    runtime.say(&format!("{KINDS_OF_LINE}\n{commands}"))
}
