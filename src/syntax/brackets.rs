//! Finds where a bracket or a `;` is missing. Rhai notices only further on.

use std::rc::Rc;

use rhai::Token;

use super::tokens::{Lexeme, SpotCounter, lex};
use crate::report::{Fault, Location, Source};

fn at_byte(source: &Rc<Source>, offset: usize) -> Location {
    source.at(SpotCounter::new(&source.text).spot(offset))
}

fn closer_of(token: &Token) -> Option<Token> {
    match token {
        Token::LeftBrace | Token::MapStart => Some(Token::RightBrace),
        Token::LeftParen => Some(Token::RightParen),
        Token::LeftBracket | Token::QuestionBracket => Some(Token::RightBracket),
        _ => None,
    }
}

/// Shows the line with `mark` put in after the byte `offset`.
fn missing_after(source: &Rc<Source>, offset: usize, mark: &str, problem: String) -> Fault {
    let location = at_byte(source, offset);
    let mut line: Vec<_> = location.line_text().chars().map(String::from).collect();
    line.insert((location.column - 1).min(line.len()), mark.into());
    Fault::new(format!("syntax error: {problem}"))
        .help(format!("write `{}`", line.concat().trim()))
        .at(location)
}

/// For a `;` or a `,` that belongs before the token at `error`.
pub(super) fn missing_before(error: &Location, mark: &str) -> Option<Fault> {
    let source = &error.source;
    let mut spotter = SpotCounter::new(&error.source.text);
    let is_before = |lexeme: &Lexeme| {
        let spot = spotter.spot(lexeme.bytes.start);
        (spot.line as usize, spot.column as usize) < (error.line, error.column)
    };
    let previous = lex(&source.text).take_while(is_before).last()?;
    Some(missing_after(
        source,
        previous.bytes.end,
        mark,
        format!("a `{mark}` is missing"),
    ))
}

fn indent_at(text: &str, offset: usize) -> usize {
    let line = &text[text[..offset].rfind('\n').map_or(0, |at| at + 1)..];
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The first bracket that has no partner.
pub(super) fn unbalanced(source: &Rc<Source>) -> Option<Fault> {
    let text = source.text.as_str();
    let mut open = Vec::<Lexeme>::new();
    let mut end = 0;
    // A bracket whose closer is indented less than itself is the likeliest one to lack its own
    // closer.
    let mut robbed = None;
    for lexeme in lex(text) {
        let wanted = open.last().and_then(|opener| closer_of(&opener.token));
        let is_closer = matches!(
            lexeme.token,
            Token::RightBrace | Token::RightParen | Token::RightBracket
        );
        let ends_statement = matches!(lexeme.token, Token::SemiColon | Token::Fn | Token::Let);
        match open.last() {
            Some(opener) if is_closer && wanted.as_ref() == Some(&lexeme.token) => {
                if indent_at(text, lexeme.bytes.start) < indent_at(text, opener.bytes.start) {
                    robbed.get_or_insert(opener.bytes.start);
                }
                open.pop();
            }
            Some(opener) if opener.token != Token::LeftBrace && (is_closer || ends_statement) => {
                return Some(unclosed(source, opener, end));
            }
            Some(_) if lexeme.token == Token::Fn => break,
            _ if is_closer => {
                let fault = Fault::new(format!(
                    "syntax error: this `{}` closes nothing",
                    lexeme.token
                ));
                return Some(
                    fault
                        .help("take it out, or add its partner before it")
                        .at(at_byte(source, lexeme.bytes.start)),
                );
            }
            _ => {}
        }
        end = lexeme.bytes.end;
        open.extend(closer_of(&lexeme.token).is_some().then_some(lexeme));
    }
    let opener = open.last()?;
    if opener.token != Token::LeftBrace {
        return Some(unclosed(source, opener, end));
    }
    let start = robbed
        .filter(|&it| it > opener.bytes.start)
        .unwrap_or(opener.bytes.start);
    let fault = Fault::new("syntax error: this `{` is never closed").at(at_byte(source, start));
    Some(fault.help(match robbed {
        Some(robbed) if robbed == start => "add a `}` where its block ends".into(),
        _ => format!("add a `}}` after line {}", at_byte(source, end).line),
    }))
}

fn unclosed(source: &Rc<Source>, opener: &Lexeme, end: usize) -> Fault {
    let closer = closer_of(&opener.token)
        .map(|it| it.to_string())
        .unwrap_or_default();
    let problem = format!(
        "the `{}` on line {} is never closed",
        opener.token,
        at_byte(source, opener.bytes.start).line
    );
    missing_after(source, end, &closer, problem)
}
