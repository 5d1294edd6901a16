//! The loop that every way of typing shares: read a whole command, run it, hand over the reply.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::line::{Balance, LineKind};
use super::{Reply, Runtime};
use crate::script::{Console, Fault};
use crate::text::MAX_TEXT_BYTES;

pub trait Frontend: Console {
    /// Lends the runtime for completion while a command is typed, and takes it back while one runs.
    fn offer_help(&mut self, _runtime: Option<&Runtime>) {}

    fn reply(&mut self, runtime: &Runtime, reply: &Reply) -> io::Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    EndOfInput,
    EndOfPlay,
}

/// Stands between the runtime and the real console, and keeps what was typed for `:replay` and `:record`.
pub(super) struct Recorder {
    console: Rc<RefCell<dyn Console>>,
    pub typed: Vec<String>,
    /// Which of those began a step of the history.
    pub steps: std::collections::HashSet<usize>,
    pub to_retype: std::collections::VecDeque<String>,
}

impl Recorder {
    pub fn new(console: Rc<RefCell<dyn Console>>) -> Self {
        Self { console, typed: Vec::new(), steps: Default::default(), to_retype: Default::default() }
    }
}

impl Console for Recorder {
    fn write_line(&mut self, line: &str) -> io::Result<()> {
        self.console.borrow_mut().write_line(line)
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        let line = self.to_retype.pop_front().or_else(|| self.console.borrow_mut().read_line(prompt))?;
        Some(self.typed.push_mut(line).clone())
    }

    fn tick_error(&mut self, fault: &Fault) {
        self.console.borrow_mut().tick_error(fault);
    }

    fn note(&mut self, note: &str) {
        self.console.borrow_mut().note(note);
    }

    fn is_terminal(&self) -> bool {
        self.console.borrow().is_terminal()
    }

    fn has_colour(&self) -> bool {
        self.console.borrow().has_colour()
    }

    fn progress(&mut self, done: u64, total: u64) {
        self.console.borrow_mut().progress(done, total);
    }
}

impl Runtime {
    /// Answers whether every command succeeded.
    pub fn converse(&mut self, frontend: &RefCell<impl Frontend>, ending: Ending) -> bool {
        let mut all_succeeded = true;
        while !self.has_quit && (ending == Ending::EndOfInput || self.player().is_some()) {
            frontend.borrow_mut().offer_help(Some(self));
            self.setup.interrupt.clear();
            let Some(command) = self.read_command() else {
                if self.setup.interrupt.is_raised() {
                    continue;
                }
                break;
            };
            self.setup.interrupt.clear();
            frontend.borrow_mut().offer_help(None);
            if self.is_at_terminal() {
                self.reload_before(&command);
            }
            let reply = self.execute(&command);
            if reply.as_ref().is_err_and(Fault::is_output_closed) || frontend.borrow_mut().reply(self, &reply).is_err()
            {
                break;
            }
            all_succeeded &= reply.is_ok();
        }
        all_succeeded
    }

    /// Reads lines until they make a whole command, or the input ends.
    fn read_command(&mut self) -> Option<String> {
        let in_play = self.player().is_some();
        let recorder = self.console.borrow();
        let mut console = recorder.console.borrow_mut();
        let mut command = console.read_line(if in_play { "what now? > " } else { "> " })?;
        let mut balance = Balance::new(LineKind::of(&command));
        balance.read(&command);
        while !in_play && balance.is_unfinished() && command.len() <= MAX_TEXT_BYTES {
            let Some(line) = console.read_line("+ ") else {
                return (!self.setup.interrupt.is_raised()).then_some(command);
            };
            balance.read(&line);
            command.push('\n');
            command.push_str(&line);
        }
        Some(command)
    }
}
