//! Tab and hints in the line editor.

use std::borrow::Cow;
use std::path::{Path, is_separator};

use rustyline::Context;
use rustyline::completion::{Completer, Pair};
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

/// A colon line takes the rest of the line as its path, so nothing in it is quoted or escaped. The
/// line editor's own completer would do both.
fn paths_starting_with(typed: &str) -> Vec<Pair> {
    let opening_quote = usize::from(typed.starts_with(['"', '\'']));
    let (folder, start) =
        typed.split_at(typed.rfind(is_separator).map_or(opening_quote, |at| at + 1));
    let unquoted = folder.trim_start_matches(['"', '\'']);
    let from_home = Path::new(unquoted)
        .strip_prefix("~")
        .ok()
        .zip(std::env::home_dir());
    let real = from_home.map_or(Path::new(".").join(unquoted), |(rest, home)| {
        home.join(rest)
    });
    let offer = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let slash = if entry.path().is_dir() { "/" } else { "" };
        name.starts_with(start).then(|| Pair {
            replacement: format!("{folder}{name}{slash}"),
            display: name,
        })
    };
    let entries = real.read_dir().into_iter().flatten().flatten();
    let mut offers = Vec::from_iter(entries.filter_map(offer));
    offers.sort_by(|a, b| a.display.cmp(&b.display));
    offers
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
            pairs.extend(paths_starting_with(&line[offers.start..cursor]));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_a_space_or_an_apostrophe_is_completed_as_it_is() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join("Ann's work/week 1")).unwrap();
        let typed = format!("{}/Ann's work/week", root.path().display());
        let offers = paths_starting_with(&typed)
            .into_iter()
            .map(|it| it.replacement);
        assert_eq!(Vec::from_iter(offers), [format!("{typed} 1/")]);
        let quoted = paths_starting_with(&format!("\"{typed}"));
        assert_eq!(quoted[0].replacement, format!("\"{typed} 1/"));
    }
}
