//! Reads an `assignment.md`. Any Markdown will do; `docs/course.md` says what makes it a lesson.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};
use serde::Serialize;

use super::TEXT_FILE;
use crate::host::Host;
use crate::report::Outcome;
use crate::transcript::gather;

/// All its prose is Markdown.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AssignmentText {
    pub title: String,
    pub introduction: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonStep {
    pub title: String,
    /// Without the hints or the prediction's explanation, but with its `predict` block.
    pub text: String,
    /// The name of the transcript that checks it.
    pub test: Option<String>,
    /// From the gentlest.
    pub hints: Vec<String>,
    pub prediction: Option<Prediction>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prediction {
    pub code: String,
    /// For when the guess has been made.
    pub explanation: String,
}

/// The blocks at the top level, each with its bytes and its own plain text.
fn blocks(markdown: &str) -> Vec<(Option<Tag<'_>>, Range<usize>, String)> {
    let mut blocks = Vec::<(_, Range<usize>, String)>::new();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        match (event, blocks.last_mut().filter(|it| bytes.start < it.1.end)) {
            (Event::Text(text) | Event::Code(text), Some(block)) => block.2.push_str(&text),
            (_, Some(_)) => {}
            (Event::Start(tag), None) => blocks.push((Some(tag), bytes, String::new())),
            (_, None) => blocks.push((None, bytes, String::new())),
        }
    }
    blocks
}

fn unquoted(quote: &str) -> String {
    let inside = |line: &str| {
        let rest = line.trim_start().strip_prefix('>').unwrap_or(line);
        rest.strip_prefix(' ').unwrap_or(rest).to_owned()
    };
    Vec::from_iter(quote.lines().map(inside)).join("\n")
}

impl LessonStep {
    /// Answers whether the quote was one that is held back.
    fn take_quote(&mut self, quote: &str) -> bool {
        if let Some(hint) = quote.strip_prefix("Hint:") {
            self.hints.push(hint.trim().into());
        } else if let Some((why, prediction)) =
            quote.strip_prefix("Why:").zip(self.prediction.as_mut())
        {
            prediction.explanation = why.trim().into();
        } else {
            return false;
        }
        true
    }
}

impl AssignmentText {
    /// Its steps know of no tests yet.
    pub fn parse(markdown: &str) -> Self {
        let mut whole = Self::default();
        for (tag, bytes, plain) in blocks(markdown) {
            let source = markdown[bytes].trim_end();
            match (tag, whole.steps.last_mut()) {
                (
                    Some(Tag::Heading {
                        level: HeadingLevel::H1,
                        ..
                    }),
                    None,
                ) if whole.title.is_empty() => {
                    whole.title = plain;
                    continue;
                }
                (
                    Some(Tag::Heading {
                        level: HeadingLevel::H2,
                        ..
                    }),
                    _,
                ) => {
                    // Progress knows a step by its title.
                    let is_taken = whole.steps.iter().any(|it| it.title == plain);
                    let number = whole.steps.len() + 1;
                    whole.steps.push(LessonStep {
                        title: if is_taken {
                            format!("{plain} ({number})")
                        } else {
                            plain
                        },
                        ..LessonStep::default()
                    });
                    continue;
                }
                (Some(Tag::BlockQuote(_)), Some(step)) => {
                    let is_held_back = step.take_quote(&unquoted(source));
                    if is_held_back {
                        continue;
                    }
                }
                (Some(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Some(step))
                    if &*info == "predict" =>
                {
                    step.prediction.get_or_insert_default().code = plain.trim().into();
                }
                _ => {}
            }
            let text = whole
                .steps
                .last_mut()
                .map_or(&mut whole.introduction, |it| &mut it.text);
            text.extend([source, "\n\n"]);
        }
        whole
    }

    /// Each step is checked by the transcript in `folder` that has its title, unless that is hidden.
    pub fn read(host: &dyn Host, folder: &Path) -> Outcome<Self> {
        let mut whole = Self::parse(&host.read_text(&folder.join(TEXT_FILE))?);
        let cases = gather(host, &[folder.into()]).unwrap_or_default();
        let tests = cases.iter().filter_map(|case| case.read(host).ok());
        for test in tests.filter(|it| !it.headers().is_hidden && !it.lacks_model(host)) {
            let title = test.title().replace('`', "");
            if let Some(step) = whole
                .steps
                .iter_mut()
                .find(|it| it.title.eq_ignore_ascii_case(&title))
            {
                step.test = Some(test.name);
            }
        }
        Ok(whole)
    }
}
