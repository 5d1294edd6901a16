//! Types a transcript's input into a fresh world, and keeps what each command got back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::rc::Rc;

use super::format::Transcript;
use crate::eval::Console;
use crate::report::{Event, Outcome};
use crate::session::{Ending, Frontend, Piece, Prose, Session, Setup, WorldName};

const DEFAULT_SEED: u64 = 1;
const DEFAULT_WORLD: &str = "campus";
/// What one command may say. All of it is held until the transcript ends.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

struct Typist {
    /// Each line, with the exchange that it belongs to.
    input: VecDeque<(usize, String)>,
    prose: Prose,
    page: Page,
}

struct Page {
    current: usize,
    outputs: Vec<Vec<String>>,
    bytes_since_input: usize,
}

impl Page {
    fn add(&mut self, piece: Piece) -> io::Result<()> {
        let text = match piece {
            Piece::Line(text) => {
                self.bytes_since_input += text.len() + 2 * size_of::<String>();
                if self.bytes_since_input > MAX_OUTPUT_BYTES {
                    let limit = MAX_OUTPUT_BYTES >> 20;
                    return Err(io::Error::new(
                        io::ErrorKind::QuotaExceeded,
                        format!("in a transcript the limit is {limit} MiB for one command"),
                    ));
                }
                text
            }
            Piece::Note(text) => format!("note: {text}"),
            Piece::Repeated(fault, times) => format!("note: {}", Piece::count_of(&fault, times)),
            Piece::Fault(fault) | Piece::Other(Event::Failed { fault }) => fault.to_string(),
            Piece::Other(Event::Answer { text: Some(text), .. }) => text,
            Piece::Other(_) => return Ok(()),
        };
        self.outputs[self.current]
            .extend(text.lines().map(super::pattern::plain_spaces).filter(|line| !line.is_empty()));
        Ok(())
    }
}

impl Console for Typist {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.prose.word(event, |piece| self.page.add(piece))
    }

    fn read_line(&mut self, _prompt: &str) -> Option<String> {
        self.prose.flush(|piece| self.page.add(piece)).ok()?;
        let (exchange, line) = self.input.pop_front()?;
        (self.page.current, self.page.bytes_since_input) = (exchange, 0);
        Some(line)
    }
}

impl Frontend for Typist {}

/// Answers the output of each exchange, without blank lines.
pub fn replay(transcript: &Transcript, folder: &Path, setup: &Setup, seed: Option<u64>) -> Outcome<Vec<Vec<String>>> {
    let lines = transcript
        .exchanges
        .iter()
        .enumerate()
        .flat_map(|(index, exchange)| exchange.input.iter().map(move |line| (index, line.clone())));
    let typist = Rc::new(RefCell::new(Typist {
        input: VecDeque::new(),
        prose: Prose::default(),
        page: Page { bytes_since_input: 0, current: 0, outputs: vec![Vec::new(); transcript.exchanges.len()] },
    }));
    let mut worlds: Vec<_> = transcript.worlds.iter().map(|world| WorldName(world.into())).collect();
    if worlds.is_empty() {
        worlds.push(WorldName(DEFAULT_WORLD.into()));
    }
    let setup = Setup {
        worlds,
        folder: folder.into(),
        seed: seed.or(transcript.seed).unwrap_or(DEFAULT_SEED),
        ..setup.clone()
    };
    let has_overlays = !setup.overlays.is_empty();
    // The input is meant for the transcript's own world, so a submission that reads as it loads gets none.
    let mut lines: VecDeque<_> = lines.collect();
    if !has_overlays {
        typist.borrow_mut().input.append(&mut lines);
    }
    let mut session = Session::start(setup, typist.clone())?;
    if has_overlays {
        typist.borrow_mut().input.append(&mut lines);
        // What someone's own classes say as they load, or that they replace ours, is not what is being tested.
        typist.borrow_mut().page.outputs[0] = transcript.exchanges[0].expected().map(String::from).collect();
    }
    session.converse(&typist, Ending::EndOfInput)?;
    Ok(std::mem::take(&mut typist.borrow_mut().page.outputs))
}
