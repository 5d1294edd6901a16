//! Reads the word notation into forms.

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::Chars;

use crate::script::{Fault, Outcome};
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

/// Undoes what a word processor does to quotes, spaces and hyphens.
pub fn plain_punctuation(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    // Inside a string that began with a straight quote, the user's text stays as it is.
    let mut in_straight_string = false;
    let mut in_curly_string = false;
    let mut is_escaped = false;
    let plain = |c: char| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        match c {
            '\\' if !was_escaped => is_escaped = true,
            '"' if !was_escaped && in_curly_string => in_curly_string = false,
            '"' if !was_escaped => in_straight_string = !in_straight_string,
            _ if in_straight_string => {}
            '\u{201C}' | '\u{201D}' | '\u{201E}' => {
                in_curly_string = !in_curly_string;
                return '"';
            }
            '\u{A0}' | '\u{202F}' | '\u{2007}' | '\u{FEFF}' | '\u{200B}' => return ' ',
            '\u{2018}' | '\u{2019}' if !in_curly_string => return '\'',
            '\u{2010}' | '\u{2011}' | '\u{2013}' if !in_curly_string => return '-',
            _ => {}
        }
        c
    };
    text.chars().map(plain).collect::<String>().into()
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
            return Err(Fault::new(format!("this line is nested too deep: the limit is {MAX_NESTING} levels")));
        }
        while let Some(c) = self.0.next_if(|&c| c.is_whitespace() || c == ';') {
            while c == ';' && self.0.next_if(|&c| c != '\n').is_some() {}
        }
        Ok(Some(match self.0.next_if(|&c| c != ')') {
            None => return Ok(None),
            Some('(') => {
                let items = self.forms(depth + 1)?;
                self.0.next().ok_or_else(|| Fault::new("a `(` is never closed"))?;
                Form::List(items)
            }
            Some('\'') => Form::Quoted(Box::new(
                self.form(depth + 1)?.ok_or_else(|| Fault::new("a `'` needs a word or a list after it"))?,
            )),
            Some('"') => self.text()?,
            Some(first) => {
                let rest = std::iter::from_fn(|| self.0.next_if(|&c| !c.is_whitespace() && !"()\";".contains(c)));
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
    let is_numeric = word.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit());
    let fraction = || {
        word.split_once('/').and_then(|(top, bottom)| {
            Some(top.parse::<i64>().ok()? as f64 / bottom.parse::<std::num::NonZeroU32>().ok()?.get() as f64)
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
