//! What each top-level statement did to the world, so that running it again need not do so twice.

use std::ops::Range;

use rhai::Scope;

use crate::script::syntax::{Script, Statement};
use crate::script::to_value;
use crate::world::{Text, Value};

#[derive(Clone, Default)]
pub struct Deed {
    pub text: String,
    /// The numbers of the objects that it made.
    pub made: Vec<Range<usize>>,
    pub effect: Effect,
    pub variable: Option<Text>,
    /// What its `let` gave that variable, if that came from the world or the dice.
    pub value: Option<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Applied,
    /// It was edited in, and would have redone something.
    Withheld,
}

#[derive(Default)]
pub struct Deeds {
    /// One for each statement of the file.
    pub present: Vec<Deed>,
    /// Those edited out, which must not take effect a second time if they come back.
    pub departed: Vec<Deed>,
}

impl Deed {
    pub fn objects(&self) -> impl Iterator<Item = usize> + use<> {
        self.made.clone().into_iter().flatten()
    }

    pub fn add(&mut self, objects: Range<usize>) {
        match self.made.last_mut() {
            _ if objects.is_empty() => {}
            Some(last) if last.end == objects.start => last.end = objects.end,
            _ => self.made.push(objects),
        }
    }

    pub fn remember(&mut self, statement: &Statement, scope: &Scope) {
        self.value = if statement.is_constant { None } else { statement.value_in(scope) };
    }

    /// What stays the same when only its names change: the variable that it sets, or else all outside its quotes.
    pub fn likeness(&self) -> String {
        self.variable.as_ref().map_or_else(|| self.text.split(['"', '`']).step_by(2).collect(), Text::to_string)
    }

    pub fn quoted(&self) -> impl Iterator<Item = &str> {
        self.text.split('"').skip(1).step_by(2)
    }
}

impl Statement {
    /// What its variable holds, if that is data.
    pub(super) fn value_in(&self, scope: &Scope) -> Option<Value> {
        to_value(scope.get(self.variable.as_ref()?)?).ok()
    }
}

impl Script {
    pub(super) fn blank_deeds(&self) -> Vec<Deed> {
        let blank = |(text, it): (String, &Statement)| Deed { text, variable: it.variable.clone(), ..Deed::default() };
        self.statement_texts().into_iter().zip(&self.statements).map(blank).collect()
    }

    fn statement_texts(&self) -> Vec<String> {
        let statements = self.statements.iter().map(|it| ((it.location.line, it.location.column), true));
        let imports = self.imports.iter().map(|(_, location)| (location.line, location.column));
        let others = imports.chain(self.functions.iter().map(|function| function.body_start()));
        let mut items: Vec<_> = statements.chain(others.map(|position| (position, false))).collect();
        items.sort_unstable();

        // Rhai places an item somewhere inside it, so each ends at the last `;` or `}` before the next one's place.
        let (mut texts, mut text, mut end) = (Vec::new(), String::new(), 0);
        let mut starts = items.iter().skip(1).map(|(position, _)| *position).peekable();
        for (line, number) in self.source.text.lines().zip(1..).filter(|(line, _)| !is_comment(line)) {
            for (character, column) in line.chars().chain(['\n']).zip(1..) {
                while starts.next_if(|start| *start <= (number, column)).is_some() {
                    texts.push(tidy(text.drain(..std::mem::take(&mut end)).as_str()));
                }
                text.push(character);
                end = if matches!(character, ';' | '}') { text.len() } else { end };
            }
        }
        texts.push(tidy(if end > 0 { &text[..end] } else { &text }));
        texts.resize(items.len(), String::new());
        texts.into_iter().zip(items).filter_map(|(text, (_, is_statement))| is_statement.then_some(text)).collect()
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

/// Code without its lines of comment, or the spaces around its lines.
pub fn tidy(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect::<Vec<_>>().join("\n")
}
