//! Tells the kinds of line apart, and whether a line is finished.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    Colon,
    Words,
    Rhai,
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        let line = plain_punctuation(line.trim_start().lines().next().unwrap_or_default());
        let line = line.trim();
        let (first, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(first, rest)| (first, rest.trim_start()));
        let is_words = match line.chars().next() {
            None | Some(';') => return Self::Blank,
            Some(':') => return Self::Colon,
            Some('(') => is_word_call(line),
            Some('\'') => {
                line.matches('\'').count() == 1
                    || line.starts_with("'(") && !line.starts_with("'('")
            }
            Some('#') => matches!(first, "#t" | "#f"),
            _ => {
                first.eq_ignore_ascii_case("ask")
                    && (!rest.starts_with('(') || starts_word_call(rest))
            }
        };
        if is_words { Self::Words } else { Self::Rhai }
    }
}

/// `(name` and then no operator, which `(n + 1)` and `(jt, "look")` are not.
fn starts_word_call(line: &str) -> bool {
    let inside = line[1..].trim_start();
    let rest = inside.trim_start_matches(|c: char| c.is_alphanumeric() || "-_?!".contains(c));
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_operator = next == "in"
        || next.starts_with(',')
        || (!next.is_empty() && next.chars().all(|c| "+-*/%<>=!&|^?.".contains(c)));
    inside.starts_with(char::is_alphabetic)
        && !is_operator
        && rest
            .chars()
            .next()
            .is_none_or(|c| c == ')' || c == '\'' || c.is_whitespace())
}

fn is_word_call(line: &str) -> bool {
    let code: String = line.split('"').step_by(2).collect();
    let code = code.split(';').next().unwrap_or_default();
    let after = code
        .rsplit_once(')')
        .map_or("", |(_, after)| after.trim_start());
    starts_word_call(line)
        && !code.contains('{')
        && !after.starts_with(['.', '*', '+', '-', '/', '[', '=', '<', '>', '%', '&', '|'])
}

/// What is still open after the lines read so far.
pub struct Balance {
    kind: LineKind,
    /// Brackets and quotes, with `*` for a block comment and `#` for raw text.
    open: Vec<char>,
    /// How many `#` end the raw text.
    hashes: usize,
    last: Option<char>,
    is_broken: bool,
    /// After `fn name()`, whose `{` may stand on the next line.
    awaits_body: bool,
}

impl Balance {
    pub fn new(kind: LineKind) -> Self {
        Self {
            kind,
            open: Vec::new(),
            hashes: 0,
            last: None,
            is_broken: false,
            awaits_body: false,
        }
    }

    pub fn read(&mut self, line: &str) {
        match self.kind {
            LineKind::Words => self.read_words(&plain_punctuation(line)),
            LineKind::Rhai => self.read_rhai(line),
            LineKind::Blank | LineKind::Colon => {}
        }
    }

    pub fn is_unfinished(&self) -> bool {
        !self.is_broken
            && (!self.open.is_empty()
                || self.awaits_body
                || self.last.is_some_and(|last| "+*/%,.=&|".contains(last)))
    }

    fn close(&mut self, opener: char) {
        self.is_broken |= self.open.pop() != Some(opener);
    }

    fn read_words(&mut self, line: &str) {
        let mut chars = line.chars();
        while let Some(c) = chars.next() {
            match (self.open.last(), c) {
                (Some('"'), '\\') => drop(chars.next()),
                (Some('"'), '"') => self.close('"'),
                (Some('"'), _) => {}
                (_, ';') => break,
                (_, '(' | '"') => self.open.push(c),
                (_, ')') => self.close('('),
                _ => {}
            }
        }
    }

    fn read_rhai(&mut self, line: &str) {
        let is_header = self.open.is_empty()
            && line
                .trim_start()
                .trim_start_matches("private ")
                .starts_with("fn ")
            && !line.contains('{');
        let mut chars = line.chars().peekable();
        while let Some(c) = chars.next() {
            match (self.open.last(), c) {
                (Some('#'), '"')
                    if chars.clone().take_while(|&c| c == '#').count() >= self.hashes =>
                {
                    chars.nth(self.hashes - 1);
                    self.close('#');
                }
                (Some('#'), _) => {}
                (Some('*'), '*') if chars.next_if_eq(&'/').is_some() => self.close('*'),
                (Some('"' | '\''), '\\') => drop(chars.next()),
                (Some('`'), '$') if chars.next_if_eq(&'{').is_some() => self.open.push('{'),
                (Some(&quote @ ('"' | '\'' | '`')), _) if c == quote => self.close(quote),
                (Some('"' | '\'' | '`'), _) => {}
                (_, '/') if chars.next_if_eq(&'*').is_some() => self.open.push('*'),
                (Some('*'), _) => {}
                (_, '/') if chars.peek() == Some(&'/') => break,
                _ if c.is_whitespace() => {}
                (_, '#') if chars.clone().find(|&c| c != '#') == Some('"') => {
                    self.hashes = 1 + chars.by_ref().take_while(|&c| c == '#').count();
                    self.last = Some(*self.open.push_mut('#'));
                }
                _ => {
                    self.last = Some(c);
                    match c {
                        '(' | '[' | '{' | '"' | '\'' | '`' => self.open.push(c),
                        ')' => self.close('('),
                        ']' => self.close('['),
                        '}' => self.close('{'),
                        _ => {}
                    }
                }
            }
        }
        self.awaits_body = is_header && self.last == Some(')');
        // These quotes cannot span lines, so waiting for more would only swallow good commands.
        self.is_broken |= matches!(self.open.last(), Some('"' | '\'')) && !line.ends_with('\\');
    }
}

pub fn ends_in_semicolon(text: &str) -> bool {
    let mut balance = Balance::new(LineKind::Rhai);
    for line in text.lines() {
        balance.read(line);
    }
    balance.last == Some(';')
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

/// What a line has between each two double quotes, in any notation.
pub fn quoted_in(line: &str) -> Vec<String> {
    let as_rhai = super::tokens::lex(line).filter_map(|it| {
        if let rhai::Token::StringConstant(text) = it.token {
            Some(text.to_string())
        } else {
            None
        }
    });
    if line.contains('"') {
        plain_punctuation(line)
            .split('"')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .chain(as_rhai)
            .collect()
    } else {
        Vec::new()
    }
}
