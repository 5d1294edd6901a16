//! A game as pictures, each with what the players printed on the way to it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use serde::Serialize;

use crate::eval::Console;
use crate::report::{Event, Picture, on_one_line};

/// Of a longer game, the first of these are kept, and the last.
const MOST_FRAMES: usize = 500;
/// For each player.
const MOST_LINES_IN_A_FRAME: usize = 12;
const MOST_LINES_IN_A_GAME: usize = 600;
const LONGEST_LINE: usize = 160;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub names: [String; 2],
    pub winner: Option<usize>,
    /// In words, with any forfeit's error.
    pub result: String,
    pub frames: Vec<ReplayFrame>,
    /// The frame to open at: the last if there was a forfeit, and otherwise the first.
    pub opening: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayFrame {
    pub picture: Picture,
    /// By the player in each seat.
    pub printed: [Vec<String>; 2],
}

#[derive(Default)]
struct Printing {
    lines: Vec<String>,
    left_out: usize,
    kept_in_game: usize,
}

impl Printing {
    fn add(&mut self, text: &str) {
        for line in text.lines() {
            if self.lines.len() >= MOST_LINES_IN_A_FRAME
                || self.kept_in_game >= MOST_LINES_IN_A_GAME
            {
                self.left_out += 1;
                continue;
            }
            let line: String = line.chars().take(LONGEST_LINE).collect();
            self.lines.push(on_one_line(&line));
            self.kept_in_game += 1;
        }
    }

    fn take(&mut self) -> Vec<String> {
        let mut lines = std::mem::take(&mut self.lines);
        let left_out = std::mem::take(&mut self.left_out);
        lines.extend((left_out > 0).then(|| format!("(and {left_out} more)")));
        lines
    }
}

#[derive(Default)]
struct Tape {
    frames: Vec<ReplayFrame>,
    /// Since the last frame.
    printing: [Printing; 2],
}

impl Tape {
    fn add_frame(&mut self, picture: Picture) {
        self.frames.truncate(MOST_FRAMES - 1);
        let printed = self.printing.each_mut().map(Printing::take);
        self.frames.push(ReplayFrame { picture, printed });
    }
}

/// What the three worlds of one game share, if it is being recorded.
#[derive(Clone, Default)]
pub struct Recorder(Option<Rc<RefCell<Tape>>>);

impl Recorder {
    /// Nobody then reads what an entrant prints, so a flood of it costs nothing.
    pub const OFF: Self = Self(None);

    pub fn on() -> Self {
        Self(Some(Rc::default()))
    }

    /// For the world of the player in that seat, or with none, of the game.
    pub fn console(&self, seat: Option<usize>) -> Rc<RefCell<dyn Console>> {
        let recorder = self.clone();
        Rc::new(RefCell::new(SeatConsole { recorder, seat }))
    }

    pub fn into_frames(self) -> Vec<ReplayFrame> {
        let mut tape = self.0.map(|it| it.take()).unwrap_or_default();
        // A player that failed has printed, and the picture has not changed.
        let has_printed = |it: &Printing| it.lines.len() + it.left_out > 0;
        if let Some(last) = tape.frames.last()
            && tape.printing.iter().any(has_printed)
        {
            tape.add_frame(last.picture.clone());
        }
        tape.frames
    }
}

struct SeatConsole {
    recorder: Recorder,
    seat: Option<usize>,
}

impl Console for SeatConsole {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        let Some(mut tape) = self.recorder.0.as_ref().map(|it| it.borrow_mut()) else {
            return Ok(());
        };
        match (event, self.seat) {
            (Event::Print { text } | Event::Narration { text, .. }, Some(seat)) => {
                tape.printing[seat].add(&text)
            }
            (Event::Frame { picture }, None)
                if tape.frames.last().is_none_or(|it| it.picture != picture) =>
            {
                tape.add_frame(picture)
            }
            _ => {}
        }
        Ok(())
    }

    fn wants_frame(&self) -> bool {
        self.recorder.0.is_some() && self.seat.is_none()
    }
}
