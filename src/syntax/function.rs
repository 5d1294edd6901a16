//! A method or a plain function.

use std::cell::LazyCell;
use std::rc::Rc;

use rhai::{FnAccess, ScriptFuncDef};

use super::lower::{SourceChunk, lower_function};
use super::tokens::unreserved;
use super::{Body, Excerpt};
use crate::report::{Location, Source, Spot};
use crate::world::{Symbol, Text};

type Lowerer = Box<dyn FnOnce() -> Rc<Body>>;

pub struct Function {
    /// As written for a function, and canonical for a method.
    pub name: Text,
    /// As written. A `Definition` has the class that this means.
    pub class: Option<Symbol>,
    message: Symbol,
    pub params: Vec<Text>,
    pub is_private: bool,
    pub source: Rc<Source>,
    /// Only in a user's file, since nothing else is ever edited.
    pub excerpt: Option<Excerpt>,
    pub(super) opening_brace: Spot,
    last_line: usize,
    /// Lowered when first needed, since one run uses few of the library's methods.
    body: LazyCell<Rc<Body>, Lowerer>,
}

impl Function {
    pub(super) fn new(
        definition: &Rc<ScriptFuncDef>,
        piece: &Rc<SourceChunk>,
        source: &Rc<Source>,
    ) -> Self {
        let written = unreserved(&definition.name);
        let (class, written) = match definition.this_type.as_deref() {
            Some(number @ ("i64" | "f64")) => (None, &*format!("{number}.{written}")),
            class => (class.map(|class| Symbol::new(unreserved(class))), written),
        };
        let message = super::member_name(if class.is_some() { written } else { "" }, source.owner);
        let own = definition.clone();
        let own_piece = piece.clone();
        Self {
            name: if class.is_some() {
                message.text()
            } else {
                written.into()
            },
            class,
            message,
            params: definition
                .params
                .iter()
                .map(|param| unreserved(param).into())
                .collect(),
            is_private: definition.access == FnAccess::Private,
            source: source.clone(),
            excerpt: None,
            opening_brace: piece.spot(definition.body.start_position()),
            last_line: piece
                .spot(
                    definition
                        .body
                        .end_position()
                        .or_else(definition.body.start_position()),
                )
                .line as usize,
            body: LazyCell::new(Box::new(move || {
                lower_function(&own, &own_piece, class.is_some())
            })),
        }
    }

    pub fn message(&self) -> Symbol {
        self.message
    }

    pub fn has_signature_of(&self, other: &Self) -> bool {
        self.name == other.name && self.params.len() == other.params.len()
    }

    /// `person.go`, or a plain function's name.
    pub fn title(&self) -> String {
        self.class.map_or_else(
            || self.name.to_string(),
            |class| format!("{class}.{}", self.name),
        )
    }

    /// `go(way)`.
    pub fn usage(&self) -> String {
        format!(
            "{}({})",
            self.name,
            self.params
                .iter()
                .map(Text::as_str)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    /// `person.go(way)`.
    pub fn signature(&self) -> String {
        self.class
            .map_or_else(|| self.usage(), |class| format!("{class}.{}", self.usage()))
    }

    pub fn help(&self) -> String {
        self.source.comment_above(self.location().line)
    }

    /// Its lines, comment included.
    pub fn text(&self) -> String {
        let first = self.location().line - self.help().lines().count();
        self.source
            .lines(first, self.last_line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Where its name stands. Rhai keeps no place for that.
    pub fn location(&self) -> Location {
        let body = self.source.at(self.opening_brace);
        let header = (1..=body.line).rev().find_map(|number| {
            let line = self.source.line(number);
            let end = line
                .char_indices()
                .nth(body.column)
                .filter(|_| number == body.line);
            line[..end.map_or(line.len(), |(at, _)| at)]
                .rfind("fn ")
                .map(|at| (number, line[..at].chars().count() + 4))
        });
        header.map_or(body, |(line, column)| Location {
            source: self.source.clone(),
            line,
            column,
        })
    }

    pub fn body(&self) -> &Rc<Body> {
        &self.body
    }
}
