//! The words for text that does not parse.

use std::rc::Rc;

use rhai::{LexError, ParseError, ParseErrorType};

use super::tokens::{MAX_SOURCE_NESTING, SUFFIX, unreserved};
use crate::report::{Fault, Source, Spot, lower_first};

pub(super) fn defined_twice(title: &str) -> Fault {
    Fault::new(format!("`{title}` is defined twice with the same number of parameters"))
}

pub(super) fn syntax_fault(error: &ParseError, spot: Spot, source: &Rc<Source>) -> Fault {
    let mut location = source.at(spot);
    if error.position().is_none() || location.line > source.text.lines().count() {
        location.line = source.text.trim_end().lines().count().max(1);
        location.column = location.line_text().chars().count() + 1;
    }
    let culprit = location.line_text().chars().nth(location.column - 1);
    let fault = match (error.err_type(), culprit.and_then(|c| Some((c, lookalike(c)?)))) {
        (_, Some((c, (name, plain)))) => Fault::new(format!("syntax error: `{c}` (U+{:04X}) is {name}", c as u32))
            .help(format!("word processors put these in; type {plain} instead")),
        (ParseErrorType::ExprTooDeep, _) => {
            Fault::new(format!("this code is nested too deep: the limit is {MAX_SOURCE_NESTING} levels"))
        }
        (ParseErrorType::FnDuplicatedDefinition(name, _), _) => defined_twice(unreserved(name)),
        (ParseErrorType::BadInput(LexError::MalformedChar(_)), _) => {
            Fault::new("syntax error: single quotes hold one character").help("put text in \"double quotes\"")
        }
        (ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)), _) if word == "this" => {
            Fault::new("syntax error: `this` belongs in a method")
                .help("a contract's condition is a closure, as in `|| this.balance >= 0`")
        }
        (ParseErrorType::UnknownOperator(operator) | ParseErrorType::Reserved(operator), _)
            if matches!(operator.as_str(), "++" | "--") =>
        {
            Fault::new(format!("syntax error: Rhai has no `{operator}`")).help(format!("write `{}= 1`", &operator[1..]))
        }
        (other, _) => {
            Fault::new(format!("syntax error: {}", lower_first(&other.to_string()).replace(&format!("{SUFFIX}'"), "'")))
        }
    };
    fault.at(location)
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
