//! Decides whether one command got back what it should.

use std::fmt::Write;
use std::sync::LazyLock;

use regex_lite::Regex;
use similar::{ChangeTag, TextDiff};

use super::answers;
use super::format::{ERROR, Exchange, Transcript};
use super::headers::Compare;
use super::pattern::{self, ANY_LINES};
use super::replay::{Channel, InputConsumer, Reply};
use crate::report::abridge;
use crate::syntax::{LineKind, ends_in_semicolon};

/// How many lines beyond those expected a diff shows, at each end.
const EXTRA_LINES_SHOWN: usize = 50;
const ERROR_LINES_SHOWN: usize = 20;

pub struct Judge<'a> {
    pub transcript: &'a Transcript,
    pub is_strict: bool,
}

/// How a value is shown, in either notation. Narration seldom looks like that.
fn is_literal(line: &str) -> bool {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"^(true|false|#t|#f|-?[\d.e]+|".*"|'.+'|\[.*\]|#\{.*\}|#<.*>|(vector|table)?\(.*\))$"#;
        Regex::new(pattern).expect("the pattern is sound")
    });
    line != ANY_LINES && !line.starts_with("[..]") && LITERAL.is_match(line)
}

/// Whether the last expected line stands for the command's answer. Only a model can tell for sure.
fn expects_answer(exchange: &Exchange, reply: &Reply, model: Option<&Reply>) -> bool {
    static PRINTING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(^|[^.\w])(print|debug) *\(|\((print|debug) ").expect("the pattern is sound")
    });
    let input = exchange.input.join("\n");
    let is_for_prompt = reply.reader == Some(InputConsumer::Prompt);
    let Some(last) = exchange.expected().last().filter(|&last| last != ANY_LINES) else {
        return false;
    };
    match (model, LineKind::of(&input)) {
        (Some(model), _) => model.has(Channel::Answer),
        _ if PRINTING.is_match(&input) => false,
        (_, LineKind::Words) => {
            is_literal(last)
                || is_for_prompt
                    && last
                        .chars()
                        .all(|c| c.is_alphanumeric() || "-_".contains(c))
        }
        (_, LineKind::Rhai) => is_for_prompt && !ends_in_semicolon(&input) && is_literal(last),
        _ => false,
    }
}

/// A script that reads the test's own lines would keep them from ever running.
fn was_swallowed(exchange: &Exchange, reply: &Reply, model: Option<&Reply>) -> bool {
    let input = exchange.input.join("\n");
    let is_code = LineKind::of(&input) == LineKind::Rhai
        && input.contains('(')
        && input.ends_with([';', ')', ']']);
    reply.reader == Some(InputConsumer::Script)
        && model.map_or(is_code, |model| model.reader == Some(InputConsumer::Prompt))
}

fn by_value(lines: &[impl AsRef<str>]) -> Vec<String> {
    lines
        .iter()
        .map(|line| answers::by_value(line.as_ref()))
        .collect()
}

fn contrast(expected: &[impl AsRef<str>], actual: &[String]) -> String {
    let told = |lines: Vec<&str>| {
        if lines.is_empty() {
            "no answer".into()
        } else {
            abridge(lines.join("\n"))
        }
    };
    let expected = expected.iter().map(AsRef::as_ref).collect();
    let actual = actual.iter().map(AsRef::as_ref).collect();
    format!("expected: {}\n but got: {}\n", told(expected), told(actual))
}

/// As `contrast`, with a word for someone who printed the answer.
fn wrong_answer(expected: &[impl AsRef<str>], reply: &Reply) -> String {
    let answer = reply.on(Channel::Answer);
    // A method that gave no answer shows as `()` inside a list.
    let lacks_a_value = answer.is_empty() || answer.iter().any(|line| line.contains("()"));
    let help = reply
        .on(Channel::Print)
        .pop()
        .filter(|_| lacks_a_value)
        .map(|printed| {
            format!(
                "help: it printed `{}`, but a method's answer is the value of its last statement\n",
                abridge(printed)
            )
        });
    let wanted = Vec::from_iter(expected.iter().map(AsRef::as_ref)).join("\n");
    let help = help.unwrap_or_else(|| answers::explain_difference(&wanted, &answer.join("\n")));
    contrast(expected, &answer) + help.as_str()
}

impl Judge<'_> {
    /// What `--update` writes. The rest of an error would show a student the model's source.
    pub fn recorded(&self, reply: &Reply) -> Vec<String> {
        let mut lines = self.counted(reply);
        let error = reply.on(Channel::Error);
        if self.is_strict && error.len() > 1 && lines.ends_with(&error) {
            lines.splice(lines.len() - error.len() + 1.., [ANY_LINES.into()]);
        }
        lines
    }

    /// The lines of a reply that are compared.
    fn counted(&self, reply: &Reply) -> Vec<String> {
        let is_expected = |line: &str| {
            let mut patterns = self
                .transcript
                .exchanges
                .iter()
                .flat_map(Exchange::expected);
            patterns.any(|it| pattern::matches_line(it, line))
        };
        reply.texts(|(channel, line)| match self.transcript.headers.compare {
            Compare::Everything => true,
            Compare::Narration => *channel != Channel::Print || is_expected(line),
            Compare::Answers | Compare::Model => {
                matches!(channel, Channel::Answer | Channel::Error)
            }
        })
    }

    /// What is wrong, as lines of text. `model` is what the teacher's solution got back.
    pub fn complaint(
        &self,
        exchange: &Exchange,
        reply: &Reply,
        model: Option<&Reply>,
    ) -> Option<String> {
        let (expected, compare): (Vec<_>, _) = (
            exchange.expected().collect(),
            self.transcript.headers.compare,
        );
        let actual = self.counted(reply);
        let mismatch = || (!pattern::matches(&expected, &actual)).then(|| diff(&expected, &actual));
        if !self.is_strict {
            return mismatch();
        }
        let errors = reply.on(Channel::Error);
        let answer = reply.on(Channel::Answer);
        // Against a model, an `error:` line only allows one.
        let wants_error = exchange.expects_error()
            && (compare != Compare::Model || model.unwrap_or(reply).has(Channel::Error));
        if !errors.is_empty() && !wants_error {
            return Some(
                errors
                    .iter()
                    .take(ERROR_LINES_SHOWN)
                    .map(|line| abridge(line.clone()) + "\n")
                    .collect(),
            );
        }
        if exchange.input.is_empty() {
            return mismatch().filter(|_| compare == Compare::Everything);
        }
        if reply.reader.is_none() {
            return Some(
                "this command never ran: the test had ended, or run out of time (--max-seconds)\n"
                    .into(),
            );
        }
        if was_swallowed(exchange, reply, model) {
            return Some("a script took this line as its input, so it never ran\n".into());
        }
        if errors.is_empty() && wants_error {
            return Some(contrast(&["an error"], &answer));
        }
        let lacks_answer =
            !wants_error && answer.is_empty() && expects_answer(exchange, reply, model);
        match compare {
            Compare::Everything | Compare::Narration => mismatch().or_else(|| {
                lacks_answer.then(|| {
                    "the last line was printed, but it must be the method's answer\n".into()
                })
            }),
            Compare::Model => {
                let wanted = model?.on(Channel::Answer);
                (by_value(&wanted) != by_value(&answer)).then(|| wrong_answer(&wanted, reply))
            }
            Compare::Answers if wants_error => {
                let wanted = expected.iter().find(|line| line.starts_with(ERROR))?;
                (!pattern::matches_line(wanted, &errors[0]))
                    .then(|| contrast(&[wanted], &errors[..1]))
            }
            Compare::Answers => {
                // Narration may have been recorded above the answer.
                let last = &expected[expected.len().saturating_sub(answer.len().max(1))..];
                let patterns = by_value(last);
                let patterns: Vec<_> = patterns.iter().map(String::as_str).collect();
                let is_right = last.last() == Some(&ANY_LINES)
                    || pattern::matches(&patterns, &by_value(&answer));
                (lacks_answer || !answer.is_empty() && !is_right).then(|| wrong_answer(last, reply))
            }
        }
    }
}

/// The error that only a `...` accounts for, if there is one.
pub fn swallowed_error<'a>(exchange: &Exchange, reply: &'a Reply) -> Option<&'a str> {
    let (_, error) = reply.lines.iter().find(|line| line.0 == Channel::Error)?;
    let is_spelt_out = exchange.expects_error()
        || exchange
            .expected()
            .any(|it| pattern::matches_line(it, error));
    (!is_spelt_out).then_some(error)
}

fn diff(expected: &[&str], actual: &[String]) -> String {
    // A runaway's output would bury the error at its end.
    let head = expected.len() + EXTRA_LINES_SHOWN;
    let tail = actual.len().saturating_sub(EXTRA_LINES_SHOWN);
    let abridged = (head + 1 < tail).then(|| {
        [
            &actual[..head],
            &[format!("({} more lines)", tail - head)],
            &actual[tail..],
        ]
        .concat()
    });
    // A line that a pattern matches is no difference.
    let actual = pattern::aligned(expected, abridged.as_deref().unwrap_or(actual));
    let mut text = String::new();
    for change in TextDiff::from_slices(expected, &actual).iter_all_changes() {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        let _ = writeln!(text, "{sign} {}", abridge(change.value().into()));
    }
    text
}
