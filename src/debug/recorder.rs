//! Makes the record of a run from the marks that it passes.

use std::cell::RefCell;
use std::rc::Rc;

use super::bindings::{MOST_SHOWN, compared_values, describe, variables_at};
use super::run::{Binding, LoopRun, Run, RunCall, RunStep, StepKind, WhoseCode};
use crate::analysis::PROMPT;
use crate::eval::{Checkpoint, Context, Exit, OutputLevel, StepObserver, Store};
use crate::report::{Event, Fault, FaultKind, Location, Origin, Outcome, Owner, abridge};
use crate::session::{PastCommand, Session, Watchers};
use crate::syntax::MarkKind;
use crate::world::{Fact, ObjectId};

pub const MOST_STEPS: usize = 10_000;
/// Past the last step a run goes on, in case it ends in an error; but not beyond this many marks.
const MOST_MARKS: u64 = 5_000_000;

/// What else wants to know of a run, beside its record. An error ends the run.
pub trait Onlooker {
    fn see_step(&mut self, _number: usize, _at: &Checkpoint) -> Outcome<()> {
        Ok(())
    }

    /// `calls` are those in progress, from the outermost, whether or not they have steps.
    fn see_write(&mut self, _fact: Fact, _calls: &[OpenCall], _store: &Store) {}

    fn needs_whole_run(&self) -> bool {
        false
    }
}

impl Onlooker for () {}

pub struct OpenCall {
    pub location: Location,
    pub receiver: Option<ObjectId>,
    routine: Rc<crate::eval::Routine>,
    is_top_level: bool,
    shown: Option<ShownCall>,
}

/// An open call that has steps.
struct ShownCall {
    /// Nothing if it began past the end of the record.
    number: Option<usize>,
    /// The step of the line that is running.
    step: Option<usize>,
    /// The step of each open mark, to go back to when the marks inside it are over.
    outer_steps: Vec<Option<usize>>,
    open_loops: Vec<usize>,
    /// Each variable by number, with its value when it was last looked at.
    known: Vec<(u32, String)>,
}

#[derive(Default)]
struct Recording<T> {
    whose: WhoseCode,
    onlooker: T,
    run: Run,
    calls: Vec<OpenCall>,
    /// Whether the last mark was in code that is only imagined.
    is_muted: bool,
    /// Whether an error is on its way out, and has its step already.
    is_failing: bool,
    marks: u64,
}

/// What the console has heard.
#[derive(Default)]
struct Heard {
    said: Vec<String>,
    first_fault: Option<Fault>,
}

pub struct Recorder<T> {
    recording: RefCell<Recording<T>>,
    heard: Rc<RefCell<Heard>>,
}

/// The fault with which an onlooker ends a run.
pub fn enough() -> Fault {
    Fault::of(FaultKind::Abort, "the run was cut short").with_evidence(Enough)
}

struct Enough;

impl Run {
    /// `listener` hears the run's events, with each message and each step among them.
    pub fn record(
        session: &mut Session,
        command: &PastCommand,
        whose: WhoseCode,
        listener: Option<Box<dyn FnMut(Event)>>,
    ) -> Outcome<Self> {
        Ok(Recorder::new(whose, ())
            .rerun(session, command, listener)?
            .0)
    }
}

impl<T: Onlooker + Default + 'static> Recorder<T> {
    pub fn new(whose: WhoseCode, onlooker: T) -> Rc<Self> {
        Rc::new(Self {
            recording: RefCell::new(Recording {
                whose,
                onlooker,
                ..Recording::default()
            }),
            heard: Rc::default(),
        })
    }

    pub fn watchers(self: &Rc<Self>, mut listener: Option<Box<dyn FnMut(Event)>>) -> Watchers {
        let heard = self.heard.clone();
        let is_traced = listener.is_some();
        let hear = move |event: Event| {
            heard.borrow_mut().add(&event);
            if let Some(listener) = &mut listener {
                listener(event);
            }
        };
        Watchers {
            observer: self.clone(),
            hear: Box::new(hear),
            is_traced,
        }
    }

    pub fn rerun(
        self: Rc<Self>,
        session: &mut Session,
        command: &PastCommand,
        listener: Option<Box<dyn FnMut(Event)>>,
    ) -> Outcome<(Run, T)> {
        let outcome = session.rerun(command, self.watchers(listener))?;
        let fault = self.heard.take().first_fault.or(outcome.err());
        let (mut run, onlooker) = self.finish();
        run.is_cut |= session.interrupt().is_raised();
        run.failing_step = fault.and_then(|fault| {
            let is_it = |step: &RunStep| {
                step.kind == StepKind::Failure && step.result.as_deref() == Some(fault.message())
            };
            run.steps.iter().rposition(is_it)
        });
        Ok((run, onlooker))
    }

    pub fn finish(&self) -> (Run, T) {
        let Recording { run, onlooker, .. } = self.recording.take();
        (run, onlooker)
    }

    /// Nothing while code is only imagined.
    fn catch_up(&self, here: &Context) -> Option<std::cell::RefMut<'_, Recording<T>>> {
        let mut recording = self.recording.borrow_mut();
        let is_muted = here.events().voice() == OutputLevel::Silent;
        let writes = here.world_mut().take_writes();
        if !std::mem::replace(&mut recording.is_muted, is_muted) {
            let said = std::mem::take(&mut self.heard.borrow_mut().said);
            recording.add_effects(&writes, said, here.store());
        }
        (!is_muted).then_some(recording)
    }
}

impl Heard {
    fn add(&mut self, event: &Event) {
        match event {
            Event::Print { text } | Event::Narration { text, .. } | Event::Display { text, .. }
                if self.said.len() < MOST_SHOWN =>
            {
                self.said.push(abridge(text.trim().into()))
            }
            Event::Fault { fault } => _ = self.first_fault.get_or_insert_with(|| fault.clone()),
            _ => {}
        }
    }
}

impl<T: Onlooker + Default + 'static> StepObserver for Recorder<T> {
    fn enter(&self, at: &Checkpoint) -> Outcome<()> {
        self.catch_up(&at.here)
            .map_or(Ok(()), |mut it| it.enter(at))
    }

    fn leave(&self, at: &Checkpoint, exit: Exit) -> Outcome<()> {
        self.catch_up(&at.here)
            .map_or(Ok(()), |mut it| it.leave(at, exit))
    }
}

impl OpenCall {
    /// `till.ring_up`, or what other kind of code it is.
    pub fn title(&self) -> String {
        let script = &self.routine.unit.script;
        match script.function_at(self.routine.body.spot) {
            _ if self.is_top_level && script.source.origin == Origin::Prompt => PROMPT.into(),
            _ if self.is_top_level => script.source.name.clone(),
            Some(function) => function.title(),
            None => "closure".into(),
        }
    }

    pub fn is_method(&self) -> bool {
        self.routine.body.is_method
    }

    pub fn step(&self) -> Option<usize> {
        self.shown.as_ref()?.step
    }

    /// Whether it is part of the library's inner workings.
    pub fn is_machinery(&self, store: &Store) -> bool {
        let script = &self.routine.unit.script;
        let is_public = |function: &Rc<crate::syntax::Function>| {
            function.class.is_some() && !function.message().is_library_own()
        };
        script.source.owner == Owner::Library
            && (self.receiver.is_some_and(|it| store.world().is_inner(it))
                || self.is_top_level
                || !script
                    .function_at(self.routine.body.spot)
                    .is_some_and(is_public))
    }
}

impl<T: Onlooker> Recording<T> {
    fn enter(&mut self, at: &Checkpoint) -> Outcome<()> {
        self.is_failing = false;
        self.marks += 1;
        if self.marks > MOST_MARKS && !self.onlooker.needs_whole_run() {
            self.run.is_cut = true;
            return Err(enough());
        }
        let kind = at.mark.kind;
        if matches!(kind, MarkKind::Body | MarkKind::TopLevel) {
            return self.begin_call(at);
        }
        let Some(call) = self.calls.last_mut() else {
            return Ok(());
        };
        call.location = at.here.at(at.mark.spot);
        let Some(shown) = call.shown.as_ref().filter(|_| !self.run.is_cut) else {
            return Ok(());
        };
        let turns = shown
            .open_loops
            .last()
            .map(|&it| self.run.loops[it].turns.len());
        let is_later_turn = matches!(kind, MarkKind::Turn(_)) && turns > Some(0);
        let is_same_line = shown.step.is_some_and(|step| {
            let latest = &self.run.steps[step];
            step + 1 == self.run.steps.len()
                && latest.kind == StepKind::Line
                && latest.location.line == call.location.line
        });
        if is_later_turn || !is_same_line {
            self.add_step(StepKind::Line, at)?;
        }
        self.open_mark(at);
        Ok(())
    }

    fn open_mark(&mut self, at: &Checkpoint) {
        let Some(shown) = self
            .calls
            .last_mut()
            .and_then(|it| it.shown.as_mut())
            .filter(|_| !self.run.is_cut)
        else {
            return;
        };
        shown.outer_steps.push(shown.step);
        match at.mark.kind {
            MarkKind::Loop => {
                shown.open_loops.push(self.run.loops.len());
                self.run.loops.push(LoopRun { turns: Vec::new() });
            }
            MarkKind::Turn(own_count) => {
                if let Some(&number) = shown.open_loops.last() {
                    self.run.loops[number].turns.extend(shown.step);
                }
                let own = &at.mark.visible[at.mark.visible.len() - own_count..];
                shown.known.retain(|(index, _)| !own.contains(index));
            }
            _ => {}
        }
        self.add_changed_variables(at);
    }

    fn leave(&mut self, at: &Checkpoint, exit: Exit) -> Outcome<()> {
        let kind = at.mark.kind;
        let is_call = matches!(kind, MarkKind::Body | MarkKind::TopLevel);
        if !is_call && !self.run.is_cut {
            self.close_mark(at, exit);
        }
        let outcome = match exit {
            Exit::Failure(fault) => self.add_failure(at, fault),
            Exit::Value(answer) if kind == MarkKind::Body => {
                self.add_result(StepKind::Answer, at, || {
                    at.here.store().glimpse(&answer.as_dynamic())
                })
            }
            _ => Ok(()),
        };
        if is_call {
            self.calls.pop();
        }
        outcome
    }

    fn close_mark(&mut self, at: &Checkpoint, exit: Exit) {
        let Some(shown) = self.calls.last_mut().and_then(|it| it.shown.as_mut()) else {
            return;
        };
        let own_step = shown.outer_steps.pop().flatten();
        if at.mark.kind == MarkKind::Loop {
            shown.open_loops.pop();
        }
        shown.step = own_step;
        if let (MarkKind::Condition, Exit::Value(truth), Some(step)) =
            (at.mark.kind, exit, own_step)
        {
            self.run.steps[step].result = Some(at.here.store().show_briefly(truth));
        }
        self.add_changed_variables(at);
    }

    fn begin_call(&mut self, at: &Checkpoint) -> Outcome<()> {
        let here = &at.here;
        let is_top_level = at.mark.kind == MarkKind::TopLevel;
        let mut call = OpenCall {
            location: here.at(at.mark.spot),
            receiver: here.activation().this,
            routine: here.routine().clone(),
            is_top_level,
            shown: None,
        };
        let is_shown = match self.whose {
            WhoseCode::Own => !here.unit().source().is_built_in(),
            WhoseCode::All => !call.is_machinery(here.store()),
        };
        if is_shown {
            let number = (!self.run.is_cut).then(|| self.add_call(&call, here.store()));
            call.shown = Some(ShownCall {
                number,
                step: None,
                outer_steps: Vec::new(),
                open_loops: Vec::new(),
                known: if self.run.is_cut {
                    Vec::new()
                } else {
                    compared_values(at)
                },
            });
        }
        self.calls.push(call);
        if is_top_level {
            return Ok(());
        }
        let outcome = self.add_step(StepKind::Call, at).map(drop);
        if outcome.is_err() {
            self.calls.pop();
        }
        outcome
    }

    fn add_call(&mut self, call: &OpenCall, store: &Store) -> usize {
        let caller = self.calls.iter().rev().find_map(OpenCall::step);
        let receiver = call.receiver.filter(|_| call.is_method());
        self.run.calls.push(RunCall {
            title: call.title(),
            receiver: receiver.map(|it| store.world().name(it).to_string()),
            caller,
            depth: caller.map_or(0, |it| self.run.depth_of(it) + 1),
        });
        self.run.calls.len() - 1
    }

    /// Answers whether it was added.
    fn add_step(&mut self, kind: StepKind, at: &Checkpoint) -> Outcome<bool> {
        let Some(call) = self.calls.last_mut() else {
            return Ok(false);
        };
        let Some(shown) = &mut call.shown else {
            return Ok(false);
        };
        let number = self.run.steps.len();
        self.run.is_cut |= number >= MOST_STEPS;
        if self.run.is_cut && kind != StepKind::Failure {
            return Ok(false);
        }
        let earlier = shown.step.map(|it| &self.run.steps[it].variables);
        let variables = variables_at(at);
        let variables = earlier
            .filter(|it| ***it == *variables)
            .cloned()
            .unwrap_or_else(|| variables.into());
        self.run.steps.push(RunStep {
            kind,
            call: shown.number.unwrap_or_default(),
            location: call.location.clone(),
            variables,
            changes: Vec::new(),
            said: Vec::new(),
            result: None,
        });
        shown.step = Some(number);
        at.here.events().tell(Event::Stepped { number })?;
        self.onlooker.see_step(number, at).map(|()| true)
    }

    fn add_result(
        &mut self,
        kind: StepKind,
        at: &Checkpoint,
        result: impl FnOnce() -> String,
    ) -> Outcome<()> {
        if self.add_step(kind, at)?
            && let Some(step) = self.run.steps.last_mut()
        {
            step.result = Some(result());
        }
        Ok(())
    }

    /// An error has a step even past the end of the record, if it is one of the first few there.
    fn add_failure(&mut self, at: &Checkpoint, fault: &Fault) -> Outcome<()> {
        let is_shown = self.calls.last().is_some_and(|it| it.shown.is_some());
        let has_room = self.run.steps.len() < MOST_STEPS + MOST_SHOWN;
        if self.is_failing || !is_shown || !has_room || fault.evidence::<Enough>().is_some() {
            return Ok(());
        }
        self.is_failing = true;
        if let Some(mut call) = self.calls.pop() {
            call.location = at.here.at(at.mark.spot);
            if let Some(mut shown) = call.shown.take() {
                shown.number = shown
                    .number
                    .or_else(|| Some(self.add_call(&call, at.here.store())));
                call.shown = Some(shown);
            }
            self.calls.push(call);
        }
        self.add_result(StepKind::Failure, at, || fault.message().into())
    }

    fn add_changed_variables(&mut self, at: &Checkpoint) {
        let Some(shown) = self.calls.last_mut().and_then(|it| it.shown.as_mut()) else {
            return;
        };
        let before = std::mem::replace(&mut shown.known, compared_values(at));
        let Some(step) = shown.step else { return };
        for (now, (_, name, local)) in shown.known.iter().zip(at.variables()) {
            if !before.contains(now)
                && let Some(value) = local.inspect(|it| at.here.store().glimpse(it))
            {
                self.run.steps[step].add_change(name.to_string(), value);
            }
        }
    }

    fn add_effects(&mut self, writes: &[Fact], said: Vec<String>, store: &Store) {
        for &fact in writes {
            self.onlooker.see_write(fact, &self.calls, store);
        }
        if self.run.is_cut || writes.is_empty() && said.is_empty() {
            return;
        }
        let Some(step) = self.calls.iter().rev().find_map(OpenCall::step) else {
            return;
        };
        let step = &mut self.run.steps[step];
        step.said.extend(said);
        step.said.truncate(MOST_SHOWN);
        let changes = writes.iter().filter_map(|&it| describe(it, store));
        for Binding { name, value } in changes.take(MOST_SHOWN) {
            step.add_change(name, value);
        }
    }
}

impl RunStep {
    fn add_change(&mut self, name: String, value: String) {
        match self.changes.iter().position(|it| it.name == name) {
            Some(known) => self.changes[known].value = value,
            None if self.changes.len() < MOST_SHOWN => self.changes.push(Binding { name, value }),
            None => {}
        }
    }
}
