//! Runs a past command again, so that it can be watched, and leaves the session as it was.
//!
//! Commands are deterministic and can be undone. So the history is wound back to just before the
//! command, which then does just what it did.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use super::conversation::Recorder;
use super::history::History;
use super::{Request, Session};
use crate::eval::{Console, Operand, StepObserver, Trace};
use crate::report::{Event, Fault, Outcome};
use crate::syntax::LineKind;

/// The colon commands that run scripts, and change nothing but the world.
const REPEATABLE: [&str; 4] = [":as", ":eval", ":load", ":tick"];

/// One more message than this is told, and the rest run at full speed.
pub const MOST_TRACED_MESSAGES: usize = 2000;

pub struct PastCommand {
    /// As the user would call it.
    pub label: String,
    request: Request,
    /// What it was given by `read_line`.
    lines: Vec<String>,
    /// How many steps of the history came before it.
    pub(super) position: usize,
}

/// Who watches a command that is run again.
pub struct Watchers {
    pub observer: Rc<dyn StepObserver>,
    pub hear: Box<dyn FnMut(Event)>,
    /// Whether each message is an event too.
    pub is_traced: bool,
}

/// Answers as the real console did, and lets nothing out.
struct RerunConsole {
    lines: VecDeque<String>,
    hear: Box<dyn FnMut(Event)>,
    messages: usize,
    is_terminal: bool,
    has_colour: bool,
}

impl Console for RerunConsole {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.messages += usize::from(matches!(event, Event::Sent(_)));
        (self.hear)(event);
        Ok(())
    }

    fn wants_more_trace(&self) -> bool {
        self.messages <= MOST_TRACED_MESSAGES
    }

    fn read_line(&mut self, _prompt: &str) -> Option<String> {
        self.lines.pop_front()
    }

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    fn has_colour(&self) -> bool {
        self.has_colour
    }
}

impl Session {
    /// Carries out a request, and keeps it if it is one that can be run again.
    pub(super) fn remembering<T>(
        &mut self,
        request: Request,
        answer: impl FnOnce(&mut Self, Request) -> T,
    ) -> T {
        self.is_request_kept = false;
        let Some(label) = self.label_if_repeatable(&request) else {
            return answer(self, request);
        };
        let position = self.history.position();
        self.is_request_kept = true;
        self.console.borrow_mut().lines_read.clear();
        let outcome = answer(self, request.clone());
        if self.is_request_kept {
            let lines = std::mem::take(&mut self.console.borrow_mut().lines_read);
            self.history.add_command(PastCommand {
                label,
                request,
                lines,
                position,
            });
        }
        outcome
    }

    /// Whether it is the command that `:steps` would show.
    pub fn was_last_request_kept(&self) -> bool {
        self.is_request_kept
    }

    fn label_if_repeatable(&self, request: &Request) -> Option<String> {
        match request {
            Request::Line { text } => {
                let first = text.split_whitespace().next()?.to_lowercase();
                let is_repeatable = match LineKind::of(text) {
                    LineKind::Colon => REPEATABLE.contains(&first.as_str()),
                    LineKind::Blank => false,
                    LineKind::Words | LineKind::Rhai => true,
                };
                is_repeatable.then(|| text.trim().into())
            }
            Request::Tick { times } => Some(format!(":tick {times}")),
            Request::Main { .. } => Some("main()".into()),
            _ => None,
        }
    }

    /// The inner result is the command's own.
    pub fn rerun(&mut self, command: &PastCommand, watchers: Watchers) -> Outcome<Outcome<()>> {
        let done = self
            .history
            .steps_done_at(command.position)
            .ok_or_else(|| {
                Fault::new(format!(
                    "`{}` is too long ago to be run again",
                    command.label
                ))
            })?;
        let recorder = self.rerun_recorder(command.lines.clone(), watchers.hear);
        let real_recorder = self.console.replace(recorder);
        let mode = self.mode.take();
        let focus = self.history.focus.take();
        let present = self.timeline().1;
        self.travel_to(done);
        let history = std::mem::replace(&mut self.history, History::new(&self.setup.limits));

        let trace = if watchers.is_traced {
            Trace::Recorded
        } else {
            Trace::Off
        };
        let outcome = self.watched(watchers.observer, trace, |session| {
            session.perform(command.request.clone())
        });

        self.travel_to(0);
        self.history = history;
        self.travel_to(present);
        self.history.focus = focus;
        self.mode = mode;
        self.console.replace(real_recorder);
        Ok(outcome)
    }

    /// Opens the same world afresh, apart from this one.
    pub fn reopen(&self, watchers: Watchers) -> Outcome<()> {
        let recorder = self.rerun_recorder(Vec::new(), watchers.hear);
        let mut fresh = Self::blank(self.setup.clone(), Rc::new(RefCell::new(recorder)));
        fresh.watched(watchers.observer, Trace::Off, Self::open)
    }

    /// The prompt's variables as they were before a command.
    pub fn variables_before(&self, command: &PastCommand) -> Vec<(String, Operand)> {
        let later = self.history.step_at(command.position);
        later
            .map_or(&self.variables, |step| &step.variables)
            .values()
    }

    fn rerun_recorder(&self, lines: Vec<String>, hear: Box<dyn FnMut(Event)>) -> Recorder {
        let real = self.console.borrow();
        Recorder::new(Rc::new(RefCell::new(RerunConsole {
            lines: lines.into(),
            hear,
            messages: 0,
            is_terminal: real.is_terminal(),
            has_colour: real.has_colour(),
        })))
    }

    fn watched<T>(
        &mut self,
        observer: Rc<dyn StepObserver>,
        trace: Trace,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let machine = self.machine.clone();
        let real_trace = machine.tracer().setting.replace(trace);
        machine.outside().world_mut().watch_writes(true);
        let answer = machine.with_step_observer(observer, || work(self));
        machine.outside().world_mut().watch_writes(false);
        machine.tracer().setting.set(real_trace);
        answer
    }
}
