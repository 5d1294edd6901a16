//! Reads the word notation into forms.

use std::iter::Peekable;
use std::str::Chars;

use crate::report::{Fault, Outcome};
use crate::syntax::plain_punctuation;
use crate::world::MAX_NESTING;

#[derive(Debug, PartialEq)]
pub enum Form {
    Word(String),
    Text(String),
    Int(i64),
    Float(f64),
    Bool(bool),
    Quoted(Box<Form>),
    List(Vec<Form>),
}

pub fn read(text: &str) -> Outcome<Vec<Form>> {
    let text = plain_punctuation(text);
    let mut reader = Reader(text.chars().peekable());
    let forms = reader.forms(0)?;
    match reader.0.next() {
        Some(_) => Err(Fault::new("there is a `)` with no `(` before it")),
        None => Ok(forms),
    }
}

struct Reader<'a>(Peekable<Chars<'a>>);

impl Reader<'_> {
    /// Reads up to a `)` or the end.
    fn forms(&mut self, depth: usize) -> Outcome<Vec<Form>> {
        std::iter::from_fn(|| self.form(depth).transpose()).collect()
    }

    fn form(&mut self, depth: usize) -> Outcome<Option<Form>> {
        if depth > MAX_NESTING {
            return Err(Fault::new(format!(
                "this line is nested too deep: the limit is {MAX_NESTING} levels"
            )));
        }
        while let Some(c) = self.0.next_if(|&c| c.is_whitespace() || c == ';') {
            while c == ';' && self.0.next_if(|&c| c != '\n').is_some() {}
        }
        Ok(Some(match self.0.next_if(|&c| c != ')') {
            None => return Ok(None),
            Some('(') => {
                let items = self.forms(depth + 1)?;
                self.0
                    .next()
                    .ok_or_else(|| Fault::new("a `(` is never closed"))?;
                Form::List(items)
            }
            Some('\'') => {
                Form::Quoted(Box::new(self.form(depth + 1)?.ok_or_else(|| {
                    Fault::new("a `'` needs a word or a list after it")
                })?))
            }
            Some('"') => self.text()?,
            Some(first) => {
                let rest = std::iter::from_fn(|| {
                    self.0
                        .next_if(|&c| !c.is_whitespace() && !"()\";".contains(c))
                });
                atom([first].into_iter().chain(rest).collect())
            }
        }))
    }

    fn text(&mut self) -> Outcome<Form> {
        let mut text = String::new();
        while let Some(c) = self.0.next() {
            match c {
                '"' => return Ok(Form::Text(text)),
                '\\' => text.extend(self.0.next().map(|c| match c {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                })),
                _ => text.push(c),
            }
        }
        Err(Fault::new("a `\"` is never closed"))
    }
}

fn atom(word: String) -> Form {
    let is_numeric = word
        .trim_start_matches(['+', '-', '.'])
        .starts_with(|c: char| c.is_ascii_digit());
    let fraction = || {
        word.split_once('/').and_then(|(top, bottom)| {
            Some(
                top.parse::<i64>().ok()? as f64
                    / bottom.parse::<std::num::NonZeroU32>().ok()?.get() as f64,
            )
        })
    };
    match word.as_str() {
        "#t" | "#true" => Form::Bool(true),
        "#f" | "#false" => Form::Bool(false),
        _ if is_numeric => word
            .parse()
            .map(Form::Int)
            .ok()
            .or_else(|| word.parse().ok().or_else(fraction).map(Form::Float))
            .unwrap_or(Form::Word(word)),
        _ => Form::Word(word),
    }
}
