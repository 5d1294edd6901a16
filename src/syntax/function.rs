//! A method or a plain function.

use std::cell::LazyCell;
use std::rc::Rc;

use rhai::{FnAccess, ScriptFuncDef};

use super::built_in_layout::{FunctionSpan, Heading};
use super::lower::{SourceChunk, lower_function};
use super::tokens::{compile, unreserved};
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
        let code = &definition.body;
        let heading = Heading {
            class: definition.this_type.as_deref().map(unreserved),
            name: unreserved(&definition.name),
            params: definition.params.iter().map(|it| unreserved(it)).collect(),
            is_private: definition.access == FnAccess::Private,
            opening_brace: piece.spot(code.start_position()),
        };
        let end = piece.spot(code.end_position().or_else(code.start_position()));
        let definition = definition.clone();
        let piece = piece.clone();
        Self::with_heading(heading, end.line as usize, source, move |is_method| {
            lower_function(&definition, &piece, is_method)
        })
    }

    /// One of a built-in script's, which is not parsed until its body is needed.
    pub(super) fn unparsed(span: FunctionSpan, source: &Rc<Source>) -> Self {
        let start = Spot {
            line: span.heading.opening_brace.line,
            column: 1,
        };
        let file = source.clone();
        Self::with_heading(span.heading, span.last_line, source, move |is_method| {
            let ast = compile(&file.text[span.bytes]).expect("every built-in script parses");
            let mut piece = SourceChunk::new(file.owner, start);
            let definition = piece.take_closures(&ast)[0];
            lower_function(definition, &Rc::new(piece), is_method)
        })
    }

    /// `lower` is told whether it is a method.
    fn with_heading(
        heading: Heading,
        last_line: usize,
        source: &Rc<Source>,
        lower: impl FnOnce(bool) -> Rc<Body> + 'static,
    ) -> Self {
        let (class, written) = match heading.class {
            Some(number @ ("i64" | "f64")) => (None, &*format!("{number}.{}", heading.name)),
            class => (class.map(Symbol::new), heading.name),
        };
        let message = super::member_name(if class.is_some() { written } else { "" }, source.owner);
        Self {
            name: if class.is_some() {
                message.text()
            } else {
                written.into()
            },
            class,
            message,
            params: heading.params.into_iter().map(Text::from).collect(),
            is_private: heading.is_private,
            source: source.clone(),
            excerpt: None,
            opening_brace: heading.opening_brace,
            last_line,
            body: LazyCell::new(Box::new(move || lower(class.is_some()))),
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

    /// A method's name in the letter case that its source has.
    pub fn name_as_written(&self) -> String {
        let location = self.location();
        let heading = location.line_text().chars().skip(location.column - 1);
        let title: String = heading.take_while(|&c| c != '(').collect();
        title.rsplit('.').next().unwrap_or_default().trim().into()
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

    /// Those written in it that a player could type.
    pub fn short_texts(&self) -> Vec<Text> {
        super::typable_texts::typable_texts(&self.text())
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
