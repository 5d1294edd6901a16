//! A console that keeps what is said, and has no input.

use super::{EventFormatter, OutputItem};
use crate::eval::Console;
use crate::report::{Event, Fault};

/// A program may count the errors, but one that floods must not fill its memory.
const MOST_REPEATS: u64 = 1000;

#[derive(Default)]
pub struct BufferedConsole {
    prose: EventFormatter,
    pub lines: Vec<String>,
    pub tick_errors: Vec<Fault>,
}

impl Console for BufferedConsole {
    fn hear(&mut self, event: Event) -> std::io::Result<()> {
        self.prose.word(event, |piece| {
            match piece {
                OutputItem::Line(text) => self.lines.extend(text.split('\n').map(String::from)),
                OutputItem::Note(text) => self.lines.push(format!("note: {text}")),
                OutputItem::Fault(fault) => self.tick_errors.push(fault),
                OutputItem::Repeated(fault, times) => self
                    .tick_errors
                    .extend((0..times.min(MOST_REPEATS)).map(|_| fault.clone())),
                OutputItem::Other(_) => {}
            }
            Ok(())
        })
    }
}
