//! The small Markdown of a story that opts in: emphasis with `*`, links, pictures and sounds.
//! All else stays as it is written, since a story's `1)` and `==` are no list and no heading.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};
use serde::Serialize;

use super::media::{MediaKind, media_kind};

/// Each mark, with the noncharacter that stands for it where it must stay text.
const SHIELDS: [(char, char); 3] = [('*', '\u{FDD0}'), ('[', '\u{FDD1}'), ('\\', '\u{FDD2}')];
const WEB_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

/// A stretch of text that is all set alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextRun {
    /// For a picture or a sound, its description.
    pub text: String,
    pub is_emphasised: bool,
    pub is_strong: bool,
    pub target: Option<RunTarget>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunTarget {
    Web { address: String },
    Command { line: String },
    Picture { file: String },
    Sound { file: String },
}

impl TextRun {
    /// As it reads with no styles.
    pub fn plain(&self) -> String {
        let text = &self.text;
        match &self.target {
            Some(RunTarget::Web { address }) if address != text => format!("{text} ({address})"),
            Some(RunTarget::Picture { .. }) => format!("[Picture: {text}]"),
            Some(RunTarget::Sound { .. }) => format!("[Sound: {text}]"),
            _ => text.clone(),
        }
    }
}

pub fn has_marks(text: &str) -> bool {
    SHIELDS.iter().any(|&(mark, _)| text.contains(mark))
}

/// Text whose marks will stay text in whatever narration it becomes part of.
pub fn shielded(text: &str) -> String {
    SHIELDS.iter().fold(text.into(), |text, &(mark, shield)| {
        text.replace(mark, &shield.to_string())
    })
}

pub fn unshielded(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    SHIELDS.iter().fold(text, |text, &(mark, shield)| {
        text.replace(shield, &mark.to_string())
    })
}

/// Whether any of the text would be read as more than text.
pub fn is_marked_up(text: &str) -> bool {
    has_marks(text) && runs_in(text).iter().map(TextRun::plain).collect::<String>() != text
}

pub fn runs_in(source: &str) -> Vec<TextRun> {
    let mut reader = RunReader {
        source,
        ..RunReader::default()
    };
    for (event, range) in Parser::new(source).into_offset_iter() {
        reader.read(&event, range);
    }
    reader.copy_to(source.len());
    reader.runs
}

/// Copies the source, less the marks that the parser points out.
#[derive(Default)]
struct RunReader<'a> {
    source: &'a str,
    copied_to: usize,
    /// Where the latest piece inside a link ends.
    content_end: usize,
    emphases: usize,
    strengths: usize,
    /// The open link or picture: its first run, its destination, and where it ends.
    link: Option<(usize, String, usize)>,
    runs: Vec<TextRun>,
}

impl RunReader<'_> {
    fn read(&mut self, event: &Event, range: Range<usize>) {
        let is_starred = self.source[range.clone()].starts_with('*');
        match event {
            Event::Start(Tag::Emphasis) if is_starred => {
                self.skip(range.start, 1);
                self.emphases += 1;
            }
            Event::End(TagEnd::Emphasis) if is_starred => {
                self.skip(range.end - 1, 1);
                self.emphases -= 1;
            }
            Event::Start(Tag::Strong) if is_starred => {
                self.skip(range.start, 2);
                self.strengths += 1;
            }
            Event::End(TagEnd::Strong) if is_starred => {
                self.skip(range.end - 2, 2);
                self.strengths -= 1;
            }
            Event::Start(
                Tag::Link {
                    link_type: LinkType::Inline,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type: LinkType::Inline,
                    dest_url,
                    ..
                },
            ) if self.link.is_none() => {
                let is_image = matches!(event, Event::Start(Tag::Image { .. }));
                self.skip(range.start, if is_image { 2 } else { 1 });
                self.content_end = self.copied_to;
                self.link = Some((self.runs.len(), dest_url.to_string(), range.end));
            }
            Event::End(tag @ (TagEnd::Link | TagEnd::Image)) => self.end_link(*tag, range.end),
            Event::Text(text) if self.is_escaped(text, range.start) => {
                self.skip(range.start - 1, 1);
            }
            _ => {}
        }
        if !matches!(event, Event::Start(_)) {
            self.content_end = range.end;
        }
    }

    fn is_escaped(&self, text: &str, start: usize) -> bool {
        text.starts_with(['*', '[', ']', '!'])
            && start > self.copied_to.max(self.content_end)
            && self.source[..start].ends_with('\\')
    }

    fn end_link(&mut self, tag: TagEnd, end: usize) {
        let Some((first, destination, _)) = self.link.take_if(|link| link.2 == end) else {
            return;
        };
        self.copy_to(self.content_end);
        self.copied_to = end;
        let words: String = self.runs[first..].iter().map(|it| &*it.text).collect();
        let destination = unshielded(destination);
        let target = match tag {
            TagEnd::Image if media_kind(&destination) == Some(MediaKind::Sound) => {
                RunTarget::Sound { file: destination }
            }
            TagEnd::Image => RunTarget::Picture { file: destination },
            _ if WEB_SCHEMES.iter().any(|it| destination.starts_with(it)) => RunTarget::Web {
                address: destination,
            },
            _ if destination.is_empty() => RunTarget::Command {
                line: words.clone(),
            },
            _ => RunTarget::Command { line: destination },
        };
        let style = self.runs.drain(first..).next().unwrap_or_default();
        self.runs.push(TextRun {
            text: words,
            target: Some(target),
            ..style
        });
    }

    fn skip(&mut self, start: usize, length: usize) {
        self.copy_to(start);
        self.copied_to = start + length;
    }

    fn copy_to(&mut self, end: usize) {
        if end > self.copied_to {
            self.runs.push(TextRun {
                text: unshielded(self.source[self.copied_to..end].into()),
                is_emphasised: self.emphases > 0,
                is_strong: self.strengths > 0,
                target: None,
            });
            self.copied_to = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn plain(source: &str) -> String {
        runs_in(source).iter().map(TextRun::plain).collect()
    }

    #[test]
    fn marks_become_styles_and_targets() {
        let runs = runs_in("A *dim* ***old*** [door](<open door>), [north]().");
        let styles: Vec<_> = runs
            .iter()
            .map(|it| (it.is_emphasised, it.is_strong))
            .collect();
        assert_eq!(styles[1..4], [(true, false), (false, false), (true, true)]);
        let command = |line: &str| Some(RunTarget::Command { line: line.into() });
        assert_eq!(runs[5].target, command("open door"));
        assert_eq!(runs[7].target, command("north"));
        assert_eq!(
            plain(r"![Waves](sea.ogg) ![A boat](boat.png) [Us](https://example.org) \*x\*"),
            "[Sound: Waves] [Picture: A boat] Us (https://example.org) *x*"
        );
    }

    #[test]
    fn all_else_is_left_as_written() {
        for text in [
            "\n== Hall ==",
            "  1) my_old_hat &amp; _this_ <b>`x`</b>",
            "[Your score has gone up by 5.]\n\n* * *\n2 * 3",
        ] {
            assert_eq!(plain(text), text);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Config::default() })]

        #[test]
        fn shielded_text_stays_text(text in r"[*\[\]()!\\<>_`aé \n]{0,24}") {
            runs_in(&text);
            prop_assert_eq!(plain(&shielded(&text)), text);
        }
    }
}
