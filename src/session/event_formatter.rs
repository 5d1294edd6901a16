//! Events as lines of text, for every front end that shows text.

use std::io;

use crate::report::{Event, Fault, Sent, counted};

const MAX_INDENT: usize = 40;
/// Beyond this, a traced message's line goes out without waiting for its answer.
const MOST_WAITING: usize = 20_000;

pub enum OutputItem {
    Line(String),

    Note(String),
    /// One that the command survived.
    Fault(Fault),
    /// That one again, so many more times.
    Repeated(Fault, u64),
    /// What has no words of its own, or ends a request.
    Other(Event),
}

impl OutputItem {
    /// The note for `Repeated`.
    pub fn count_of(fault: &Fault, times: u64) -> String {
        format!(
            "this error happened {}: {}",
            counted(times as usize, "more time"),
            fault.message()
        )
    }
}

/// A traced message's line holds its answer, so all that follows it waits until the outermost
/// message returns.
#[derive(Default)]
pub struct EventFormatter {
    waiting: Vec<OutputItem>,
    /// For each message in progress, where its line is among those waiting.
    open: Vec<Option<usize>>,
    /// Whether the front end takes narration with Markdown as `Other`, and sets its runs itself.
    pub sets_type: bool,
}

fn describe(sent: &Sent) -> String {
    let Sent {
        sender,
        receiver,
        message,
        args,
        tried,
        is_super,
        ..
    } = sent;
    let from = if *is_super {
        "super"
    } else {
        sender.as_ref().map_or("prompt", |sender| &sender.name)
    };
    format!(
        "{from} -> {}.{message}({}) [{}]",
        receiver.name,
        args.join(", "),
        tried.join(" > ")
    )
}

impl EventFormatter {
    pub fn word(
        &mut self,
        event: Event,
        mut out: impl FnMut(OutputItem) -> io::Result<()>,
    ) -> io::Result<()> {
        let piece = match event {
            Event::Narration {
                text,
                hearer: Some(hearer),
                ..
            }
            | Event::Display {
                text,
                hearer: Some(hearer),
                ..
            } => {
                let lines = text
                    .trim_start_matches('\n')
                    .split('\n')
                    .map(|line| format!("[to {}] {line}", hearer.name));
                OutputItem::Line(lines.collect::<Vec<_>>().join("\n"))
            }
            Event::Narration { ref runs, .. } if self.sets_type && !runs.is_empty() => {
                OutputItem::Other(event)
            }
            Event::Narration { text, .. }
            | Event::Display { text, .. }
            | Event::Print { text }
            | Event::Product { text } => OutputItem::Line(text),
            Event::Note { text } => OutputItem::Note(text),
            Event::Fault { fault } => OutputItem::Fault(fault),
            Event::Repeated { fault, times } => OutputItem::Repeated(fault, times),
            Event::Untraced { messages } => {
                OutputItem::Line(format!("and {messages} more messages"))
            }
            Event::SlotChanged { .. } | Event::Stepped { .. } | Event::Reserve => return Ok(()),
            Event::Progress { .. } => return out(OutputItem::Other(event)),
            Event::Frame { .. } | Event::Picture { .. } => OutputItem::Other(event),
            Event::Sent(sent) => {
                let indent = "  ".repeat(self.open.len().min(MAX_INDENT));
                self.open.push(Some(self.waiting.len()));
                OutputItem::Line(indent + describe(&sent).as_str())
            }
            Event::Answered { value } => {
                if let Some(OutputItem::Line(line)) =
                    self.open.pop().flatten().map(|at| &mut self.waiting[at])
                {
                    line.extend([" => ", value.as_deref().unwrap_or("failed")]);
                }
                return if self.open.is_empty() {
                    self.flush(out)
                } else {
                    Ok(())
                };
            }
            Event::Question { .. } | Event::Answer { .. } | Event::Failed { .. } => {
                self.open.clear();
                OutputItem::Other(event)
            }
        };
        if self.open.is_empty() && self.waiting.is_empty() {
            return out(piece);
        }
        self.waiting.push(piece);
        if self.open.is_empty() || self.waiting.len() > MOST_WAITING {
            self.flush(out)
        } else {
            Ok(())
        }
    }

    /// Lets out all that waits, as it must before the user is asked for a line.
    pub fn flush(&mut self, out: impl FnMut(OutputItem) -> io::Result<()>) -> io::Result<()> {
        self.open.fill(None);
        self.waiting.drain(..).try_for_each(out)
    }
}
