//! What happens during a command. Events stay data until a front end words them.

use serde::Serialize;

use super::{Fault, Picture, Span, TextRun};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// What happened in the world, as the script worded it.
    Narration {
        text: String,
        /// How a story with Markdown sets the text, if it is not all plain.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        runs: Vec<TextRun>,
        place: Option<Mention>,
        speaker: Option<Mention>,
        /// The further player whom it is for. With none, it is for the prompt's own seat.
        #[serde(skip_serializing_if = "Option::is_none")]
        hearer: Option<Mention>,
    },
    /// Narration that a page sets in its own way: a place's `heading`, or with none, a line of the
    /// title page.
    Display {
        text: String,
        heading: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        hearer: Option<Mention>,
    },
    /// What a script or a colon command printed.
    Print {
        text: String,
    },
    /// A program wants standard output for its `Product` alone, such as a game's record.
    Reserve,
    Product {
        text: String,
    },
    /// A remark of the runtime's own, such as that a class was replaced.
    Note {
        text: String,
    },
    /// An error that did not end the command, such as one in an object's turn.
    Fault {
        fault: Fault,
    },
    /// That same error happened `times` more times before the command ended.
    Repeated {
        fault: Fault,
        times: u64,
    },
    /// While tracing: a message sets out. Each is followed in time by its own `Answered`.
    Sent(Box<Sent>),
    /// While tracing: the innermost message in progress has returned. With no value, it failed.
    Answered {
        value: Option<String>,
    },
    /// While tracing: this many messages were not reported, for there were too many.
    Untraced {
        messages: u64,
    },
    /// While tracing: a slot has been written.
    SlotChanged {
        object: Mention,
        slot: String,
        value: String,
    },
    /// While a command is run again to be stepped through: the step with this number begins.
    Stepped {
        number: usize,
    },
    /// A picture of a moment within a command.
    Frame {
        picture: Picture,
    },
    /// The picture that is on view, now that a request is over.
    Picture {
        picture: Picture,
    },
    /// The world waits for a line, and will take the next as its answer.
    Question {
        prompt: String,
    },
    /// A request has succeeded. `text` is what the prompt shows for it, and `value` is for a
    /// console that wants JSON.
    Answer {
        text: Option<String>,
        value: Option<Box<serde_json::value::RawValue>>,
    },
    /// A request has failed, and has been rolled back.
    Failed {
        fault: Fault,
    },
    /// How far a long piece of work has come. It is over when `done` reaches `total`.
    Progress {
        done: u64,
        total: u64,
    },
}

/// An object, as an event names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mention {
    /// How many objects were made before it.
    pub id: usize,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sent {
    /// With none, the prompt or a file sent it.
    pub sender: Option<Mention>,
    pub receiver: Mention,
    pub message: String,
    /// Each as Rhai would show it, cut short.
    pub args: Vec<String>,
    /// The classes that were searched, up to the one that had the method.
    pub tried: Vec<String>,
    pub is_super: bool,
    pub method: Span,
}
