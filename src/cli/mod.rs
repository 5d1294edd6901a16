//! Arguments in, one call out.

mod arguments;
mod authoring;
mod batch;
mod contest;
mod explore;
mod handout;
mod join;
mod learn;
mod mark;
mod prompt;
mod serve;
mod starter;
mod test;
mod workbench;

use std::io::Write;
use std::process::ExitCode;

use crate::course::BuiltInLesson;
use crate::eval::{hush_panics_in_commands, with_deep_stack};
use crate::host::Disk;
use crate::report::{Fault, FaultKind, Outcome};
use crate::session::gather_guests;
use crate::shell::report;
use arguments::{Arguments, Task};
use starter::Starter;

/// How a run ended. An error that escapes a task means a wrong call or a world that cannot load.
#[derive(Clone, Copy)]
enum ExitStatus {
    Success,
    Failure,
    /// What a script's `main` answered, or 3 for a search that ends unknown.
    Code(u8),
}

impl ExitStatus {
    fn of(is_success: bool) -> Self {
        if is_success {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    hush_panics_in_commands();
    let arguments = Arguments::read();
    let owes_report = arguments.options.json
        && matches!(
            arguments.task,
            Some(
                Task::Test(_)
                    | Task::Mark(_)
                    | Task::Match(_)
                    | Task::Check { .. }
                    | Task::Explore(_)
            )
        );
    ExitCode::from(match with_deep_stack(|| perform(arguments)) {
        Ok(ExitStatus::Success) => 0,
        Ok(ExitStatus::Failure) => 1,
        Ok(ExitStatus::Code(code)) => code,
        Err(fault) if fault.kind() == FaultKind::OutputClosed => 0,
        Err(fault) => {
            report(&fault);
            if owes_report {
                drop(say(serde_json::json!({ "ok": false, "error": fault })));
            }
            2
        }
    })
}

fn perform(
    Arguments {
        task,
        worlds,
        options,
    }: Arguments,
) -> Outcome<ExitStatus> {
    batch::tell_strays(&gather_guests(&Disk::default(), &options.guest_paths())?);
    match task {
        None => prompt::converse(&worlds, &options),
        Some(Task::Play { world, character }) => {
            prompt::play(world, character.as_deref(), &options)
        }
        Some(Task::Run { world, args }) => prompt::run_main(world, &args, &options),
        Some(Task::Check { files }) => authoring::check(&files, &options),
        Some(Task::Explore(task)) => explore::run(&task, &options),
        Some(Task::Draw(task)) => authoring::draw(&task, &options),
        Some(Task::Publish { world, output }) => authoring::publish(&world, &output, &options),
        Some(Task::Serve(task)) => serve::run(&task, &options),
        Some(Task::Join(task)) => join::run(&task, &options),
        Some(Task::Lsp { world, .. }) => {
            crate::lsp::serve(options.setup(world.as_slice())).map(ExitStatus::of)
        }
        Some(Task::New {
            folder,
            assignment,
            lesson,
        }) => {
            let starter = match lesson {
                Some(lesson) => Starter::Lesson(BuiltInLesson::called(&lesson)?),
                None if assignment => Starter::Assignment,
                None => Starter::World,
            };
            starter::write(&folder, &starter)
        }
        Some(Task::Workbench(task)) => workbench::run(&task, &options),
        Some(Task::Learn(task)) => learn::run(&task, &options),
        Some(Task::Handout(task)) => handout::run(&task, &options),
        Some(Task::Match(task)) => contest::run(&task, &options),
        Some(Task::Mark(task)) => mark::run(&task, &options),
        Some(Task::Test(task)) => test::run(&task, &options),
    }
}

/// Writes a line of a task's results.
fn say(text: impl std::fmt::Display) -> Outcome<()> {
    writeln!(std::io::stdout(), "{text}").map_err(Fault::from_output)
}
