//! An error as a small lesson: the cause, the place, a fix, and the messages that led there.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rhai::{Dynamic, EvalAltResult, Position};

use super::source::Location;
use crate::text::{FileError, MAX_SHOWN_BYTES, abridge};
use crate::world::{ObjectId, Symbol, Text, WorldError};

/// How many links of a long chain of messages are shown, from the innermost.
const TRAIL_SHOWN: usize = 8;

pub type Outcome<T = Dynamic> = Result<T, Fault>;

#[derive(Clone)]
pub(crate) enum Kind {
    Mistake,
    Thrown(Dynamic),
    Violation(Violation),
    /// `try` cannot catch it, but a tick or an `attempt` contains it.
    Limit,
    /// Nothing contains it.
    Abort,
    OutputClosed,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Violation {
    /// With nobody, the prompt or a file is to blame.
    pub blame: Option<ObjectId>,
    pub promise: Text,
    /// The class on which the contract was declared.
    pub class: Symbol,
    /// What the sender did, without the receiver's slots, which are not for scripts to see.
    pub details: Vec<String>,
}

/// Why a command failed. `Display` gives the whole report.
#[derive(Clone)]
pub struct Fault(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: Kind,
    message: String,
    location: Option<Location>,
    notes: Vec<String>,
    trail: Vec<String>,
    trail_length: usize,
    /// Whether the outermost link still lacks the place where it was sent.
    is_link_open: bool,
    /// The innermost line of the user's own that led into built-in code.
    entered_from: Option<Location>,
    /// The contract that was broken.
    cited: Option<Location>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::of(Kind::Mistake, message)
    }

    pub(crate) fn of(kind: Kind, message: impl Into<String>) -> Self {
        let message = abridge(message.into());
        Self(Box::new(Details {
            kind,
            message,
            location: None,
            notes: Vec::new(),
            trail: Vec::new(),
            trail_length: 0,
            is_link_open: false,
            entered_from: None,
            cited: None,
        }))
    }

    pub(crate) fn from_output(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::BrokenPipe => Self::of(Kind::OutputClosed, "the output was closed"),
            _ => Self::of(Kind::Abort, format!("cannot write the output: {error}")),
        }
    }

    /// The cause, without the place or the advice.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub(crate) fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    pub(crate) fn place_in_users_file(&self) -> Option<&Location> {
        let mut places = self.location().into_iter().chain(&self.0.entered_from);
        places.find(|it| matches!(it.source.origin, super::Origin::File(_)))
    }

    /// A built-in game's complaint about its input is for a player, who has no use for its source.
    pub(crate) fn for_player(self) -> Self {
        let is_built_in = self.location().is_some_and(|it| it.source.is_built_in()) && self.0.entered_from.is_none();
        match self.kind() {
            Kind::Thrown(_) | Kind::Abort if is_built_in => Self::of(self.0.kind, self.0.message),
            _ => self,
        }
    }

    pub(crate) fn is_same_violation(&self, other: &Self) -> bool {
        matches!((self.kind(), other.kind()), (Kind::Violation(a), Kind::Violation(b)) if a == b)
    }

    pub(crate) fn ends_command(&self) -> bool {
        matches!(self.0.kind, Kind::Abort | Kind::OutputClosed)
    }

    pub(crate) fn is_output_closed(&self) -> bool {
        matches!(self.0.kind, Kind::OutputClosed)
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(abridge(note.into()));
        self
    }

    pub(crate) fn help(self, help: impl fmt::Display) -> Self {
        self.note(format!("help: {help}"))
    }

    /// Offers the candidate closest to a misspelt name, if any is close.
    pub(crate) fn suggest<S: AsRef<str>>(self, wrong: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match crate::text::closest(wrong, candidates) {
            Some(right) => self.help(format!("did you mean `{}`?", right.as_ref())),
            None => self,
        }
    }

    /// Places the fault, unless it has a place already.
    pub(crate) fn at(mut self, location: Location) -> Self {
        if std::mem::take(&mut self.0.is_link_open) && location.source.origin != super::Origin::Prompt {
            self = self.sent(&format!(" at {location}"));
        }
        match &self.0.location {
            None => self.0.location = Some(location),
            Some(inner) if inner.source.is_built_in() && !location.source.is_built_in() => {
                _ = self.0.entered_from.get_or_insert(location)
            }
            Some(_) => {}
        }
        self
    }

    pub(crate) fn citing(mut self, contract: Location) -> Self {
        self.0.cited = Some(contract);
        self
    }

    /// Adds a link to the chain of messages, outside those already there.
    pub(crate) fn within(mut self, link: impl FnOnce() -> String) -> Self {
        self.0.trail_length += 1;
        self.0.is_link_open = true;
        if self.0.trail.len() < TRAIL_SHOWN {
            self.0.trail.push(link());
        }
        self
    }

    /// Says more about the outermost link, such as on which tick it was sent.
    pub(crate) fn sent(mut self, when: &str) -> Self {
        if let Some(link) = self.0.trail.get_mut(self.0.trail_length.wrapping_sub(1)) {
            link.push_str(when);
        }
        self
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = self.0.notes.clone();
        notes.extend(self.0.trail.chunk_by(|a, b| a == b).map(|same| match same.len() {
            1 => same[0].clone(),
            times => format!("{} ({times} times)", same[0]),
        }));
        if self.0.trail_length > TRAIL_SHOWN {
            notes.push(format!("and {} more", self.0.trail_length - TRAIL_SHOWN));
        }
        notes
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let mut report = Group::with_title(Level::ERROR.primary_title(self.message()));
        let entered_from = self.0.entered_from.as_ref().filter(|from| from.source.origin != super::Origin::Prompt);
        let places = [
            (self.location(), AnnotationKind::Primary, None),
            (entered_from, AnnotationKind::Context, None),
            (self.0.cited.as_ref(), AnnotationKind::Context, Some("promised here")),
        ];
        for (location, kind, label) in places {
            let Some(location) = location else { continue };
            if location.line_text().len() > MAX_SHOWN_BYTES {
                report = report.element(annotate_snippets::Origin::path(&location.source.name).line(location.line));
                continue;
            }
            let snippet = Snippet::source(location.line_text()).line_start(location.line).path(&location.source.name);
            report = report.element(snippet.annotation(kind.span(location.word()).label(label)));
        }
        let notes = self.notes();
        let report = report.elements(notes.iter().map(|note| Level::NOTE.no_name().message(note)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        let fault = Self::new(error.to_string());
        match error {
            WorldError::Destroyed(_) => fault.help("`exists(object)` tells whether an object is still there"),
            WorldError::TooDeep | WorldError::TooLarge => Self::of(Kind::Limit, error.to_string()),
            _ => fault,
        }
    }
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::new(error.to_string())
    }
}

/// A fault travels through Rhai inside one of Rhai's own errors, whose kind decides whether `try` sees it.
impl From<Fault> for Box<EvalAltResult> {
    fn from(fault: Fault) -> Self {
        Box::new(match fault.kind() {
            Kind::Limit | Kind::Abort | Kind::OutputClosed => {
                EvalAltResult::ErrorTerminated(Dynamic::from(fault), Position::NONE)
            }
            _ => EvalAltResult::ErrorRuntime(Dynamic::from(fault), Position::NONE),
        })
    }
}
