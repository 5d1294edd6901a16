//! Rhai's tokens, with the words that it reserves set free: `go`, `super` and `use` anywhere, and
//! any keyword after a dot.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rhai::{AST, Engine, InputStream, LexError, ParseError, Position, Token, TokenizeState};

use crate::report::{Source, Spot};
use crate::world::Text;

/// How deep brackets and operators may nest in source text.
pub const MAX_SOURCE_NESTING: usize = 400;
/// Appended to a reserved word that is used as a name, since Rhai's parser would otherwise
/// reject it again by its spelling.
pub(super) const SUFFIX: &str = "__";

const OPEN_COMMENT: &str = "/*";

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

/// What the tokens so far say of the next.
#[derive(Default)]
struct Lookbehind {
    is_member: bool,
    is_key: bool,
    /// For each open bracket, whether it is a map's.
    open: Vec<bool>,
}

thread_local! {
    static LOOKBEHIND: RefCell<Lookbehind> = RefCell::default();
    static PARSER: Engine = {
        let mut engine = Engine::new_raw();
        engine.set_max_expr_depths(MAX_SOURCE_NESTING, MAX_SOURCE_NESTING).set_max_strings_interned(0);
        #[allow(deprecated, reason = "Rhai marks this as volatile, not as outdated")]
        engine.on_parse_token(|token, _, _| LOOKBEHIND.with_borrow_mut(|behind| behind.free(token)));
        engine
    };
}

pub(super) fn compile(text: &str) -> Result<AST, ParseError> {
    LOOKBEHIND.take();
    PARSER.with(|engine| engine.compile(text))
}

impl Lookbehind {
    fn free(&mut self, token: Token) -> Token {
        match token {
            Token::MapStart
            | Token::LeftBrace
            | Token::LeftParen
            | Token::LeftBracket
            | Token::QuestionBracket => self.open.push(token == Token::MapStart),
            Token::RightBrace | Token::RightParen | Token::RightBracket => _ = self.open.pop(),
            _ => {}
        }
        let is_member = std::mem::replace(
            &mut self.is_member,
            matches!(token, Token::Period | Token::Elvis),
        );
        let leads_to_key =
            matches!(token, Token::MapStart | Token::Comma) && self.open.last() == Some(&true);
        let is_key = std::mem::replace(&mut self.is_key, leads_to_key);
        let word = match &token {
            Token::Reserved(word) if is_member || !IN_USE.contains(&word.as_str()) => word.as_str(),
            keyword if is_member && keyword.is_standard_keyword() => keyword.literal_syntax(),
            _ => return token,
        };
        // A `switch` hashes its cases as it is parsed, so a key must have its true spelling by
        // then.
        let suffix = if is_key { "" } else { SUFFIX };
        if word.starts_with(char::is_alphabetic) {
            Token::Identifier(Box::new(format!("{word}{suffix}").into()))
        } else {
            token
        }
    }
}

/// A name as the user wrote it.
pub(super) fn unreserved(name: &str) -> &str {
    let is_reserved =
        |word: &&str| rhai::is_valid_identifier(word) && !rhai::is_valid_function_name(word);
    name.strip_suffix(SUFFIX)
        .filter(is_reserved)
        .unwrap_or(name)
}

pub(super) struct Lexeme {
    pub token: Token,
    pub bytes: Range<usize>,
    /// How many brackets are open after it.
    pub depth: usize,
}

struct CharStream<'a> {
    text: &'a str,
    at: usize,
}

impl InputStream for CharStream<'_> {
    fn unget(&mut self, _: char) {
        self.at = self.text.floor_char_boundary(self.at.saturating_sub(1));
    }

    fn get_next(&mut self) -> Option<char> {
        self.peek_next().inspect(|c| self.at += c.len_utf8())
    }

    fn peek_next(&mut self) -> Option<char> {
        self.text[self.at..].chars().next()
    }
}

/// The tokens of a text, without its comments, up to its end or its first mistake.
pub(super) fn lex(text: &str) -> impl Iterator<Item = Lexeme> {
    lex_to_open_comment(text).filter(|lexeme| !matches!(lexeme.token, Token::LexError(_)))
}

/// Where a `/*` stands that is never closed.
pub(super) fn open_comment(text: &str) -> Option<Spot> {
    let last = text
        .contains(OPEN_COMMENT)
        .then(|| lex_to_open_comment(text).last())??;
    matches!(last.token, Token::LexError(_)).then(|| SpotCounter::new(text).spot(last.bytes.start))
}

/// As `lex`, with an error token at the end for a comment that is never closed.
fn lex_to_open_comment(text: &str) -> impl Iterator<Item = Lexeme> {
    let mut has_ended = false;
    let mut state: TokenizeState = PARSER.with(|engine| engine.lex([&""]).0.state);
    state.include_comments = true;
    // For each open bracket, whether it stands inside backticks.
    let mut cursor = CharStream { text, at: 0 };
    let mut open = Vec::new();
    let mut is_in_text = false;
    let lexemes = std::iter::from_fn(move || {
        if has_ended {
            return None;
        }
        let is_resuming = state.is_within_text_terminated_by.is_some();
        let start = if is_resuming {
            cursor.at
        } else {
            text.len() - text[cursor.at..].trim_start().len()
        };
        let token = rhai::get_next_token(&mut cursor, &mut state, &mut { Position::START }).0;
        match token {
            // Stop at an unclosed comment, for which Rhai's lexer would return empty tokens for
            // ever.
            Token::Comment(_) if state.comment_level > 0 => {
                has_ended = true;
                let token =
                    Token::LexError(Box::new(LexError::UnexpectedInput(OPEN_COMMENT.into())));
                return Some(Lexeme {
                    token,
                    bytes: start.min(cursor.at)..cursor.at,
                    depth: 0,
                });
            }
            Token::EOF | Token::LexError(_) => return None,
            Token::StringConstant(_) if state.is_within_text_terminated_by.is_some() => {
                return None;
            }
            Token::InterpolatedString(_) => is_in_text = true,
            Token::MapStart
            | Token::LeftBrace
            | Token::LeftParen
            | Token::LeftBracket
            | Token::QuestionBracket => open.push(std::mem::take(&mut is_in_text)),
            Token::RightBrace | Token::RightParen | Token::RightBracket
                if open.pop() == Some(true) =>
            {
                state.is_within_text_terminated_by = Some("`".into())
            }
            _ => {}
        }
        let depth = open.len() + usize::from(state.is_within_text_terminated_by.is_some());
        Some(Lexeme {
            token,
            bytes: start.min(cursor.at)..cursor.at,
            depth,
        })
    });
    lexemes.filter(|lexeme| !matches!(lexeme.token, Token::Comment(_)))
}

/// Turns rising offsets in a text into lines and columns.
pub(super) struct SpotCounter<'a> {
    text: &'a str,
    at: usize,
    spot: Spot,
}

impl<'a> SpotCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            spot: Spot::START,
        }
    }

    pub fn spot(&mut self, offset: usize) -> Spot {
        for c in self.text[std::mem::replace(&mut self.at, offset)..offset].chars() {
            let Spot { line, column } = self.spot;
            self.spot = if c == '\n' {
                Spot {
                    line: line + 1,
                    column: 1,
                }
            } else {
                Spot {
                    line,
                    column: column + 1,
                }
            };
        }
        self.spot
    }
}

/// The text of one statement or function.
#[derive(Clone)]
pub struct Excerpt {
    pub(super) source: Rc<Source>,
    pub(super) bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    /// What a pair of quotes holds, or a plain stretch between backticks.
    Quoted(Text),
    Code(Text),
}

impl Excerpt {
    pub fn text(&self) -> &str {
        &self.source.text[self.bytes.clone()]
    }

    /// Where it lies in its file.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// A copy that does not keep the rest of its file alive.
    pub fn detached(&self) -> Self {
        Self {
            source: Source::typed(self.text()),
            bytes: 0..self.bytes.len(),
        }
    }

    /// The same for every layout of it, whatever its comments.
    pub fn words(&self) -> Vec<Word> {
        let text = self.text();
        let word = |lexeme: Lexeme| match lexeme.token {
            Token::StringConstant(quoted) | Token::InterpolatedString(quoted) => {
                Word::Quoted(quoted.as_str().into())
            }
            _ => Word::Code(text[lexeme.bytes].into()),
        };
        let mut words: Vec<_> = lex(text).map(word).collect();
        words.pop_if(|last| matches!(last, Word::Code(code) if code == ";"));
        words
    }
}

/// Where text in double quotes has a `${`, which means something only in backticks.
pub fn stray_interpolations(text: &str) -> Vec<Spot> {
    let mut spotter = SpotCounter::new(text);
    let is_stray = |lexeme: &Lexeme| {
        let written = &text[lexeme.bytes.clone()];
        matches!(lexeme.token, Token::StringConstant(_))
            && written.starts_with('"')
            && written.contains("${")
    };
    lex(text)
        .filter(is_stray)
        .map(|lexeme| spotter.spot(lexeme.bytes.start))
        .collect()
}
