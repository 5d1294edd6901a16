//! From text to trees that are ready to run.

mod chain;
mod lower;
mod parse;
mod site;
mod tokens;

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, FnAccess, Module, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

pub use chain::element_accessors;
pub use parse::{MAX_SOURCE_NESTING, Script, Statement};
pub use site::{Access, Action, Call, Root, SITE_KEY, Shortcut, Site, SiteKind, Step, StepKind};
pub use tokens::{SUPER, compact, map_token, unreserved};

use super::source::{Location, Source};
use crate::world::{Symbol, Text};

/// What the functions of one source need to know about the rest of it.
pub struct Outline {
    closures: FxHashMap<Text, Rc<ScriptFuncDef>>,
    pub top_level_variables: Vec<Text>,
}

/// A method, a plain function or the code of a closure.
pub struct Function {
    /// As written for a function, and canonical for a method.
    pub name: Text,
    pub class: Option<Symbol>,
    message: Symbol,
    pub params: Vec<Text>,
    pub is_private: bool,
    pub source: Rc<Source>,
    definition: Rc<ScriptFuncDef>,
    /// Lowered at the first call, since one run uses few of the library's methods.
    body: OnceCell<lower::Body>,
}

impl Function {
    fn new(definition: &Rc<ScriptFuncDef>, source: &Rc<Source>) -> Self {
        let written = unreserved(&definition.name);
        let (class, written) = match definition.this_type.as_deref() {
            Some(number @ ("i64" | "f64")) => (None, &*format!("{number}.{written}")),
            class => (class.map(|class| Symbol::new(unreserved(class))), written),
        };
        let message = if class.is_some() { Symbol::new(written) } else { Symbol::new("") };
        Self {
            name: if class.is_some() { message.as_str().into() } else { written.into() },
            class,
            message,
            params: definition.params.to_vec(),
            is_private: definition.access == FnAccess::Private,
            source: source.clone(),
            definition: definition.clone(),
            body: OnceCell::new(),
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
        self.class.map_or_else(|| self.name.to_string(), |class| format!("{class}.{}", self.name))
    }

    /// `go(way)`.
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.params.iter().map(|param| unreserved(param)).collect::<Vec<_>>().join(", "))
    }

    /// `person.go(way)`.
    pub fn signature(&self) -> String {
        self.class.map_or_else(|| self.usage(), |class| format!("{class}.{}", self.usage()))
    }

    pub fn help(&self) -> String {
        self.source.comment_above(self.location().line)
    }

    /// Its lines, comment included.
    pub fn text(&self) -> String {
        let first = self.location().line - self.help().lines().count();
        self.source.lines(first, self.last_line()).collect::<Vec<_>>().join("\n")
    }

    /// Where its `fn` stands.
    pub fn location(&self) -> Location {
        let body = self.source.at(self.definition.body.start_position());
        let lines: Vec<_> = self.source.lines(1, body.line).collect();
        let header = lines.iter().enumerate().rev().find_map(|(index, line)| {
            let before_body: String =
                line.chars().take(if index + 1 == body.line { body.column } else { usize::MAX }).collect();
            before_body.rfind("fn ").map(|at| (index + 1, line[..at].chars().count() + 4))
        });
        header.map_or(body, |(line, column)| Location { source: self.source.clone(), line, column })
    }

    /// The line and the column of its opening brace.
    pub(super) fn body_start(&self) -> (usize, usize) {
        let Location { line, column, .. } = self.source.at(self.definition.body.start_position());
        (line, column)
    }

    pub(super) fn last_line(&self) -> usize {
        self.definition.body.end_position().line().unwrap_or(self.body_start().0)
    }

    pub(super) fn body(&self) -> &lower::Body {
        self.body.get_or_init(|| lower::lower_function(self))
    }

    pub(super) fn code(&self) -> &Expr {
        &self.body().code
    }

    /// Rhai does not export the type of a function's body, but it will walk one.
    fn statements(&self) -> Vec<Stmt> {
        let mut module = Module::new();
        module.set_script_fn(self.definition.clone());
        let mut statements = Vec::new();
        AST::new([], module).walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push(Stmt::clone(statement));
            }
            true
        });
        statements
    }
}
