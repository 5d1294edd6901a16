//! Reads a protocol and builds its automaton in one pass.

use std::iter::Peekable;
use std::str::Chars;

use super::{Protocol, ProtocolPosition};
use crate::world::{MAX_NESTING, Symbol};

#[derive(Debug, thiserror::Error)]
pub enum ProtocolError {
    #[error("a message is missing before `{0}`")]
    MissingBefore(char),
    #[error("a message is missing at its end")]
    MissingAtEnd,
    #[error("a `(` is never closed")]
    Unclosed,
    #[error("a `)` has no `(` before it")]
    Unopened,
    #[error("`{0}` has no meaning in a protocol")]
    Stray(char),
    #[error(
        "it is too large: the limit is 255 mentions of messages, in {MAX_NESTING} levels of \
         brackets"
    )]
    TooLarge,
}

/// What is known of a part of the expression.
#[derive(Default)]
struct Fragment {
    may_be_empty: bool,
    first: Vec<ProtocolPosition>,
    last: Vec<ProtocolPosition>,
}

struct Parser<'a> {
    chars: Peekable<Chars<'a>>,
    protocol: Protocol,
    intern: &'a dyn Fn(&str) -> Symbol,
}

impl Protocol {
    pub fn parse(text: &str, intern: &dyn Fn(&str) -> Symbol) -> Result<Self, ProtocolError> {
        let protocol = Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            messages: Vec::new(),
            follow: vec![Vec::new()],
            ends: Vec::new(),
        };
        let mut parser = Parser {
            chars: text.chars().peekable(),
            protocol,
            intern,
        };
        let whole = parser.choice(0)?;
        if parser.peek().is_some() {
            return Err(ProtocolError::Unopened);
        }
        parser.protocol.follow[0] = whole.first;
        parser.protocol.ends = whole
            .last
            .into_iter()
            .chain(whole.may_be_empty.then_some(0))
            .collect();
        Ok(parser.protocol)
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<char> {
        while self.chars.next_if(|c| c.is_whitespace()).is_some() {}
        self.chars.peek().copied()
    }

    fn accept(&mut self, wanted: &str) -> Option<char> {
        self.peek();
        self.chars.next_if(|&c| wanted.contains(c))
    }

    fn link(&mut self, from: &[ProtocolPosition], to: &[ProtocolPosition]) {
        for &at in from {
            let follow = &mut self.protocol.follow[usize::from(at)];
            follow.extend(to);
            follow.sort_unstable();
            follow.dedup();
        }
    }

    fn choice(&mut self, depth: usize) -> Result<Fragment, ProtocolError> {
        let mut all = self.sequence(depth)?;
        while self.accept("|").is_some() {
            let other = self.sequence(depth)?;
            all = Fragment {
                may_be_empty: all.may_be_empty || other.may_be_empty,
                first: [all.first, other.first].concat(),
                last: [all.last, other.last].concat(),
            };
        }
        Ok(all)
    }

    fn sequence(&mut self, depth: usize) -> Result<Fragment, ProtocolError> {
        let mut all = self.repetition(depth)?;
        while self.peek().is_some_and(|c| c != '|' && c != ')') {
            let mut next = self.repetition(depth)?;
            self.link(&all.last, &next.first);
            all.first
                .extend(next.first.iter().filter(|_| all.may_be_empty));
            next.last
                .extend(all.last.iter().filter(|_| next.may_be_empty));
            all = Fragment {
                may_be_empty: all.may_be_empty && next.may_be_empty,
                first: all.first,
                last: next.last,
            };
        }
        Ok(all)
    }

    fn repetition(&mut self, depth: usize) -> Result<Fragment, ProtocolError> {
        let mut part = self.atom(depth)?;
        while let Some(times) = self.accept("*+?") {
            part.may_be_empty |= times != '+';
            if times != '?' {
                self.link(&part.last, &part.first);
            }
        }
        Ok(part)
    }

    fn atom(&mut self, depth: usize) -> Result<Fragment, ProtocolError> {
        match self.peek().ok_or(ProtocolError::MissingAtEnd)? {
            '(' if depth >= MAX_NESTING => Err(ProtocolError::TooLarge),
            '(' => {
                self.chars.next();
                let inside = self.choice(depth + 1)?;
                self.accept(")")
                    .map(|_| inside)
                    .ok_or(ProtocolError::Unclosed)
            }
            c @ ('|' | ')' | '*' | '+' | '?') => Err(ProtocolError::MissingBefore(c)),
            c if is_name_character(c) => {
                let name: String =
                    std::iter::from_fn(|| self.chars.next_if(|&c| is_name_character(c))).collect();
                self.protocol.messages.push((self.intern)(&name));
                self.protocol.follow.push(Vec::new());
                let position = ProtocolPosition::try_from(self.protocol.messages.len())
                    .map_err(|_| ProtocolError::TooLarge)?;
                Ok(Fragment {
                    may_be_empty: false,
                    first: vec![position],
                    last: vec![position],
                })
            }
            c => Err(ProtocolError::Stray(c)),
        }
    }
}
