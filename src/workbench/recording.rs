//! Keeps what one command says and sends, within bounds that a page can draw.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::{Rc, Weak};

use super::page_wording::for_page;
use super::protocol::{self, Line, MethodSource, Step, Wish};
use super::world_view::{mentions_in, slots_of};
use crate::eval::{Console, Interrupt, Operand, Store};
use crate::report::{Event, Outcome, Sent, abridge, counted};
use crate::session::{EventFormatter, OutputItem, Request, Session};
use crate::world::Symbol;

/// Of a flood, this many lines are kept from each end.
const LINES_AT_EACH_END: usize = 500;
const LONGEST_LINE: usize = 20_000;
/// Messages after these are not recorded, and so run at full speed.
const MOST_MESSAGES: usize = 2000;

#[derive(Default)]
pub struct Recording {
    pub interrupt: Interrupt,
    answers: VecDeque<String>,
    outcome: protocol::Outcome,
    prose: EventFormatter,
    page: LineBuffer,
    /// While its messages are recorded.
    store: Weak<Store>,
    shows_trace: bool,
    /// A published page sets headings and the title itself.
    is_game: bool,
    messages: usize,
    /// The receivers of the messages in progress. Nothing for one that was not recorded.
    open: Vec<Option<usize>>,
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

/// Handles a request, and records its messages whether or not the user has asked to see them.
pub fn traced(
    recording: &RefCell<Recording>,
    session: &mut Session,
    request: Request,
) -> Outcome<Operand> {
    recording.borrow_mut().store = Rc::downgrade(session.store());
    recording.borrow_mut().shows_trace = session.is_tracing();
    session.handle_traced(request)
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

    /// The method may be edited before anyone looks at this message, so its code is kept now.
    fn keep_source(&mut self, sent: &Sent, store: &Store) -> Option<usize> {
        let program = store.program();
        let class = sent.tried.last()?;
        let own_name = Symbol::message(&sent.message);
        let method = [own_name, Symbol::new("no_method")]
            .into_iter()
            .flat_map(|message| program.all_methods_for(message))
            .filter(|it| it.class.is_some_and(|it| it.to_string() == *class))
            .filter(|it| {
                it.source.name == sent.method.file && it.location().line == sent.method.line
            })
            .max_by_key(|it| (it.params.len() == sent.args.len(), it.serial))?;
        let source = MethodSource {
            file: method.source.name.clone(),
            line: method.location().line,
            text: method.text(),
        };
        let sources = &mut self.outcome.sources;
        Some(
            sources
                .iter()
                .position(|it| *it == source)
                .unwrap_or_else(|| {
                    sources.push(source);
                    sources.len() - 1
                }),
        )
    }

    fn step_for(&mut self, event: &Event, store: &Store) -> Option<Step> {
        let slots = |id| {
            store
                .world()
                .by_number(id)
                .map(|object| slots_of(store, object))
                .unwrap_or_default()
        };
        let has_room =
            self.messages < MOST_MESSAGES && self.outcome.trace.len() < 4 * MOST_MESSAGES;
        Some(match event {
            Event::Answered { value } => Step::Answered {
                value: value.clone(),
                slots: slots(self.open.pop()??),
            },
            Event::Sent(_) if !has_room => {
                self.open.push(None);
                self.outcome.is_trace_cut = true;

                return None;
            }
            _ if !has_room => return None,
            Event::Sent(sent) => {
                self.messages += 1;
                self.open.push(Some(sent.receiver.id));
                let is_library = sent.method.file.starts_with("scripts/");
                Step::Sent {
                    sent: sent.clone(),
                    source: self.keep_source(sent, store),
                    is_library,
                    slots: slots(sent.receiver.id),
                }
            }
            Event::SlotChanged { object, slot, .. } => Step::Changed {
                object: object.clone(),
                slot: slot.clone(),
                slots: slots(object.id),
            },
            Event::Narration { text, .. } | Event::Print { text } if !self.open.is_empty() => {
                Step::Said {
                    text: abridge(text.clone()),
                }
            }
            _ => return None,
        })
    }
}

impl Console for Recording {
    fn wants_more_trace(&self) -> bool {
        !self.outcome.is_trace_cut
    }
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
        let step = self
            .store
            .upgrade()
            .and_then(|store| self.step_for(&event, &store));
        self.outcome.trace.extend(step);
        if !self.shows_trace
            && matches!(
                event,
                Event::Sent(_) | Event::Answered { .. } | Event::Untraced { .. }
            )
        {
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

    fn is_published(&self) -> bool {
        self.is_game
    }

    fn is_terminal(&self) -> bool {
        true
    }
}
