//! The texts in some code that it may be comparing a player's words with.

use rhai::Token;

use super::tokens::lex;
use crate::world::Text;

const MOST_WORDS: usize = 5;
/// A text that is given to any other function is a name, or something to narrate.
const COMPARISONS: [&str; 5] = [
    "contains",
    "ends_with",
    "index_of",
    "same_name",
    "starts_with",
];

/// Whether a text is a few words, and not a sentence to narrate.
pub fn could_be_typed(text: &str) -> bool {
    (1..=MOST_WORDS).contains(&text.split_whitespace().count())
        && text.ends_with(char::is_alphanumeric)
        && !text.contains(char::is_control)
}

/// Tokens are read, and not the tree, because Rhai keeps only a hash of each case of a `switch`.
pub(super) fn typable_texts(code: &str) -> Vec<Text> {
    let tokens: Vec<_> = lex(code).map(|lexeme| lexeme.token).collect();
    let text_at = |window: &[Token]| match window {
        [Token::Identifier(function), Token::LeftParen, _]
            if !COMPARISONS.contains(&function.as_str()) =>
        {
            None
        }
        [.., Token::StringConstant(text)] if could_be_typed(text) => Some(text.as_str().into()),
        [
            _,
            Token::EqualsTo | Token::NotEqualsTo,
            Token::IntegerConstant(number),
        ]
        | [Token::IntegerConstant(number), Token::DoubleArrow, _] => {
            Some(number.to_string().into())
        }
        _ => None,
    };
    tokens.windows(3).filter_map(text_at).collect()
}
