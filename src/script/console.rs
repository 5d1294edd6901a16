//! Where a world's words go, and where its lines of input come from.

use std::io;

use super::{Fault, Interpreter, Outcome};
use crate::text::MAX_TEXT_BYTES;
use crate::world::{ObjectId, Role};

pub trait Console {
    fn write_line(&mut self, line: &str) -> io::Result<()>;

    /// Nothing means the end of input.
    fn read_line(&mut self, prompt: &str) -> Option<String>;

    /// An error in one object's tick, which did not stop the command.
    fn tick_error(&mut self, fault: &Fault);

    /// A remark of the runtime's own, such as that a class was replaced.
    fn note(&mut self, note: &str) {
        drop(self.write_line(&format!("note: {note}")));
    }

    fn is_terminal(&self) -> bool {
        false
    }

    fn has_colour(&self) -> bool {
        false
    }

    /// How far a long piece of work has come. It is over when `done` reaches `total`.
    fn progress(&mut self, _done: u64, _total: u64) {}
}

pub fn check_line_length(line: &str) -> Outcome<()> {
    if line.len() > MAX_TEXT_BYTES {
        return Err(Fault::new(format!("that line is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    Ok(())
}

/// How much of what scripts say is let out.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    #[default]
    Full,
    /// While a file loads: `print`, but no narration.
    PrintOnly,
    /// While code runs again that has had its say. It reads no input either.
    Silent,
}

impl Interpreter {
    pub fn print(&self, text: &str) -> Outcome<()> {
        if self.voice.get() == Voice::Silent {
            return Ok(());
        }
        let mut console = self.console.borrow_mut();
        text.split('\n').try_for_each(|line| console.write_line(line)).map_err(Fault::from_output)
    }

    /// Tells of something that happened around `witnesses`. With none, it is heard everywhere.
    pub(super) fn narrate(&self, text: &str, witnesses: &[ObjectId]) -> Outcome<()> {
        if self.voice.get() == Voice::Full && self.is_within_earshot(witnesses) { self.print(text) } else { Ok(()) }
    }

    fn is_within_earshot(&self, witnesses: &[ObjectId]) -> bool {
        let world = self.world();
        let Some(listener) = world.role(Role::Listener) else { return true };
        let here = world.surroundings(listener).last();
        witnesses.is_empty() || witnesses.iter().any(|&witness| world.surroundings(witness).last() == here)
    }

    pub fn note(&self, note: &str) {
        if self.voice.get() != Voice::Silent {
            self.console.borrow_mut().note(note);
        }
    }

    pub(super) fn hushed<T>(&self, voice: Voice, work: impl FnOnce() -> T) -> T {
        let before = self.voice.replace(voice.max(self.voice.get()));
        let outcome = work();
        self.voice.set(before);
        outcome
    }
}
