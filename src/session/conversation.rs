//! The loop that every way of typing shares: read a whole command, and make a request of it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::{Request, Session};
use crate::eval::{Console, Operand, WantedPictures};
use crate::host::MAX_TEXT_BYTES;
use crate::report::{Event, Guest, Outcome};
use crate::syntax::{Balance, LineKind};

/// A script that goes on asking after so many ends of input in a row will never stop.
const MOST_UNANSWERED: usize = 100;

/// The prompt for the rest of an unfinished command.
pub const CONTINUATION: &str = "+ ";

pub trait Frontend: Console {
    /// Lends the session for completion while a command is typed, and takes it back while one runs.
    fn offer_help(&mut self, _session: Option<&Session>) {}

    /// Whether the user has gone, so that nothing more is to be read or answered.
    fn is_gone(&self) -> bool {
        false
    }
}

/// Takes the prompt's lines for a while, as the debugger does. A colon command that it does not
/// allow ends it.
pub trait PromptMode {
    fn prompt(&self) -> &'static str;

    fn allows(&self, colon_command: &str) -> bool;

    /// Answers whether to stay in this mode.
    fn take_line(&mut self, session: &mut Session, line: &str) -> Outcome<bool>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    EndOfInput,
    /// When nobody is played and nothing is asked.
    EndOfPlay,
}

/// How a conversation went.
pub struct Summary {
    pub all_succeeded: bool,
    /// Of the last request.
    pub value: Operand,
}

/// Stands between the session and the real console, and keeps what was typed for `:replay` and
/// `:record`.
pub(super) struct Recorder {
    pub console: Rc<RefCell<dyn Console>>,
    pub typed: Vec<String>,
    /// Which of those began a step of the history.
    pub steps: std::collections::HashSet<usize>,
    pub to_retype: std::collections::VecDeque<String>,
    /// By the running command.
    pub lines_read: Vec<String>,
}

impl Recorder {
    pub fn new(console: Rc<RefCell<dyn Console>>) -> Self {
        Self {
            console,
            typed: Vec::new(),
            steps: Default::default(),
            to_retype: Default::default(),
            lines_read: Vec::new(),
        }
    }
}

impl Console for Recorder {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.console.borrow_mut().hear(event)
    }

    fn hear_from(&mut self, guest: Guest, event: Event) -> io::Result<()> {
        self.console.borrow_mut().hear_from(guest, event)
    }

    fn is_served(&self) -> bool {
        self.console.borrow().is_served()
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        let line = self
            .to_retype
            .pop_front()
            .or_else(|| self.console.borrow_mut().read_line(prompt))?;
        self.lines_read.push(line.clone());
        Some(self.typed.push_mut(line).clone())
    }

    fn is_published(&self) -> bool {
        self.console.borrow().is_published()
    }

    fn is_terminal(&self) -> bool {
        self.console.borrow().is_terminal()
    }

    fn has_colour(&self) -> bool {
        self.console.borrow().has_colour()
    }

    fn wants_more_trace(&self) -> bool {
        self.console.borrow().wants_more_trace()
    }

    fn wanted_pictures(&self) -> WantedPictures {
        self.console.borrow().wanted_pictures()
    }

    fn wants_frame(&self) -> bool {
        self.console.borrow().wants_frame()
    }

    fn wants_json(&self) -> bool {
        self.console.borrow().wants_json()
    }
}

impl Session {
    pub fn enter_mode(&mut self, mode: Box<dyn PromptMode>) {
        self.mode = Some(mode);
    }

    /// Nothing if no mode wants the line.
    pub(super) fn offer_to_mode(&mut self, line: &str) -> Option<Outcome<()>> {
        let mut mode = self.mode.take()?;
        if LineKind::of(line) == LineKind::Colon {
            let name = line.split_whitespace().next().unwrap_or_default();
            self.mode = mode.allows(&name.to_lowercase()).then_some(mode);
            return None;
        }
        let stays = mode.take_line(self, line.trim());
        self.is_request_kept = false;
        self.mode = (!matches!(stays, Ok(false))).then_some(mode);
        Some(stays.map(drop))
    }

    /// It fails only if the output does.
    pub fn converse(
        &mut self,
        frontend: &RefCell<impl Frontend>,
        ending: Ending,
    ) -> Outcome<Summary> {
        let mut summary = Summary {
            all_succeeded: true,
            value: Operand::NOTHING,
        };
        let mut unanswered = 0;
        if self.is_at_terminal() {
            self.tell_picture()?;
        }
        while !self.has_quit
            && (ending == Ending::EndOfInput || self.player().is_some() || self.has_question())
        {
            self.setup.interrupt.clear();
            frontend
                .borrow_mut()
                .offer_help(Some(&*self).filter(|_| !self.has_question()));
            let command = self.read_command(frontend);
            let request = match command {
                _ if frontend.borrow().is_gone() => break,
                Some(text) => Request::Line { text },
                None if self.has_question() && unanswered < MOST_UNANSWERED => Request::NoAnswer,
                None if self.setup.interrupt.is_raised() => continue,
                None => break,
            };
            self.setup.interrupt.clear();
            frontend.borrow_mut().offer_help(None);
            unanswered = match &request {
                Request::Line { text } if self.is_at_terminal() => {
                    self.reload_before(text);
                    0
                }
                Request::Line { .. } => 0,
                _ => unanswered + 1,
            };
            match self.handle(request) {
                Ok(value) => summary.value = value,
                Err(fault) if fault.is_about_output() => return Err(fault),
                Err(_) => {
                    summary.all_succeeded = false;
                    // A program that has failed on a pipe would fail again on each line that was
                    // meant for later.
                    let is_program = ending == Ending::EndOfPlay
                        && self.player().is_none()
                        && !self.is_at_terminal();
                    if unanswered > 0 || is_program {
                        self.drop_question();
                    }
                }
            }
        }
        Ok(summary)
    }

    /// Reads lines until they make a whole command, or the input ends.
    fn read_command(&self, frontend: &RefCell<impl Frontend>) -> Option<String> {
        let is_for_world = self.player().is_some() || self.has_question() || self.mode.is_some();
        let prompt = self.prompt();
        let mut console = frontend.borrow_mut();
        let mut command = (!console.is_gone()).then(|| console.read_line(&prompt))??;
        let mut balance = Balance::new(LineKind::of(&command));
        balance.read(&command);
        while !is_for_world && balance.is_unfinished() && command.len() <= MAX_TEXT_BYTES {
            let Some(line) = console.read_line(CONTINUATION) else {
                return (!self.setup.interrupt.is_raised()).then_some(command);
            };
            balance.read(&line);
            command.push('\n');
            command.push_str(&line);
        }
        Some(command)
    }
}
