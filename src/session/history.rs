//! Undo and redo. A step holds only what its command changed, and applying it gives the step that
//! goes back.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Session;
use super::rerun::PastCommand;
use super::variables::Variables;
use crate::eval::{Changes, Limits, Machine, Trace};
use crate::world::{Difference, Fact};

const MAX_STEPS: usize = 10_000;
/// Older steps are dropped beyond this, or beyond a quarter of the memory limit. The latest is kept
/// whatever its size.
const MAX_BYTES: usize = 64 << 20;

pub struct UndoStep {
    pub label: String,
    pub effect: UndoEffect,
    pub variables: Variables,
    /// Nothing if it cannot be run again.
    command: Option<Rc<PastCommand>>,
    /// Whether a replay takes this step too.
    is_retyped: bool,
    /// Whether it was a player's command that only reported, which a player's `undo` passes over.
    is_report: bool,
    bytes: usize,
}

pub enum UndoEffect {
    Changes(Changes),
    /// The whole world was swapped for another.
    World(Rc<Machine>),
}

#[derive(Default)]
pub struct History {
    done: VecDeque<UndoStep>,
    undone: Vec<UndoStep>,
    /// How many of the oldest steps are no longer kept.
    dropped: usize,
    /// The latest command, even if it changed nothing; or the one that the user has asked about.
    pub focus: Option<Focus>,
    steps_ever: u64,
    bytes: usize,
    max_bytes: usize,
}

/// The command that `:steps` and `:debug` are about.
#[derive(Clone)]
pub struct Focus {
    pub command: Rc<PastCommand>,
    /// Where to open it.
    pub step: Option<usize>,
}

/// The latest step that changed something.
pub struct LastChange {
    pub label: String,
    pub command: Option<Rc<PastCommand>>,
    /// How many steps have been done since.
    pub steps_ago: usize,
    /// Whether it brought in the whole world, as `:restore` does.
    pub is_whole_world: bool,
}

impl History {
    /// How many steps lead to the present, kept or not.
    pub fn position(&self) -> usize {
        self.dropped + self.done.len()
    }

    /// How many of the kept steps were done at a position, if it can still be reached.
    pub fn steps_done_at(&self, position: usize) -> Option<usize> {
        position
            .checked_sub(self.dropped)
            .filter(|&it| it <= self.done.len())
    }

    pub fn step_at(&self, position: usize) -> Option<&UndoStep> {
        self.done.get(self.steps_done_at(position)?)
    }

    /// Once it has run.
    pub fn add_command(&mut self, command: PastCommand) {
        let command = Rc::new(command);
        let first = command
            .position
            .saturating_sub(self.dropped)
            .min(self.done.len());
        for step in self.done.range_mut(first..) {
            step.command = Some(command.clone());
        }
        self.focus = Some(Focus {
            command,
            step: None,
        });
    }

    pub fn new(limits: &Limits) -> Self {
        Self {
            max_bytes: MAX_BYTES.min(limits.memory / 4),
            ..Self::default()
        }
    }

    /// Nothing if some are no longer kept.
    pub fn all_steps(&self) -> Option<impl Iterator<Item = &UndoStep>> {
        (self.dropped == 0).then(|| self.done.iter())
    }

    pub fn latest(&self) -> Option<&UndoStep> {
        self.done.back()
    }

    pub fn steps_ever(&self) -> u64 {
        self.steps_ever
    }

    /// `variables` are those from before the command.
    pub fn record(&mut self, line: &str, effect: UndoEffect, variables: Variables, bytes: usize) {
        let first_line = line.trim().lines().next().unwrap_or_default();
        let label: String = first_line.chars().take(100).collect();
        self.undone.clear();
        self.steps_ever += 1;
        let bytes = size_of::<UndoStep>() + bytes;
        self.push(UndoStep {
            label,
            effect,
            variables,
            command: None,
            is_retyped: true,
            is_report: false,
            bytes,
        });
    }

    pub fn mark_latest_as_report(&mut self) {
        if let Some(latest) = self.done.back_mut() {
            latest.is_report = true;
        }
    }

    pub fn exempt_latest_from_replay(&mut self) {
        if let Some(latest) = self.done.back_mut() {
            latest.is_retyped = false;
        }
    }

    fn push(&mut self, step: UndoStep) {
        self.bytes += step.bytes;
        self.done.push_back(step);
        while self.done.len() > MAX_STEPS || (self.bytes > self.max_bytes && self.done.len() > 1) {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
            self.dropped += 1;
        }
    }
}

/// A point in a session, between two requests.
pub struct HistoryMark {
    steps: u64,
    typed: usize,
}

impl Session {
    /// The commands that can be undone and then those that can be redone, and how many are of the
    /// first kind.
    pub fn timeline(&self) -> (impl Iterator<Item = &str>, usize) {
        let History { done, undone, .. } = &self.history;
        (
            done.iter()
                .chain(undone.iter().rev())
                .map(|step| step.label.as_str()),
            done.len(),
        )
    }

    /// How many of the latest steps only reported.
    pub fn trailing_reports(&self) -> usize {
        let steps = self.history.done.iter().rev();
        steps.take_while(|step| step.is_report).count()
    }

    /// What the latest command changed in the world.
    pub fn latest_differences(&self) -> Vec<Difference> {
        match self.history.latest().map(|step| &step.effect) {
            Some(UndoEffect::Changes(changes)) => self.machine.world().differences(&changes.world),
            _ => Vec::new(),
        }
    }

    /// After an undo, it is the latest command that still stands.
    pub fn focus(&self) -> Option<Focus> {
        let standing = || {
            let command = self
                .history
                .done
                .iter()
                .rev()
                .find_map(|it| it.command.clone())?;
            Some(Focus {
                command,
                step: None,
            })
        };
        self.history.focus.clone().or_else(standing)
    }

    pub fn set_focus(&mut self, focus: Focus) {
        self.history.focus = Some(focus);
    }

    /// Nothing if it has been so for as long as the history goes back.
    pub fn last_change_to(&self, fact: Fact) -> Option<LastChange> {
        let world = self.machine.world();
        let mut steps = self.history.done.iter().rev().enumerate();
        let (steps_ago, step) = steps.find(|(_, step)| match &step.effect {
            UndoEffect::Changes(changes) => world.was_changed_by(fact, &changes.world),
            UndoEffect::World(_) => true,
        })?;
        Some(LastChange {
            label: step.label.clone(),
            command: step.command.clone(),
            steps_ago,
            is_whole_world: matches!(step.effect, UndoEffect::World(_)),
        })
    }

    pub fn mark(&self) -> HistoryMark {
        HistoryMark {
            steps: self.history.steps_ever,
            typed: self.console.borrow().typed.len(),
        }
    }

    /// Undoes what has been done since, and leaves nothing of it to redo or replay.
    pub fn take_back_to(&mut self, mark: HistoryMark) {
        for _ in mark.steps..self.history.steps_ever {
            self.undo();
            self.history.undone.clear();
        }
        let mut console = self.console.borrow_mut();
        console.typed.truncate(mark.typed);
        console.steps.retain(|&at| at < mark.typed);
    }

    /// Answers the command that was undone, if there was one.
    pub(super) fn undo(&mut self) -> Option<String> {
        let step = self.history.done.pop_back()?;
        self.history.bytes -= step.bytes;
        let redo = self.reverse(step, ":undo");
        Some(self.history.undone.push_mut(redo).label.clone())
    }

    /// In a replay, edited code may make a step of a command that was none, or the reverse. This
    /// keeps the steps as they were, so that each `:undo` takes back the command that it did at
    /// first.
    pub(super) fn line_up_steps(&mut self, line: &str, steps_before: u64, was_step: bool) {
        match (was_step, self.history.steps_ever > steps_before) {
            (true, false) => {
                let (_, nothing) = self.machine.transact(|_| Ok(()));
                self.history.record(
                    line,
                    UndoEffect::Changes(nothing),
                    self.variables.clone(),
                    0,
                );
            }
            (false, true) => self.history.exempt_latest_from_replay(),
            _ => {}
        }
    }

    pub(super) fn undo_exempt_steps(&mut self) {
        while self.history.latest().is_some_and(|step| !step.is_retyped) {
            self.undo();
        }
    }

    pub(super) fn travel_to(&mut self, steps_done: usize) {
        while self.history.done.len() > steps_done && self.undo().is_some() {}
        while self.history.done.len() < steps_done && self.redo().is_some() {}
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let step = self.history.undone.pop()?;
        let undo = self.reverse(step, ":redo");
        let label = undo.label.clone();
        self.history.push(undo);
        Some(label)
    }

    fn reverse(&mut self, step: UndoStep, command: &str) -> UndoStep {
        self.history.focus = None;
        if step.is_retyped {
            self.keep_typed(command);
        }
        let effect = match step.effect {
            UndoEffect::Changes(changes) => UndoEffect::Changes(self.machine.apply(changes)),
            UndoEffect::World(other) => UndoEffect::World(self.swap_world(other)),
        };
        UndoStep {
            effect,
            variables: std::mem::replace(&mut self.variables, step.variables),
            ..step
        }
    }

    fn swap_world(&mut self, other: Rc<Machine>) -> Rc<Machine> {
        other
            .tracer()
            .setting
            .set(match self.machine.tracer().setting.get() {
                Trace::Only(object) => other
                    .world()
                    .find(&self.machine.world().name(object))
                    .map_or(Trace::Off, Trace::Only),
                setting => setting,
            });
        std::mem::replace(&mut self.machine, other)
    }

    /// Swaps in another world, as a step that can be undone like any other.
    pub(super) fn replace_world(
        &mut self,
        label: &str,
        machine: Rc<Machine>,
        variables: Variables,
    ) {
        let bytes = self.machine.store().bytes() + self.variables.bytes_stored;
        let old = UndoEffect::World(self.swap_world(machine));
        self.history.record(
            label,
            old,
            std::mem::replace(&mut self.variables, variables),
            bytes,
        );
    }
}
