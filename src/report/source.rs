//! A script's text, where it came from, and places in it. A source never changes.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Guest, Owner};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A path under `scripts/` or `worlds/`.
    BuiltIn(String),
    /// An absolute path.
    File(PathBuf),
    Prompt,
}

pub struct Source {
    pub owner: Owner,
    pub origin: Origin,
    /// What errors call it.
    pub name: String,
    pub text: String,
    line_starts: OnceCell<Vec<usize>>,
}

/// A line and a column in characters, each from 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Spot {
    pub line: u32,
    pub column: u32,
}

impl Spot {
    pub const START: Self = Self { line: 1, column: 1 };
}

impl Source {
    pub fn new(origin: Origin, name: String, text: String) -> Rc<Self> {
        Self::by_guest(None, origin, name, text)
    }

    pub fn by_guest(guest: Option<Guest>, origin: Origin, name: String, text: String) -> Rc<Self> {
        let owner = match (&origin, guest) {
            (Origin::BuiltIn(path), _) if path.starts_with("scripts/") => Owner::Library,
            (_, Some(guest)) => Owner::Guest(guest),
            (_, None) => Owner::Host,
        };
        Rc::new(Self {
            owner,
            origin,
            name,
            text,
            line_starts: OnceCell::new(),
        })
    }

    pub fn typed(text: &str) -> Rc<Self> {
        Self::new(Origin::Prompt, "prompt".into(), text.into())
    }

    /// Whether it ships with askworld, as the library and some worlds do, so that the user cannot
    /// edit it.
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }

    pub fn is_built_in_under(&self, folder: &str) -> bool {
        matches!(&self.origin, Origin::BuiltIn(path) if path.starts_with(folder))
    }

    pub fn at(self: &Rc<Self>, spot: Spot) -> Location {
        Location {
            source: self.clone(),
            line: spot.line.max(1) as usize,
            column: spot.column.max(1) as usize,
        }
    }

    fn line_start(&self, line: usize) -> usize {
        let starts = || {
            [0].into_iter()
                .chain(self.text.match_indices('\n').map(|(at, _)| at + 1))
                .collect()
        };
        self.line_starts
            .get_or_init(starts)
            .get(line.saturating_sub(1))
            .copied()
            .unwrap_or(self.text.len())
    }

    /// Empty beyond the end.
    pub fn line(&self, number: usize) -> &str {
        self.text[self.line_start(number)..]
            .lines()
            .next()
            .unwrap_or_default()
    }

    /// The lines from `first` to `last`.
    pub fn lines(&self, first: usize, last: usize) -> impl Iterator<Item = &str> {
        self.text[self.line_start(first)..self.line_start(first.max(last + 1))].lines()
    }

    /// The `///` comment that stands directly above a line.
    pub fn comment_above(&self, line: usize) -> String {
        let count = (1..line)
            .rev()
            .take_while(|&above| self.line(above).trim_start().starts_with("///"))
            .count();
        uncomment(self.lines(line - count, line - 1), "///")
    }

    /// The file's `//!` comment.
    pub fn introduction(&self) -> String {
        uncomment(self.text.lines(), "//!")
    }
}

fn uncomment<'a>(lines: impl Iterator<Item = &'a str>, marker: &str) -> String {
    let bodies = lines.filter_map(|line| line.trim().strip_prefix(marker));
    bodies
        .map(|body| body.strip_prefix(' ').unwrap_or(body))
        .collect::<Vec<_>>()
        .join("\n")
}

#[derive(Clone)]
pub struct Location {
    pub source: Rc<Source>,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

/// A word in a script, for a program that shows it. Columns count characters from 1, and the end is
/// left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_column: usize,
}

impl Location {
    pub fn line_text(&self) -> &str {
        self.source.line(self.line)
    }

    /// The bytes of the word that starts here, within its line.
    pub fn word(&self) -> Range<usize> {
        let line = self.line_text();
        let start = line
            .char_indices()
            .nth(self.column - 1)
            .map_or(line.len(), |(at, _)| at);
        let rest = &line[start..];
        let length = rest
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(rest.len());
        start..start + length.max(rest.chars().next().map_or(0, char::len_utf8))
    }

    pub fn span(&self) -> Span {
        let line = self.line;
        let column = self.column;
        let end_column = column + self.line_text()[self.word()].chars().count();
        Span {
            file: self.source.name.clone(),
            line,
            column,
            end_column,
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line)
    }
}
