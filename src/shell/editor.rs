//! Line editing, with a history that lasts between runs.

use std::io::IsTerminal;
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config};

use super::completion::Helper;
use crate::eval::Interrupt;
use crate::session::CONTINUATION;

const HISTORY_LINES: usize = 2000;

pub struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    history_file: Option<PathBuf>,
    interrupt: Interrupt,
    /// The rest of a paste of several lines, which are commands of their own.
    pasted: std::collections::VecDeque<String>,
}

impl Editor {
    pub fn new(interrupt: Interrupt) -> Option<Self> {
        // If the output is redirected, the prompt and its escape codes must not follow it.
        let behavior = if std::io::stdout().is_terminal() {
            Behavior::Stdio
        } else {
            Behavior::PreferTerm
        };
        let config = Config::builder()
            .max_history_size(HISTORY_LINES)
            .ok()?
            .completion_type(CompletionType::List)
            .behavior(behavior)
            .build();
        let mut editor = rustyline::Editor::with_config(config).ok()?;
        // A prompt with no history is better than no prompt, so failures here pass in silence.
        let history_file = super::recovery::state_folder().map(|folder| folder.join("history"));
        if let Some(file) = &history_file {
            drop(editor.load_history(file));
        }
        Some(Self {
            editor,
            history_file,
            interrupt,
            pasted: Default::default(),
        })
    }

    pub fn set_helper(&mut self, helper: Helper) {
        self.editor.set_helper(Some(helper));
    }

    pub fn drop_paste_if_interrupted(&mut self) {
        if self.interrupt.is_raised() {
            self.pasted.clear();
        }
    }

    /// Ctrl-C ends the line like Ctrl-D, but raises the interrupt.
    pub fn read_line(&mut self, prompt: &str) -> Option<String> {
        if let Some(helper) = self.editor.helper_mut() {
            helper.is_continuing = prompt == CONTINUATION;
        }
        while self.pasted.is_empty() {
            match self.editor.readline(prompt) {
                Ok(text) => self.accept(&text),
                Err(ReadlineError::Signal(_)) if !super::signals::is_told_to_end() => {}
                Err(ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData => {}
                Err(error) => {
                    if matches!(error, ReadlineError::Interrupted) {
                        self.interrupt.raise();
                    }
                    return None;
                }
            }
        }
        self.pasted.pop_front()
    }

    fn accept(&mut self, text: &str) {
        self.pasted.extend(
            text.split('\n')
                .map(|line| line.trim_end_matches('\r').to_owned()),
        );
        if !text.trim().is_empty()
            && self.editor.add_history_entry(text).unwrap_or(false)
            && let Some(file) = &self.history_file
        {
            drop(self.editor.append_history(file));
        }
    }
}
