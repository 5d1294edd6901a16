//! Tells the kinds of line apart, and whether a line is finished.

use super::words::plain_punctuation;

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
        let (first, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim_start()));
        let is_words = match line.chars().next() {
            None | Some(';') => return Self::Blank,
            Some(':') => return Self::Colon,
            Some('(') => is_word_call(line),
            Some('\'') => line.matches('\'').count() == 1 || line.starts_with("'(") && !line.starts_with("'('"),
            Some('#') => matches!(first, "#t" | "#f"),
            _ => first.eq_ignore_ascii_case("ask") && (!rest.starts_with('(') || starts_word_call(rest)),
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
        && rest.chars().next().is_none_or(|c| c == ')' || c == '\'' || c.is_whitespace())
}

fn is_word_call(line: &str) -> bool {
    let code: String = line.split('"').step_by(2).collect();
    let code = code.split(';').next().unwrap_or_default();
    let after = code.rsplit_once(')').map_or("", |(_, after)| after.trim_start());
    starts_word_call(line)
        && !code.contains('{')
        && !after.starts_with(['.', '*', '+', '-', '/', '[', '=', '<', '>', '%', '&', '|'])
}

/// What is still open after the lines read so far.
pub struct Balance {
    kind: LineKind,
    /// Brackets and quotes, with `*` for a block comment.
    open: Vec<char>,
    last: Option<char>,
    is_broken: bool,
    /// After `fn name()`, whose `{` may stand on the next line.
    awaits_body: bool,
}

impl Balance {
    pub fn new(kind: LineKind) -> Self {
        Self { kind, open: Vec::new(), last: None, is_broken: false, awaits_body: false }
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
            && (!self.open.is_empty() || self.awaits_body || self.last.is_some_and(|last| "+*/%,.=&|".contains(last)))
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
            && line.trim_start().trim_start_matches("private ").starts_with("fn ")
            && !line.contains('{');
        let mut chars = line.chars().peekable();
        while let Some(c) = chars.next() {
            match (self.open.last(), c) {
                (Some('*'), '*') if chars.next_if_eq(&'/').is_some() => self.close('*'),
                (Some('"' | '\''), '\\') => drop(chars.next()),
                (Some('`'), '$') if chars.next_if_eq(&'{').is_some() => self.open.push('{'),
                (Some(&quote @ ('"' | '\'' | '`')), _) if c == quote => self.close(quote),
                (Some('"' | '\'' | '`'), _) => {}
                (_, '/') if chars.next_if_eq(&'*').is_some() => self.open.push('*'),
                (Some('*'), _) => {}
                (_, '/') if chars.peek() == Some(&'/') => break,
                _ if c.is_whitespace() => {}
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
    text.lines().for_each(|line| balance.read(line));
    balance.last == Some(';')
}
