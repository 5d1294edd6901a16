//! One line of JSON for each request.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use crate::report::{Event, Fault, Picture};
use crate::session::OutputItem;

/// What the running request has said so far.
#[derive(Default)]
pub struct JsonReply {
    /// Its lines, each ended by a line break. One text takes a fraction of the memory of many.
    pub output: String,
    tick_errors: Vec<(Fault, u64)>,
    question: Option<String>,
    picture: Option<Picture>,
}

impl JsonReply {
    /// Answers the event that ends the request, if this is it.
    pub fn add(&mut self, piece: OutputItem) -> Option<Event> {
        match piece {
            OutputItem::Line(text) => self.output.extend([&text, "\n"]),
            OutputItem::Note(text) => self.output.extend(["note: ", &text, "\n"]),
            OutputItem::Fault(fault) => self.tick_errors.push((fault, 1)),
            OutputItem::Repeated(fault, times) => {
                let same = self
                    .tick_errors
                    .iter_mut()
                    .find(|(it, _)| it.to_string() == fault.to_string());
                if let Some((_, count)) = same {
                    *count += times;
                }
            }
            OutputItem::Other(Event::Question { prompt }) => self.question = Some(prompt),
            OutputItem::Other(Event::Picture { picture }) => self.picture = Some(picture),
            OutputItem::Other(event) => return Some(event),
        }
        None
    }

    /// It is written piece by piece, since a copy of a flood of output would double it.
    pub fn write(&self, ending: &Event, out: &mut impl Write) -> io::Result<()> {
        write!(
            out,
            "{{\"ok\":{},\"output\":[",
            matches!(ending, Event::Answer { .. })
        )?;
        for (index, line) in self.output.split_terminator('\n').enumerate() {
            out.write_all(if index > 0 { b"," } else { b"" })?;
            serde_json::to_writer(&mut *out, line)?;
        }
        match ending {
            Event::Failed { fault } => write!(out, "],\"error\":{}", json!(fault))?,
            Event::Answer {
                value: Some(value), ..
            } => write!(out, "],\"value\":{value}")?,
            _ => write!(out, "],\"value\":null")?,
        }
        if !self.tick_errors.is_empty() {
            let counted = |(fault, count): &(Fault, u64)| {
                let mut error = json!(fault);
                error["count"] = json!(count);
                error
            };
            write!(
                out,
                ",\"tick_errors\":{}",
                self.tick_errors.iter().map(counted).collect::<Json>()
            )?;
        }
        if let Some(prompt) = &self.question {
            write!(out, ",\"question\":{}", json!(prompt))?;
        }
        if let Some(picture) = &self.picture {
            write!(out, ",\"picture\":{}", json!(picture))?;
        }
        writeln!(out, "}}")
    }
}
