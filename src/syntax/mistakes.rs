//! The words for text that does not parse.

use std::rc::Rc;

use rhai::{LexError, ParseError, ParseErrorType};

use super::brackets::{missing_before, unbalanced};
use super::foreign_syntax;
use super::tokens::{MAX_SOURCE_NESTING, SUFFIX, unreserved};
use crate::report::{Fault, Location, Source, Spot, lower_first};

pub(super) fn defined_twice(title: &str) -> Fault {
    Fault::new(format!(
        "`{title}` is defined twice with the same number of parameters"
    ))
}

pub(super) fn syntax_fault(error: &ParseError, spot: Spot, source: &Rc<Source>) -> Fault {
    let mut location = source.at(spot);
    if error.position().is_none() || location.line > source.text.lines().count() {
        location.line = source.text.trim_end().lines().count().max(1);
        location.column = location.line_text().chars().count() + 1;
    }
    let culprit = location.line_text().chars().nth(location.column - 1);
    let fault = match (
        error.err_type(),
        culprit.and_then(|c| Some((c, lookalike(c)?))),
    ) {
        (_, Some((c, (name, plain)))) => Fault::new(format!(
            "syntax error: `{c}` (U+{:04X}) is {name}",
            c as u32
        ))
        .help(format!(
            "word processors put these in; type {plain} instead"
        )),
        (ParseErrorType::ExprTooDeep, _) => Fault::new(format!(
            "this code is nested too deep: the limit is {MAX_SOURCE_NESTING} levels"
        )),
        (ParseErrorType::FnDuplicatedDefinition(name, _), _) => defined_twice(unreserved(name)),
        _ if let Some(fault) = habit_near(&location) => return fault,
        (ParseErrorType::BadInput(LexError::MalformedChar(_)), _) => {
            Fault::new("syntax error: single quotes hold one character")
                .help("put text in \"double quotes\"")
        }
        (ParseErrorType::BadInput(LexError::UnterminatedString), _) => Fault::new(
            "syntax error: this text has no closing quote",
        )
        .help("end it with `\"` on the same line; text of several lines stands in backticks"),
        (ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)), _) if word == "this" => {
            Fault::new("syntax error: `this` belongs in a method")
                .help("a contract's condition is a closure, as in `|| this.balance >= 0`")
        }
        _ if let Some(fault) = unbalanced(source) => return fault,
        (ParseErrorType::MissingToken(mark, _), _)
            if matches!(mark.as_str(), ";" | ",")
                && let Some(fault) = missing_before(&location, mark) =>
        {
            return fault;
        }
        (other, _) => Fault::new(format!(
            "syntax error: {}",
            lower_first(&other.to_string()).replace(&format!("{SUFFIX}'"), "'")
        )),
    };
    fault.at(location)
}

/// Rhai may stumble only at the first token of the next line.
fn habit_near(location: &Location) -> Option<Fault> {
    let is_at_start = location
        .line_text()
        .chars()
        .take(location.column - 1)
        .all(char::is_whitespace);
    let above = (1..location.line)
        .rev()
        .find(|&line| !location.source.line(line).trim().is_empty());
    let is_unfinished = |&line: &usize| {
        is_at_start
            && !location
                .source
                .line(line)
                .trim_end()
                .ends_with([';', '{', '}', ','])
    };
    let above = above.filter(is_unfinished).and_then(|line| {
        foreign_syntax::in_line(&Location {
            line,
            ..location.clone()
        })
    });
    above.or_else(|| foreign_syntax::in_line(location))
}

/// What a character that only looks like Rhai is called, and what to type for it.
fn lookalike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '\u{201C}' | '\u{201D}' | '\u{201E}' => ("a curly quote", "a straight `\"`"),
        '\u{2018}' | '\u{2019}' => ("a curly quote", "a straight `'` or `\"`"),
        '\u{A0}' | '\u{202F}' | '\u{2007}' => ("a non-breaking space", "a plain space"),
        '\u{2013}' | '\u{2014}' | '\u{2212}' => ("a typographic dash", "`-`"),
        '\u{2026}' => ("an ellipsis", "dots"),
        '\u{200B}' | '\u{FEFF}' => ("an invisible character", "nothing"),
        _ => return None,
    })
}
