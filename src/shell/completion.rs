//! Tab and hints in the line editor.

use std::borrow::Cow;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;

use crate::analysis::LineCompleter;

#[derive(Default)]
pub struct Helper {
    /// Absent while a script, not the prompt, is asking.
    pub completer: Option<LineCompleter>,
    pub has_colour: bool,
    /// Whether the line goes on from an unfinished one.
    pub is_continuing: bool,
}

/// The names of parameters are to be read, not accepted with the right arrow.
pub struct Parameters(String);

impl Hint for Parameters {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Some(offers) = self
            .completer
            .as_ref()
            .map(|completer| completer.complete(&line[..cursor]))
        else {
            return Ok((cursor, Vec::new()));
        };
        let mut pairs: Vec<_> = offers
            .words
            .into_iter()
            .map(|word| Pair {
                display: word.clone(),
                replacement: word,
            })
            .collect();
        if offers.wants_paths {
            // A colon line takes the rest of the line as its path, so nothing in it needs escaping.
            let quoted = format!("'{}", &line[offers.start..cursor]);
            pairs.extend(
                FilenameCompleter::new()
                    .complete_path(&quoted, quoted.len())?
                    .1,
            );
        }
        Ok((offers.start, pairs))
    }
}

impl Hinter for Helper {
    type Hint = Parameters;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Parameters> {
        if self.is_continuing && line.is_empty() {
            return Some(Parameters(
                "(unfinished: close what is open, or press Ctrl-C to drop it)".into(),
            ));
        }
        self.completer
            .as_ref()
            .filter(|_| cursor == line.len())?
            .hint(line)
            .map(Parameters)
    }
}

impl Highlighter for Helper {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        if self.has_colour {
            format!("\x1b[2m{hint}\x1b[0m").into()
        } else {
            hint.into()
        }
    }
}

impl Validator for Helper {}

impl rustyline::Helper for Helper {}
