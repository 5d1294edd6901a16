//! Types a transcript's input into a fresh world, and keeps what each command got back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::format::Transcript;
use super::headers::Compare;
use crate::eval::Console;
use crate::host::Host;
use crate::report::{Event, Fault, Outcome, abridge};
use crate::session::{Ending, EventFormatter, Frontend, OutputItem, Session, Setup, WorldName};

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_WORLD: &str = "campus";
/// What one command may say. All of it is held until the transcript ends.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Narration,
    Print,
    Answer,
    Error,
}

/// What one exchange got back.
#[derive(Clone, Default)]
pub struct Reply {
    /// The output lines, each with its channel. Blank lines are left out.
    pub lines: Vec<(Channel, String)>,
    /// Nothing if it was never typed.
    pub reader: Option<InputConsumer>,
    /// The prompt's plain variables before it, in a test that makes up its inputs.
    pub variables: Vec<String>,
    /// In the first reply: each class that two of the submission's files declare, as a note.
    pub clashes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputConsumer {
    Prompt,
    /// A player's character, a question, or `read_line`.
    Script,
}

impl Reply {
    pub fn texts(&self, counts: impl Fn(&(Channel, String)) -> bool) -> Vec<String> {
        self.lines
            .iter()
            .filter(|line| counts(line))
            .map(|(_, text)| text.clone())
            .collect()
    }

    pub fn on(&self, channel: Channel) -> Vec<String> {
        self.texts(|line| line.0 == channel)
    }

    pub fn has(&self, channel: Channel) -> bool {
        self.lines.iter().any(|line| line.0 == channel)
    }
}

/// When to type no more.
#[derive(Clone, Copy, Default)]
pub struct StopConditions {
    pub stops_at_error: bool,
    pub deadline: Option<Duration>,
    /// The line of the transcript on which the last command to type begins.
    pub last_line: Option<usize>,
}

/// The evidence that a submission loaded, but lacks what `own:` asks for.
pub struct MissingOwnDefinition;

struct TranscriptConsole {
    /// Each line, with the exchange that it belongs to.
    input: VecDeque<(usize, String)>,
    /// For each exchange, whether an error in it is the end.
    is_error_fatal: Vec<bool>,
    deadline: Option<(Rc<dyn Host>, Duration)>,
    notes_variables: bool,
    /// What is known of the next exchange before it is typed.
    next: Reply,
    has_given_up: bool,
    prose: EventFormatter,
    /// Of the lines that `prose` is about to let out.
    channel: Channel,
    page: ReplyBuffer,
}

struct ReplyBuffer {
    current: usize,
    replies: Vec<Reply>,
    bytes_since_input: usize,
}

impl ReplyBuffer {
    fn add(&mut self, piece: OutputItem, channel: Channel) -> io::Result<()> {
        let (channel, text) = match piece {
            OutputItem::Line(text) => {
                self.bytes_since_input += text.len() + 2 * size_of::<String>();
                if self.bytes_since_input > MAX_OUTPUT_BYTES {
                    let limit = MAX_OUTPUT_BYTES >> 20;
                    return Err(io::Error::new(
                        io::ErrorKind::QuotaExceeded,
                        format!("in a transcript the limit is {limit} MiB for one command"),
                    ));
                }
                (channel, text)
            }
            OutputItem::Note(text) => (Channel::Print, format!("note: {text}")),
            OutputItem::Repeated(fault, times) => (
                Channel::Error,
                format!("note: {}", OutputItem::count_of(&fault, times)),
            ),
            OutputItem::Fault(fault) | OutputItem::Other(Event::Failed { fault }) => {
                (Channel::Error, fault.to_string())
            }
            OutputItem::Other(Event::Answer {
                text: Some(text), ..
            }) => (Channel::Answer, text),
            OutputItem::Other(_) => return Ok(()),
        };
        let lines = text
            .lines()
            .map(super::pattern::plain_spaces)
            .filter(|line| !line.is_empty());
        self.replies[self.current]
            .lines
            .extend(lines.map(|line| (channel, line)));
        Ok(())
    }
}

impl Console for TranscriptConsole {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.channel = if matches!(event, Event::Print { .. }) {
            Channel::Print
        } else {
            Channel::Narration
        };
        self.prose
            .word(event, |piece| self.page.add(piece, self.channel))
    }

    fn read_line(&mut self, _prompt: &str) -> Option<String> {
        self.prose
            .flush(|piece| self.page.add(piece, self.channel))
            .ok()?;
        let ReplyBuffer {
            current,
            replies,
            bytes_since_input,
        } = &mut self.page;
        self.has_given_up |= self.is_error_fatal[*current] && replies[*current].has(Channel::Error)
            || self
                .deadline
                .as_ref()
                .is_some_and(|(host, deadline)| host.elapsed() > *deadline);
        let (exchange, line) = self.input.pop_front().filter(|_| !self.has_given_up)?;
        if exchange != *current {
            replies[exchange] = Reply {
                reader: self.next.reader.or(Some(InputConsumer::Script)),
                ..self.next.clone()
            };
        }
        (*current, *bytes_since_input) = (exchange, 0);
        Some(line)
    }
}

impl Frontend for TranscriptConsole {
    fn offer_help(&mut self, session: Option<&Session>) {
        self.next.reader = session
            .filter(|it| it.player().is_none())
            .map(|_| InputConsumer::Prompt);
        self.next.variables = session
            .filter(|_| self.notes_variables)
            .map(Session::plain_variables)
            .unwrap_or_default();
    }

    fn is_gone(&self) -> bool {
        self.has_given_up
    }
}

/// The world that a transcript in `folder` asks for. A `seed` replaces its own.
pub fn setup_for(
    transcript: &Transcript,
    folder: &Path,
    setup: &Setup,
    seed: Option<u64>,
) -> Setup {
    let mut worlds: Vec<_> = transcript
        .worlds
        .iter()
        .map(|world| WorldName(world.into()))
        .collect();
    if worlds.is_empty() {
        worlds.push(WorldName(DEFAULT_WORLD.into()));
    }
    // Before there were guests, such a line was a remark.
    let named = transcript
        .guests
        .iter()
        .filter(|it| it.path() != Path::new(""));
    let mut guests: Vec<_> = named.map(|it| it.under(folder)).collect();
    guests.retain(|it| setup.host.entry(it.path()).is_some());
    guests.extend(setup.guests.iter().cloned());
    Setup {
        worlds,
        guests,
        folder: folder.into(),
        seed: seed.or(transcript.seed).unwrap_or(DEFAULT_SEED),
        ..setup.clone()
    }
}

pub fn replay(
    transcript: &Transcript,
    setup: &Setup,
    patience: StopConditions,
) -> Outcome<(Vec<Reply>, Session)> {
    let exchanges = &transcript.exchanges;
    let lines = exchanges
        .iter()
        .enumerate()
        .take_while(|(_, it)| patience.last_line.is_none_or(|last| it.line <= last))
        .flat_map(|(at, it)| it.input.iter().map(move |line| (at, line.clone())));
    let typist = Rc::new(RefCell::new(TranscriptConsole {
        input: VecDeque::new(),
        is_error_fatal: exchanges
            .iter()
            // An error in one part leaves the others their chance.
            .map(|it| {
                patience.stops_at_error
                    && !it.expects_error()
                    && transcript.headers.part_at(it.line).is_none()
            })
            .collect(),
        deadline: patience
            .deadline
            .map(|deadline| (setup.host.clone(), deadline)),
        notes_variables: transcript.headers.compare == Compare::Model,
        next: Reply::default(),
        has_given_up: false,
        prose: EventFormatter::default(),
        channel: Channel::Print,
        page: ReplyBuffer {
            bytes_since_input: 0,
            current: 0,
            replies: vec![Reply::default(); exchanges.len()],
        },
    }));
    let has_overlays = !setup.overlays.is_empty();
    // The input is meant for the transcript's own world, so a submission that reads as it loads
    // gets none.
    let mut lines: VecDeque<_> = lines.collect();
    if !has_overlays {
        typist.borrow_mut().input.append(&mut lines);
    }
    let mut session = Session::start(setup.clone(), typist.clone())?;
    require_own(&session, &transcript.headers.own)?;
    if has_overlays {
        let mut typist = typist.borrow_mut();
        typist.input.append(&mut lines);
        typist.has_given_up = false;
        // What someone's own classes say as they load, or that they replace ours, is not what is
        // being tested.
        typist.page.replies[0].lines = exchanges[0]
            .expected()
            .map(|it| (Channel::Narration, it.into()))
            .collect();
        typist.page.replies[0].clashes = clashes(&session);
    }
    session.converse(&typist, Ending::EndOfInput)?;
    let replies = std::mem::take(&mut typist.borrow_mut().page.replies);
    Ok((replies, session))
}

/// A sentence for each class that two of a submission's files declare.
pub fn clashes(session: &Session) -> Vec<String> {
    let note = |(class, files): (_, Vec<String>)| {
        let [.., replaced, winner] = &files[..] else {
            return None;
        };
        Some(format!(
            "`{class}` is declared in both {replaced} and {winner}, and only {winner}'s counts"
        ))
    };
    session
        .submitted_classes()
        .into_iter()
        .filter_map(note)
        .collect()
}

fn require_own(session: &Session, own: &[String]) -> Outcome<()> {
    let missing: Vec<_> = own
        .iter()
        .filter(|it| !session.is_submitted(it))
        .map(|it| format!("`{it}`"))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let fault = Fault::new(format!(
        "your own files must declare {}",
        missing.join(" and ")
    ))
    .with_evidence(MissingOwnDefinition);
    let declared: Vec<_> = session
        .submitted_classes()
        .iter()
        .map(|(class, _)| format!("`{class}`"))
        .collect();
    Err(match &declared[..] {
        _ if session.setup().overlays.is_empty() => fault.help("no file of yours was loaded"),
        [] => fault.note("they declare no class"),
        _ => fault.note(format!("they declare {}", abridge(declared.join(", ")))),
    })
}
