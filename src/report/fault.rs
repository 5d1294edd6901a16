//! An error as a small lesson: the cause, the place, a fix, and the messages that led there.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::wording::{MAX_SHOWN_BYTES, abridge, closest, counted};
use super::{Guest, Location, Origin};
use crate::host::FileError;

/// How many links of a long chain of messages are shown, from the innermost.
const TRAIL_SHOWN: usize = 8;

pub type Outcome<T> = Result<T, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Mistake,
    /// What `check` suspects, in code that may well run.
    Warning,
    Thrown,
    Violation,
    /// `try` cannot catch it, but a tick or an `attempt` contains it.
    Limit,
    /// A limit that is contained only if rolling back frees the memory.
    Memory,
    /// Nothing contains it.
    Abort,
    OutputClosed,
    OutputFailed,
}

/// Why a command failed. `Display` gives the whole report.
#[derive(Clone)]
pub struct Fault(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: FaultKind,
    message: String,
    /// What the layer that raised it wants back, such as the value thrown.
    evidence: Option<Rc<dyn Any>>,
    location: Option<Location>,
    notes: Vec<String>,
    /// Each as `name = value`, once the user's line has been looked at.
    line_values: Option<Vec<String>>,
    trail: Vec<String>,
    trail_length: usize,
    /// Whether the outermost link still lacks the place where it was sent.
    is_link_open: bool,
    /// The innermost line of the user's own that led into built-in code.
    entered_from: Option<Location>,
    /// The contract that was broken.
    cited: Option<Location>,
    /// Whether the fault lies in the arguments that a program was given.
    is_wrong_call: bool,
    is_about_missing_name: bool,
    name_in_rhai: Option<&'static str>,
    /// The guest whose code failed.
    guest: Option<Guest>,
    statement: Option<FailedStatement>,
}

/// The statement at the top level of a user's file that was running.
#[derive(Clone)]
pub struct FailedStatement {
    pub location: Location,
    pub is_declaration: bool,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(FaultKind::Mistake, message)
    }

    pub fn of(kind: FaultKind, message: impl Into<String>) -> Self {
        let message = abridge(message.into());
        Self(Box::new(Details {
            kind,
            message,
            evidence: None,
            location: None,
            notes: Vec::new(),
            line_values: None,
            trail: Vec::new(),
            trail_length: 0,
            is_link_open: false,
            entered_from: None,
            cited: None,
            is_wrong_call: false,
            is_about_missing_name: false,
            name_in_rhai: None,
            guest: None,
            statement: None,
        }))
    }

    pub fn from_output(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::BrokenPipe => {
                Self::of(FaultKind::OutputClosed, "the output was closed")
            }
            std::io::ErrorKind::QuotaExceeded if error.raw_os_error().is_none() => {
                Self::of(FaultKind::Abort, format!("too much output: {error}"))
            }
            _ => Self::of(
                FaultKind::OutputFailed,
                format!("cannot write the output: {error}"),
            ),
        }
    }

    /// The cause, without the place or the advice.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn wrong_count(signature: &str, wanted: usize, given: usize) -> Self {
        Self::new(format!(
            "`{signature}` takes {}, but was given {given}",
            counted(wanted, "argument")
        ))
        .known_to_rhai_as(Some("ErrorFunctionNotFound"))
    }

    /// Gives the name that Rhai has for such an error.
    pub fn known_to_rhai_as(mut self, name: Option<&'static str>) -> Self {
        self.0.name_in_rhai = name.or(self.0.name_in_rhai);
        self
    }

    pub fn name_in_rhai(&self) -> Option<&'static str> {
        self.0.name_in_rhai
    }

    /// Names the guest whose code failed, unless one further in is named already.
    pub fn blaming(mut self, guest: Guest) -> Self {
        self.0.guest.get_or_insert(guest);
        self
    }

    pub fn guest(&self) -> Option<Guest> {
        let writer = || self.place_in_users_file()?.source.owner.guest();
        self.0.guest.or_else(writer)
    }

    pub fn in_statement(mut self, statement: FailedStatement) -> Self {
        self.0.statement.get_or_insert(statement);
        self
    }

    pub fn statement(&self) -> Option<&FailedStatement> {
        self.0.statement.as_ref()
    }

    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    pub fn with_kind(mut self, kind: FaultKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn with_evidence(mut self, evidence: impl Any) -> Self {
        self.0.evidence = Some(Rc::new(evidence));
        self
    }

    pub fn evidence<T: Any>(&self) -> Option<&T> {
        self.0.evidence.as_ref()?.downcast_ref()
    }

    /// Whether it has left the function or the method in which it arose.
    pub fn has_travelled(&self) -> bool {
        self.0.trail_length > 0
    }

    /// The user's line that led there, where it arose, and the contract that was broken, as far as
    /// there are such.
    pub fn places(&self) -> impl Iterator<Item = &Location> {
        self.0
            .entered_from
            .iter()
            .chain(self.location())
            .chain(&self.0.cited)
    }

    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    pub fn place_in_users_file(&self) -> Option<&Location> {
        let mut places = self.location().into_iter().chain(&self.0.entered_from);
        places.find(|it| matches!(it.source.origin, Origin::File(_)))
    }

    /// A built-in game's complaint about its input is for a player, who has no use for its source.
    pub fn for_player(self) -> Self {
        let is_built_in = self.location().is_some_and(|it| it.source.is_built_in())
            && self.0.entered_from.is_none();
        match self.kind() {
            _ if self.is_wrong_call() => Self::of(self.0.kind, self.0.message).for_wrong_call(),
            FaultKind::Thrown | FaultKind::Abort if is_built_in => {
                Self::of(self.0.kind, self.0.message)
            }
            _ => self,
        }
    }

    pub fn for_wrong_call(mut self) -> Self {
        self.0.is_wrong_call = true;
        self
    }

    pub fn is_wrong_call(&self) -> bool {
        self.0.is_wrong_call
    }

    /// Marks one that another file might put right, by defining the class, object or function.
    pub fn for_missing_name(mut self) -> Self {
        self.0.is_about_missing_name = true;
        self
    }

    pub fn is_about_missing_name(&self) -> bool {
        self.0.is_about_missing_name
    }

    pub fn is_limit(&self) -> bool {
        matches!(self.0.kind, FaultKind::Limit | FaultKind::Memory)
    }

    pub fn ends_command(&self) -> bool {
        matches!(
            self.0.kind,
            FaultKind::Abort | FaultKind::OutputClosed | FaultKind::OutputFailed
        )
    }

    /// Whether there is no way left to say anything.
    pub fn is_about_output(&self) -> bool {
        matches!(
            self.0.kind,
            FaultKind::OutputClosed | FaultKind::OutputFailed
        )
    }

    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(abridge(note.into()));
        self
    }

    pub fn help(self, help: impl fmt::Display) -> Self {
        self.note(format!("help: {help}"))
    }

    /// Offers the candidate closest to a misspelt name, if any is close.
    pub fn suggest<S: AsRef<str>>(
        self,
        wrong: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        match closest(wrong, candidates) {
            Some(right) => self.help(format!("did you mean `{}`?", right.as_ref())),
            None => self,
        }
    }

    /// Places the fault, unless it has a place already.
    pub fn at(mut self, location: Location) -> Self {
        if std::mem::take(&mut self.0.is_link_open) && location.source.origin != Origin::Prompt {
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

    /// For code that has no source to show. Its chain of messages goes too.
    pub fn without_place(self) -> Self {
        let mut bare = Self::of(self.0.kind, self.0.message);
        bare.0.notes = self.0.notes;
        bare
    }

    pub fn has_line_values(&self) -> bool {
        self.0.line_values.is_some()
    }

    pub fn with_line_values(mut self, values: Vec<String>) -> Self {
        self.0.line_values = Some(values);
        self
    }

    pub fn citing(mut self, contract: Location) -> Self {
        self.0.cited = Some(contract);
        self
    }

    /// Adds a link to the chain of messages, outside those already there.
    pub fn within(mut self, link: impl FnOnce() -> String) -> Self {
        self.0.trail_length += 1;
        self.0.is_link_open = true;
        if self.0.trail.len() < TRAIL_SHOWN {
            self.0.trail.push(link());
        }
        self
    }

    /// Says more about the outermost link, such as on which tick it was sent.
    pub fn sent(mut self, when: &str) -> Self {
        if let Some(link) = self.0.trail.get_mut(self.0.trail_length.wrapping_sub(1)) {
            link.push_str(when);
        }
        self
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.0.notes.clone();
        let values = self.0.line_values.iter().filter(|it| !it.is_empty());
        notes.extend(values.map(|it| format!("where {}", it.join(", "))));
        notes.extend(
            self.0
                .trail
                .chunk_by(|a, b| a == b)
                .map(|same| match same.len() {
                    1 => same[0].clone(),
                    times => format!("{} ({times} times)", same[0]),
                }),
        );
        if self.0.trail_length > TRAIL_SHOWN {
            notes.push(format!("and {} more", self.0.trail_length - TRAIL_SHOWN));
        }
        notes.extend(self.guest().map(|guest| format!("in the guest `{guest}`")));
        notes
    }

    pub fn render(&self, colour: bool) -> String {
        let level = if self.kind() == FaultKind::Warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let mut report = Group::with_title(level.primary_title(self.message()));
        let entered_from = self
            .0
            .entered_from
            .as_ref()
            .filter(|from| from.source.origin != Origin::Prompt);
        let places = [
            (entered_from, AnnotationKind::Primary, None),
            (
                self.location(),
                if entered_from.is_some() {
                    AnnotationKind::Context
                } else {
                    AnnotationKind::Primary
                },
                None,
            ),
            (
                self.0.cited.as_ref(),
                AnnotationKind::Context,
                Some("promised here"),
            ),
        ];
        for (location, kind, label) in places {
            let Some(location) = location else { continue };
            if location.line_text().len() > MAX_SHOWN_BYTES {
                report = report.element(
                    annotate_snippets::Origin::path(&location.source.name).line(location.line),
                );
                continue;
            }
            let snippet = Snippet::source(location.line_text())
                .line_start(location.line)
                .path(&location.source.name);
            report = report.element(snippet.annotation(kind.span(location.word()).label(label)));
        }
        let notes = self.notes();
        let report = report.elements(notes.iter().map(|note| Level::NOTE.no_name().message(note)));
        if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&[report])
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

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::new(error.to_string())
    }
}

/// As `--json` gives it.
impl serde::Serialize for Fault {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("message", self.message())?;
        fields.serialize_entry("notes", &self.notes())?;
        if let Some(location) = self.place_in_users_file().or(self.location()) {
            fields.serialize_entry("file", &location.source.name)?;
            fields.serialize_entry("line", &location.line)?;
        }
        if let Some(guest) = self.guest() {
            fields.serialize_entry("guest", &guest)?;
        }
        fields.serialize_entry("kind", &self.kind())?;
        fields.serialize_entry(
            "spans",
            &self.places().map(Location::span).collect::<Vec<_>>(),
        )?;
        fields.end()
    }
}
