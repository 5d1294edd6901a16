//! Lets scripts use words that Rhai reserves: `go`, `super` and `use` anywhere, and any keyword after a dot.

use std::cell::Cell;

use rhai::{AST, Engine, ParseError, Position, Token, TokenizeState};

/// Rhai's parser checks the spelling again, so a freed word needs another one.
const SUFFIX: &str = "__";
pub const SUPER: &str = "super__";

/// Words that Rhai reserves because it gives them a meaning.
const IN_USE: [&str; 12] = [
    "this",
    "print",
    "debug",
    "type_of",
    "eval",
    "Fn",
    "call",
    "curry",
    "is_shared",
    "is_def_var",
    "is_def_fn",
    "global",
];

thread_local! {
    static IS_AFTER_DOT: Cell<bool> = const { Cell::new(false) };
}

/// Starts afresh, since the last text may have failed to parse just after a dot.
pub fn compile(engine: &Engine, text: &str) -> Result<AST, ParseError> {
    IS_AFTER_DOT.set(false);
    engine.compile(text)
}

/// One spelling for all layouts of a statement.
pub fn compact(engine: &Engine, text: &str) -> String {
    IS_AFTER_DOT.set(false);
    engine.compact_script(text).map_or_else(|_| text.into(), |code| code.trim_end_matches(';').into())
}

pub fn map_token(token: Token, _: Position, _: &TokenizeState) -> Token {
    let is_member = IS_AFTER_DOT.replace(matches!(token, Token::Period | Token::Elvis));
    let word = match &token {
        Token::Reserved(word) if is_member || !IN_USE.contains(&word.as_str()) => word.as_str(),
        keyword if is_member && keyword.is_standard_keyword() => keyword.literal_syntax(),
        _ => return token,
    };
    if word.starts_with(char::is_alphabetic) {
        Token::Identifier(Box::new(format!("{word}{SUFFIX}").into()))
    } else {
        token
    }
}

/// A name as the user wrote it.
pub fn unreserved(name: &str) -> &str {
    let is_reserved = |word: &&str| rhai::is_valid_identifier(word) && !rhai::is_valid_function_name(word);
    name.strip_suffix(SUFFIX).filter(is_reserved).unwrap_or(name)
}
