//! Reads lines on a thread of its own, so that the world's news can be shown while one is typed.

use std::io::{IsTerminal, Write};
use std::sync::mpsc;

use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::host::Lines;

pub struct Keyboard {
    prompts: mpsc::Sender<String>,
    lines: UnboundedReceiver<String>,
    /// Only at a terminal.
    printer: Option<Box<dyn ExternalPrinter>>,
    is_reading: bool,
}

fn read_at_terminal(editor: &mut DefaultEditor, prompt: &str) -> Option<String> {
    match editor.readline(prompt) {
        Ok(line) => editor.add_history_entry(&line).ok().map(|_| line),
        Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Some(String::new()),
        Err(_) => None,
    }
}

impl Keyboard {
    pub fn new(wants_editor: bool) -> Self {
        let is_terminal = wants_editor && std::io::stdin().is_terminal();
        let mut editor = is_terminal.then(|| DefaultEditor::new().ok()).flatten();
        let printer = editor
            .as_mut()
            .and_then(|it| it.create_external_printer().ok());
        let (prompts, asked) = mpsc::channel::<String>();
        let (typed, lines) = unbounded_channel();
        std::thread::spawn(move || {
            let mut pipe = editor
                .is_none()
                .then(|| Lines::new(std::io::stdin().lock()));
            for prompt in asked {
                let line = match (&mut editor, &mut pipe) {
                    (Some(editor), _) => read_at_terminal(editor, &prompt),
                    (None, pipe) => pipe.as_mut().and_then(Lines::next_line),
                };
                if line.is_none_or(|line| typed.send(line).is_err()) {
                    break;
                }
            }
        });
        Self {
            prompts,
            lines,
            printer: printer.map(|it| Box::new(it) as _),
            is_reading: false,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.printer.is_some()
    }

    /// Nothing at the end of input. If this is dropped unfinished, the next call goes on with it.
    pub async fn read(&mut self, prompt: &str) -> Option<String> {
        if !std::mem::replace(&mut self.is_reading, true) {
            self.prompts.send(prompt.into()).ok()?;
        }
        let line = self.lines.recv().await;
        self.is_reading = false;
        line
    }

    /// The editor has the terminal in raw mode while it reads, and only a line gives that back.
    pub async fn finish(&mut self) {
        if self.is_reading && self.is_terminal() {
            self.show("Press Enter to leave.");
            self.read("").await;
        }
    }

    /// Shows it above the line that is being typed.
    pub fn show(&mut self, text: &str) {
        match &mut self.printer {
            Some(printer) if self.is_reading => drop(printer.print(format!("{text}\n"))),
            _ => drop(writeln!(std::io::stdout(), "{text}")),
        }
    }
}
