//! Splits a sentence's template, such as `{Actor} [take] {a thing}.`, into text, blanks and verbs.

/// How a blank may ask for its part to be named.
const FORMS: [&str; 6] = ["a", "bare", "or", "they", "them", "their"];
const ACTOR: &str = "actor";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplatePart {
    Text(String),
    Blank {
        name: String,
        form: &'static str,
        is_capital: bool,
        is_subject: bool,
    },
    /// It agrees with the part called `subject`.
    Verb {
        stem: String,
        subject: String,
        follows_pronoun: bool,
    },
}

pub struct Template {
    pub text: String,
    pub pieces: Vec<TemplatePart>,
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
}

/// What stands between `open` and `close` at the start of `text`, and what follows.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.strip_prefix(open)?.split_once(close)
}

fn verb_at(text: &str) -> Option<(&str, &str)> {
    enclosed(text, '[', ']').filter(|(stem, _)| is_word(stem) && *stem == stem.to_lowercase())
}

fn blank_at(text: &str) -> Option<(TemplatePart, &str)> {
    let (inside, rest) = enclosed(text, '{', '}')?;
    let lower = inside.to_lowercase();
    let (form, name) = match lower.split_once(' ') {
        Some((form, name)) => (FORMS.into_iter().find(|it| *it == form)?, name),
        None => ("", lower.as_str()),
    };
    let is_capital = inside.starts_with(char::is_uppercase);
    let is_subject = !matches!(form, "them" | "their")
        && (name == ACTOR || is_capital || form == "they" || verb_at(rest.trim_start()).is_some());
    is_word(name).then(|| {
        (
            TemplatePart::Blank {
                name: name.into(),
                form,
                is_capital,
                is_subject,
            },
            rest,
        )
    })
}

impl Template {
    /// Brackets that hold no blank or verb are text.
    pub fn parse(text: &str) -> Self {
        let mut pieces = Vec::new();
        let mut rest = text;
        let mut subject = (ACTOR.to_owned(), false);
        while let Some(first) = rest.chars().next() {
            if let Some((blank, after)) = blank_at(rest) {
                if let TemplatePart::Blank {
                    name,
                    form,
                    is_subject: true,
                    ..
                } = &blank
                {
                    subject = (name.clone(), *form == "they");
                }
                pieces.push(blank);
                rest = after;
            } else if let Some((stem, after)) = verb_at(rest) {
                pieces.push(TemplatePart::Verb {
                    stem: stem.into(),
                    subject: subject.0.clone(),
                    follows_pronoun: subject.1,
                });
                rest = after;
            } else {
                let end = rest[first.len_utf8()..]
                    .find(['{', '['])
                    .map_or(rest.len(), |at| at + first.len_utf8());
                match pieces.last_mut() {
                    Some(TemplatePart::Text(text)) => *text += &rest[..end],
                    _ => pieces.push(TemplatePart::Text(rest[..end].into())),
                }
                rest = &rest[end..];
            }
        }
        Self {
            text: text.into(),
            pieces,
        }
    }

    pub fn blanks(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|it| {
            if let TemplatePart::Blank { name, .. } = it {
                Some(name.as_str())
            } else {
                None
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verb_agrees_with_the_latest_subject() {
        let pieces =
            Template::parse("{thing} [cost] {price}, and {actor} [take] {a other} and [smile]")
                .pieces;
        let subjects = pieces.iter().filter_map(|it| {
            if let TemplatePart::Verb { subject, .. } = it {
                Some(subject)
            } else {
                None
            }
        });
        assert_eq!(subjects.collect::<Vec<_>>(), ["thing", "actor", "actor"]);
    }

    #[test]
    fn other_brackets_are_text() {
        let text = "[Your score] {1} {big é} é[ {";
        assert_eq!(
            Template::parse(text).pieces,
            [TemplatePart::Text(text.into())]
        );
    }
}
