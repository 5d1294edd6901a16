//! Types a transcript's input into a fresh world, and keeps what each command got back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::rc::Rc;

use super::format::Transcript;
use crate::runtime::{Ending, Frontend, Reply, Runtime, Setup, WorldName};
use crate::script::{Console, Fault, Outcome};

const DEFAULT_SEED: u64 = 1;
const DEFAULT_WORLD: &str = "campus";
/// What one command may say. All of it is held until the transcript ends.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

struct Typist {
    /// Each line, with the exchange that it belongs to.
    input: VecDeque<(usize, String)>,
    current: usize,
    outputs: Vec<Vec<String>>,
    bytes_since_input: usize,
}

impl Typist {
    fn hear(&mut self, text: &str) {
        self.outputs[self.current]
            .extend(text.lines().map(super::pattern::plain_spaces).filter(|line| !line.is_empty()));
    }
}

impl Console for Typist {
    fn write_line(&mut self, line: &str) -> io::Result<()> {
        self.bytes_since_input += line.len() + 2 * size_of::<String>();
        if self.bytes_since_input > MAX_OUTPUT_BYTES {
            let limit = MAX_OUTPUT_BYTES >> 20;
            return Err(io::Error::other(format!("in a transcript the limit is {limit} MiB for one command")));
        }
        self.hear(line);
        Ok(())
    }

    fn read_line(&mut self, _prompt: &str) -> Option<String> {
        let (exchange, line) = self.input.pop_front()?;
        (self.current, self.bytes_since_input) = (exchange, 0);
        Some(line)
    }

    fn tick_error(&mut self, fault: &Fault) {
        self.hear(&fault.to_string());
    }
}

impl Frontend for Typist {
    fn reply(&mut self, runtime: &Runtime, reply: &Reply) -> io::Result<()> {
        match reply {
            Ok(answer) => runtime.show(answer.as_ref()).iter().for_each(|text| self.hear(text)),
            Err(fault) => self.hear(&fault.to_string()),
        }
        Ok(())
    }
}

/// Answers the output of each exchange, without blank lines.
pub fn replay(transcript: &Transcript, folder: &Path, setup: &Setup, seed: Option<u64>) -> Outcome<Vec<Vec<String>>> {
    let lines = transcript
        .exchanges
        .iter()
        .enumerate()
        .flat_map(|(index, exchange)| exchange.input.iter().map(move |line| (index, line.clone())));
    let typist = Rc::new(RefCell::new(Typist {
        input: VecDeque::new(),
        bytes_since_input: 0,
        current: 0,
        outputs: vec![Vec::new(); transcript.exchanges.len()],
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
    let mut runtime = Runtime::start(setup, typist.clone())?;
    if has_overlays {
        typist.borrow_mut().input.append(&mut lines);
        // What someone's own classes say as they load, or that they replace ours, is not what is being tested.
        typist.borrow_mut().outputs[0] = transcript.exchanges[0].expected().map(String::from).collect();
    }
    runtime.converse(&typist, Ending::EndOfInput);
    Ok(std::mem::take(&mut typist.borrow_mut().outputs))
}
