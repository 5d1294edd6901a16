//! A console that keeps what is said, and has no input.

use crate::script::{Console, Fault};

#[derive(Default)]
pub struct Notebook {
    pub lines: Vec<String>,
    pub tick_errors: Vec<Fault>,
}

impl Console for Notebook {
    fn write_line(&mut self, line: &str) -> std::io::Result<()> {
        self.lines.push(line.into());
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Option<String> {
        None
    }

    fn tick_error(&mut self, fault: &Fault) {
        self.tick_errors.push(fault.clone());
    }
}
