//! A script's text, where it came from, and places in it.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{Dynamic, Position};

use super::load::Deeds;
use super::syntax::Outline;
use crate::world::Text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A path under `scripts/` or `worlds/`.
    BuiltIn(String),
    /// An absolute path.
    File(PathBuf),
    Prompt,
}

pub struct Source {
    pub origin: Origin,
    /// What errors call it.
    pub name: String,
    pub text: String,
    /// Of two definitions of one thing, the one with the higher rank counts.
    pub(super) rank: Cell<u32>,
    pub(super) outline: OnceCell<Outline>,
    /// What `global::NAME` reads.
    pub(super) constants: RefCell<BTreeMap<Text, Dynamic>>,
    pub(super) is_from_save: Cell<bool>,
    pub(super) deeds: RefCell<Deeds>,
    /// Each import as written, and what it turned out to mean.
    pub imports: RefCell<BTreeMap<String, Origin>>,
}

impl Source {
    pub fn new(origin: Origin, name: String, text: String) -> Rc<Self> {
        Rc::new(Self {
            origin,
            name,
            text,
            rank: Cell::new(0),
            outline: OnceCell::new(),
            constants: RefCell::default(),
            is_from_save: Cell::new(false),
            deeds: RefCell::default(),
            imports: RefCell::default(),
        })
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }

    /// Whether it is built in, and no part of a world.
    pub fn is_library(&self) -> bool {
        matches!(&self.origin, Origin::BuiltIn(path) if path.starts_with("scripts/"))
    }

    pub fn is_game(&self) -> bool {
        matches!(&self.origin, Origin::BuiltIn(path) if path.starts_with("scripts/games/"))
    }

    pub(super) fn at(self: &Rc<Self>, position: Position) -> Location {
        Location {
            source: self.clone(),
            line: position.line().unwrap_or(1),
            column: position.position().unwrap_or(1).max(1),
        }
    }

    /// The lines from `first` to `last`, counted from 1.
    pub fn lines(&self, first: usize, last: usize) -> impl Iterator<Item = &str> {
        self.text.lines().take(last).skip(first.saturating_sub(1))
    }

    /// The `///` comment that stands directly above a line.
    pub fn comment_above(&self, line: usize) -> String {
        let above: Vec<_> = self.lines(1, line - 1).collect();
        let count = above.iter().rev().take_while(|line| line.trim_start().starts_with("///")).count();
        uncomment(above[above.len() - count..].iter().copied(), "///")
    }

    /// The file's `//!` comment.
    pub fn introduction(&self) -> String {
        uncomment(self.text.lines(), "//!")
    }
}

fn uncomment<'a>(lines: impl Iterator<Item = &'a str>, marker: &str) -> String {
    let bodies = lines.filter_map(|line| line.trim().strip_prefix(marker));
    bodies.map(|body| body.strip_prefix(' ').unwrap_or(body)).collect::<Vec<_>>().join("\n")
}

#[derive(Clone)]
pub struct Location {
    pub source: Rc<Source>,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Location {
    pub fn line_text(&self) -> &str {
        self.source.text.lines().nth(self.line - 1).unwrap_or_default()
    }

    /// The bytes of the word that starts here, within its line.
    pub fn word(&self) -> Range<usize> {
        let line = self.line_text();
        let start = line.char_indices().nth(self.column - 1).map_or(line.len(), |(at, _)| at);
        let rest = &line[start..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        start..start + length.max(rest.chars().next().map_or(0, char::len_utf8))
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line)
    }
}
