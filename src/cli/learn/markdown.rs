//! A lesson's Markdown, for a terminal.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// Prose is hard to read in longer lines.
const WIDEST: usize = 100;

/// Paragraphs are wrapped and code is indented. What is to be typed has the prompt's mark before it.
pub fn as_text(markdown: &str) -> String {
    let width = textwrap::termwidth().min(WIDEST);
    let mut blocks = Vec::new();
    let mut text = String::new();
    let mut address = String::new();
    let mut indents = ("", "");
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
                text.push_str(&words)
            }
            Event::Code(code) => text.extend(["`", &code, "`"]),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(Tag::Item) => indents = ("- ", "  "),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if ["prompt", "predict"].contains(&&*info) =>
            {
                indents = ("    > ", "");
            }
            Event::Start(Tag::CodeBlock(_)) => indents = ("    ", ""),
            Event::End(TagEnd::CodeBlock) => {
                let code = std::mem::take(&mut text);
                blocks.push(textwrap::indent(
                    code.trim_end(),
                    std::mem::take(&mut indents).0,
                ));
            }
            Event::Start(Tag::Link { dest_url, .. }) => address = dest_url.to_string(),
            Event::End(TagEnd::Link) => text.extend([" (", &address, ")"]),
            Event::Start(Tag::List(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_) | TagEnd::HtmlBlock,
            ) if !text.is_empty() => {
                let (first, later) = std::mem::take(&mut indents);
                let options = textwrap::Options::new(width)
                    .initial_indent(first)
                    .subsequent_indent(later);
                let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
                blocks.push(textwrap::fill(&std::mem::take(&mut text), options));
            }
            _ => {}
        }
    }
    blocks.join("\n\n")
}
