//! Keeps what one command says, within bounds that a page can draw.

use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use super::page_wording::for_page;
use super::protocol::{self, Line, Wish};
use super::world_view::mentions_in;
use crate::eval::{Console, Interrupt, MOST_FRAMES, Operand, Store};
use crate::report::{Event, Outcome, abridge, counted};
use crate::session::{EventFormatter, OutputItem};

/// Of a flood, this many lines are kept from each end.
const LINES_AT_EACH_END: usize = 500;
const LONGEST_LINE: usize = 20_000;
/// The cells in all of a command's frames.
const MOST_CELLS: usize = 200_000;

#[derive(Default)]
pub struct Recording {
    pub interrupt: Interrupt,
    answers: VecDeque<String>,
    outcome: protocol::Outcome,
    prose: EventFormatter,
    page: LineBuffer,
    cells_in_frames: usize,
    /// A published page sets headings and the title itself.
    is_game: bool,
}

#[derive(Default)]
struct LineBuffer {
    first: Vec<Line>,
    last: VecDeque<Line>,
    left_out: usize,
}

impl LineBuffer {
    fn push(&mut self, line: Line) {
        if self.first.len() < LINES_AT_EACH_END {
            return self.first.push(line);
        }
        self.last.push_back(line);
        if self.last.len() > LINES_AT_EACH_END {
            self.last.pop_front();
            self.left_out += 1;
        }
    }

    fn add(&mut self, piece: OutputItem) -> io::Result<()> {
        let cut = |text: String| {
            if text.len() > LONGEST_LINE {
                abridge(text)
            } else {
                text
            }
        };
        self.push(match piece {
            OutputItem::Line(text) => Line::Output {
                text: cut(for_page(&text)),
                runs: None,
            },
            OutputItem::Other(Event::Narration { text, runs, .. }) => Line::Output {
                runs: (text.len() <= LONGEST_LINE).then_some(runs),
                text: cut(text),
            },
            OutputItem::Note(text) => Line::Note {
                text: for_page(&text),
            },
            OutputItem::Repeated(fault, times) => Line::Note {
                text: for_page(&OutputItem::count_of(&fault, times)),
            },
            OutputItem::Fault(fault) => Line::Problem((&fault).into()),
            OutputItem::Other(Event::Answer {
                text: Some(text), ..
            }) => Line::Answer {
                text: cut(text),
                objects: Vec::new(),
            },
            OutputItem::Other(_) => return Ok(()),
        });
        Ok(())
    }

    fn into_lines(self) -> Vec<Line> {
        let gap = (self.left_out > 0).then(|| Line::Note {
            text: format!("{} not shown", counted(self.left_out, "line")),
        });
        self.first.into_iter().chain(gap).chain(self.last).collect()
    }
}

impl Recording {
    pub fn begin(&mut self, answers: Vec<String>, is_game: bool) {
        *self = Self {
            interrupt: self.interrupt.clone(),
            answers: answers.into(),
            is_game,
            ..Self::default()
        };
    }

    /// Records a request that the page itself must handle, and for which it supplies its own
    /// wording.
    pub fn set_wish(&mut self, wish: Option<Wish>) {
        if wish.is_some() {
            self.page = LineBuffer::default();
        }
        self.outcome.wish = wish;
    }

    pub fn end(
        &mut self,
        answer: Outcome<Operand>,
        store: Option<&Rc<Store>>,
    ) -> protocol::Outcome {
        self.interrupt.clear();
        let mut outcome = std::mem::take(&mut self.outcome);
        outcome.ok = answer.is_ok();
        outcome.lines = std::mem::take(&mut self.page).into_lines();
        match (answer, outcome.lines.last_mut(), store) {
            (Err(fault), ..) if outcome.wants_line.is_none() => {
                outcome.lines.push(Line::Problem((&fault).into()))
            }
            (Ok(value), Some(Line::Answer { objects, .. }), Some(store)) => {
                *objects = value
                    .to_value()
                    .map(|value| mentions_in(store, &value))
                    .unwrap_or_default()
            }
            _ => {}
        }
        outcome
    }
}

impl Console for Recording {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        if self.outcome.wants_line.is_some() {
            return Ok(());
        }
        if let (
            Event::Display {
                heading,
                hearer: None,
                ..
            },
            true,
        ) = (&event, self.is_game)
        {
            if let Some(text) = &heading {
                self.page.push(Line::Heading { text: text.clone() });
            }
            return Ok(());
        }
        if let Event::Frame { picture } = event {
            self.cells_in_frames += picture.size();
            self.outcome.frames.push(picture);
            return Ok(());
        }
        self.prose.sets_type = true;
        self.prose.word(event, |piece| self.page.add(piece))
    }

    /// With no answer at hand, it stops the command, which the page will run again.
    fn read_line(&mut self, prompt: &str) -> Option<String> {
        self.prose.flush(|piece| self.page.add(piece)).ok()?;
        let answer = self.answers.pop_front();
        match &answer {
            Some(text) => self.page.push(Line::Typed {
                prompt: prompt.into(),
                text: text.clone(),
            }),
            None => {
                self.outcome.wants_line.get_or_insert_with(|| prompt.into());
                self.interrupt.raise();
            }
        }
        answer
    }

    fn wants_frame(&self) -> bool {
        self.outcome.frames.len() < MOST_FRAMES && self.cells_in_frames < MOST_CELLS
    }

    fn is_published(&self) -> bool {
        self.is_game
    }

    fn is_terminal(&self) -> bool {
        true
    }
}
