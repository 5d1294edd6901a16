//! The tasks that talk with the user: the prompt, play, and a world's `main`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::ExitStatus;
use super::arguments::Options;
use crate::eval::{Console, Operand};
use crate::report::{Fault, Outcome};
use crate::session::{Ending, Frontend, Request, Session, Setup};
use crate::shell::{Shell, catch_endings, catch_interrupts, leave_save};

struct Conversation {
    session: Session,
    shell: Rc<RefCell<Shell>>,
}

impl Conversation {
    fn open(worlds: &[PathBuf], options: &Options) -> Outcome<Self> {
        let talk = Self::load(options.setup(worlds), options)?;
        talk.shell
            .borrow_mut()
            .flush()
            .map_err(Fault::from_output)?;
        Ok(talk)
    }

    /// What the files print is held back, in case their `main` reserves standard output.
    fn load(setup: Setup, options: &Options) -> Outcome<Self> {
        let shell = Rc::new(RefCell::new(Shell::new(
            options.format(),
            setup.interrupt.clone(),
        )));
        shell.borrow_mut().hold_lines(true);
        let session = Session::start(setup, shell.clone());
        shell.borrow_mut().hold_lines(false);
        shell.borrow_mut().set_aside_gathered();
        if !session.as_ref().is_ok_and(Session::has_main) {
            shell.borrow_mut().flush().map_err(Fault::from_output)?;
        }
        shell.borrow_mut().mention_recovery();
        Ok(Self {
            session: session?,
            shell,
        })
    }

    /// `status` tells what the last answer means.
    fn converse(
        mut self,
        ending: Ending,
        status: fn(&Operand) -> ExitStatus,
    ) -> Outcome<ExitStatus> {
        let is_terminal = self.shell.borrow().is_terminal();
        // On Unix it must come first, and on Windows last, since there the latest handler is asked first.
        if is_terminal && cfg!(unix) {
            catch_endings(self.session.interrupt());
        }
        catch_interrupts(self.session.interrupt());
        if is_terminal && cfg!(windows) {
            catch_endings(self.session.interrupt());
        }
        let summary = self.session.converse(&self.shell, ending);
        let is_gone = self.shell.borrow().is_gone();
        if is_gone || (is_terminal && summary.is_err()) {
            leave_save(&self.session);
        }
        // The process is about to end, and freeing a large world object by object takes seconds.
        std::mem::forget(self.session);
        summary.map(|it| {
            if !is_gone && (it.all_succeeded || is_terminal) {
                status(&it.value)
            } else {
                ExitStatus::Failure
            }
        })
    }
}

pub fn converse(worlds: &[PathBuf], options: &Options) -> Outcome<ExitStatus> {
    let talk = Conversation::open(worlds, options)?;
    talk.shell.borrow_mut().greet(&talk.session);
    talk.converse(Ending::EndOfInput, |_| ExitStatus::Success)
}

/// The prompt, in a world of another task's making, after it has typed the `first_line`.
pub fn converse_after(setup: Setup, first_line: &str, options: &Options) -> Outcome<ExitStatus> {
    let mut talk = Conversation::load(setup, options)?;
    // The world's picture is drawn after the first command, and would push that one's text off the screen.
    for text in ["();", first_line] {
        talk.session.handle(Request::Line { text: text.into() })?;
    }
    talk.converse(Ending::EndOfInput, |_| ExitStatus::Success)
}

/// The prompt, in a session that has been running without one.
pub fn take_over(mut session: Session, options: &Options) -> Outcome<ExitStatus> {
    let shell = Shell::new(options.format(), session.interrupt().clone());
    let shell = Rc::new(RefCell::new(shell));
    session.redirect(shell.clone());
    Conversation { session, shell }.converse(Ending::EndOfInput, |_| ExitStatus::Success)
}

pub fn play(world: PathBuf, character: Option<&str>, options: &Options) -> Outcome<ExitStatus> {
    let mut talk = Conversation::open(&[world], options)?;
    talk.session.perform(Request::Play {
        character: character.map(String::from),
    })?;
    talk.shell.borrow_mut().set_aside_gathered();
    talk.shell
        .borrow_mut()
        .flush()
        .map_err(Fault::from_output)?;
    talk.converse(Ending::EndOfPlay, |_| ExitStatus::Success)
}

fn exit_status(answer: &Operand) -> ExitStatus {
    answer.as_int().map_or(ExitStatus::Success, |code| {
        ExitStatus::Code(u8::try_from(code).unwrap_or(1))
    })
}

pub fn run_main(world: PathBuf, args: &[String], options: &Options) -> Outcome<ExitStatus> {
    let mut talk = Conversation::load(options.setup(std::slice::from_ref(&world)), options)?;
    if !talk.session.has_main() {
        return Err(Fault::new(format!(
            "`{}` has no `fn main(args)` to run",
            world.display()
        ))
        .help(format!(
            "open it at the prompt with `askworld {}`",
            world.display()
        )));
    }
    match talk.session.handle(Request::Main { args: args.into() }) {
        Err(fault) if fault.is_about_output() => Err(fault),
        Err(fault) if fault.is_wrong_call() => Ok(ExitStatus::Code(2)),
        _ if talk.session.player().is_some() => {
            talk.converse(Ending::EndOfPlay, |_| ExitStatus::Success)
        }
        // The method that takes the last answer stands in for `main`.
        Ok(_) if talk.session.has_question() => talk.converse(Ending::EndOfPlay, exit_status),
        outcome => Ok(outcome.as_ref().map_or(ExitStatus::Failure, exit_status)),
    }
}
