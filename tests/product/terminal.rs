//! The prompt, through a real pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::harness::Folder;

const PATIENCE_MS: u64 = 30_000;

pub struct Terminal(PtySession);

impl Terminal {
    pub fn open(folder: &Folder, args: &[&str]) -> Self {
        Self::spawn(folder.command(args))
    }

    pub fn spawn(command: std::process::Command) -> Self {
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    /// Waits for `text`, and answers what came before it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Types once the editor has taken over the terminal, which it shows by turning on bracketed paste.
    #[track_caller]
    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.sees("\x1b[?2004h");
        self.presses(keys)
    }

    pub fn leaves(mut self) {
        self.types("\x04").0.exp_eof().unwrap();
    }
}

#[test]
fn the_prompt_greets_answers_continues_and_remembers() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.sees("ask alyssa look");
    terminal.types("[6 *\r").types("7]\r").sees("[42]");
    terminal.types("ask alyssa look\r").sees("I can go down west north south");
    terminal.leaves();

    let mut later = Terminal::open(&folder, &[]);
    later.types("\x1b[A\r").sees("I can go down west north south");
    later.leaves();
}
