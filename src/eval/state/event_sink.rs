//! Where a world's events go, and where its lines of input come from.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::io;
use std::rc::Rc;

use indexmap::IndexMap;

use super::scoped_setting::ScopedSetting;
use crate::host::MAX_TEXT_BYTES;
use crate::report::{Event, Fault, Guest, Location, Outcome, Span, unshielded};

use crate::world::Seat;

/// How many errors from one place are shown in one command, if their words differ.
const SHOWN_FROM_ONE_PLACE: usize = 5;

/// A command that would show more than these is most likely an endless loop.
pub const MOST_FRAMES: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WantedPictures {
    None,
    /// Not those of a game that prints its own board.
    Unprinted,
    All,
}

/// What a front end gives a world.
pub trait Console {
    fn hear(&mut self, event: Event) -> io::Result<()>;

    /// As `hear`, for what a guest's code has given, or what concerns it alone.
    fn hear_from(&mut self, _guest: Guest, event: Event) -> io::Result<()> {
        self.hear(event)
    }

    /// Whether this is a server, with many players and a clock that goes by the wall.
    fn is_served(&self) -> bool {
        false
    }

    /// For `read_line`. Nothing means the end of input.
    fn read_line(&mut self, _prompt: &str) -> Option<String> {
        None
    }

    /// Whether a person is typing.
    fn is_terminal(&self) -> bool {
        false
    }

    /// Whether this is a published page, whose reader sees only the story.
    fn is_published(&self) -> bool {
        false
    }

    fn has_colour(&self) -> bool {
        false
    }

    /// Whether it has room for more of the messages that it asked to have traced.
    fn wants_more_trace(&self) -> bool {
        true
    }

    /// Which pictures it wants a `Picture` event for, after each request.
    fn wanted_pictures(&self) -> WantedPictures {
        WantedPictures::None
    }

    /// Whether it has room for another `Frame`.
    fn wants_frame(&self) -> bool {
        false
    }

    /// Whether an `Answer` should hold its value as JSON.
    fn wants_json(&self) -> bool {
        false
    }
}

impl Console for Vec<Event> {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.extend(Some(event).filter(|event| !matches!(event, Event::Progress { .. })));
        Ok(())
    }
}

pub fn check_line_length(line: &str) -> Outcome<()> {
    if line.len() > MAX_TEXT_BYTES {
        return Err(Fault::new(format!(
            "that line is longer than the limit of {} MiB",
            MAX_TEXT_BYTES >> 20
        )));
    }
    Ok(())
}

/// How much of what scripts say is let out.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum OutputLevel {
    #[default]
    Full,
    /// While a file loads: `print`, but no narration.
    PrintOnly,
    /// For code that is being run again and has already printed its output. Such code reads no
    /// input either.
    Silent,
}

/// A fault that has been shown, and how often it has happened since.
type Repeats = (Fault, u64);

pub struct EventSink {
    pub console: Rc<RefCell<dyn Console>>,
    voice: ScopedSetting<OutputLevel>,
    /// Set while the caller only asks whether an action would be refused, so the refusal's text
    /// need not be composed.
    is_checking_refusal: ScopedSetting<bool>,
    /// The seats that have been told the game's last line.
    ended: RefCell<Vec<Seat>>,
    /// The one seat that narration reaches for now, if it is private.
    pub only_seat: ScopedSetting<Option<Seat>>,
    /// The errors shown in this command, by their places, each with how often it has come again.
    shown: RefCell<IndexMap<Vec<Span>, Vec<Repeats>>>,
    /// The warnings given in this command.
    warned: RefCell<HashSet<String>>,
    notes_given: Cell<u64>,
}

impl EventSink {
    pub(in crate::eval) fn new(console: Rc<RefCell<dyn Console>>) -> Self {
        let (voice, is_checking_refusal, ended, only_seat, shown, warned, notes_given) =
            Default::default();
        Self {
            console,
            voice,
            is_checking_refusal,
            ended,
            only_seat,
            shown,
            warned,
            notes_given,
        }
    }

    pub fn voice(&self) -> OutputLevel {
        self.voice.get()
    }

    pub fn hushed<T>(&self, voice: OutputLevel, work: impl FnOnce() -> T) -> T {
        self.voice.during(voice.max(self.voice.get()), work)
    }

    pub fn weighing<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_checking_refusal.during(true, work)
    }

    pub fn is_checking_refusal(&self) -> bool {
        self.is_checking_refusal.get()
    }

    pub fn set_ended(&self, seat: Seat, has_ended: bool) {
        let mut ended = self.ended.borrow_mut();
        ended.retain(|&it| it != seat);
        ended.extend(has_ended.then_some(seat));
    }

    pub(in crate::eval) fn start_command(&self) {
        self.ended.borrow_mut().clear();
    }

    pub fn takes_narration(&self, seat: Seat) -> bool {
        self.voice() == OutputLevel::Full
            && self.only_seat.get().is_none_or(|only| only == seat)
            && !self.ended.borrow().contains(&seat)
    }

    pub fn tell(&self, event: Event) -> Outcome<()> {
        self.tell_from(None, event)
    }

    pub fn tell_from(&self, guest: Option<Guest>, event: Event) -> Outcome<()> {
        if self.voice() == OutputLevel::Silent {
            return Ok(());
        }
        let mut console = self.console.borrow_mut();
        match guest {
            Some(guest) => console.hear_from(guest, event),
            None => console.hear(event),
        }
        .map_err(Fault::from_output)
    }

    pub fn print(&self, text: impl Into<String>) -> Outcome<()> {
        self.tell(Event::Print {
            text: unshielded(text.into()),
        })
    }

    /// Emits a note. A write error is ignored here, since the next line of output will report
    /// it.
    pub fn note(&self, text: impl Into<String>) {
        self.note_for(None, text.into());
    }

    /// As `note`, for the author of a guest.
    pub fn note_for(&self, guest: Option<Guest>, text: String) {
        self.notes_given.set(self.notes_given.get() + 1);
        drop(self.tell_from(guest, Event::Note { text }));
    }

    pub fn notes_given(&self) -> u64 {
        self.notes_given.get()
    }

    /// Gives a warning as a note, once in a command.
    pub fn warn(&self, warning: &Fault) {
        let place = warning
            .place_in_users_file()
            .map(|it| format!("{it}: "))
            .unwrap_or_default();
        let advice: String = warning
            .notes()
            .iter()
            .map(|it| format!("; {}", it.trim_start_matches("help: ")))
            .collect();
        let text = format!("{place}{}{advice}", warning.message());
        if self.voice() != OutputLevel::Silent && self.warned.borrow_mut().insert(text.clone()) {
            self.note_for(warning.guest(), text);
        }
    }

    /// Tells of an error that the command survives, unless it has been told already.
    pub fn tell_contained(&self, fault: Fault) -> Outcome<()> {
        if self.voice() == OutputLevel::Silent {
            return Ok(());
        }
        let mut shown = self.shown.borrow_mut();
        let alike = shown
            .entry(fault.places().map(Location::span).collect())
            .or_default();
        let same = alike
            .iter()
            .position(|(old, _)| old.message() == fault.message());
        match same.or((alike.len() >= SHOWN_FROM_ONE_PLACE).then(|| alike.len() - 1)) {
            Some(at) => alike[at].1 += 1,
            None => self.tell(Event::Fault {
                fault: alike.push_mut((fault, 0)).0.clone(),
            })?,
        }
        Ok(())
    }

    pub(in crate::eval) fn tell_repeats(&self) {
        self.warned.take();
        for (fault, times) in self
            .shown
            .take()
            .into_values()
            .flatten()
            .filter(|(_, times)| *times > 0)
        {
            drop(self.tell(Event::Repeated { fault, times }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_that_repeats_is_told_once_and_then_counted() {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let events = EventSink::new(heard.clone());
        ["a", "a", "b", "a"]
            .into_iter()
            .try_for_each(|text| events.tell_contained(Fault::new(text)))
            .unwrap();
        events.tell_repeats();
        assert!(matches!(
            heard.take()[..],
            [
                Event::Fault { .. },
                Event::Fault { .. },
                Event::Repeated { times: 2, .. }
            ]
        ));
    }
}
