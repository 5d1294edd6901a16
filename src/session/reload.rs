//! Brings edited files into the running world, or starts again from them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;

use super::guests::{invite_and_tell, mended_guests, reload_guest};
use super::reload_audit::load_files;
use super::{Session, Setup};
use crate::eval::Context;
use crate::program::Unit;
use crate::report::{Event, Fault, Guest, Origin, Outcome, counted};

/// Texts on disk that are not to be loaded unasked: one that failed, or one that a save overrode.
pub type PassedOver = HashMap<PathBuf, String>;

struct Edit {
    path: PathBuf,
    name: String,
    text: String,
    guest: Option<Guest>,
}

/// Answers the names of the files that were loaded. A guest's failure is told, and holds up no one.
fn load_edits(me: &Context, setup: &Setup, edits: &[Edit]) -> Outcome<Vec<String>> {
    let mut by_owner = IndexMap::from([(None, Vec::new())]);
    for edit in edits {
        by_owner.entry(edit.guest).or_default().push(edit);
    }
    let mut names = Vec::new();
    for (guest, edits) in by_owner {
        let origins: Vec<_> = edits
            .iter()
            .map(|edit| Origin::File(edit.path.clone()))
            .collect();
        let outcome = match guest {
            Some(guest) => reload_guest(me, setup, guest, &origins)?,
            None => Ok(load_files(me, setup, &origins)?),
        };
        match outcome {
            Ok(()) => names.extend(edits.iter().map(|edit| edit.name.clone())),
            Err(fault) => me.events().tell(Event::Fault {
                fault: fault.note("the guest's old code keeps running"),
            })?,
        }
    }
    let mended = mended_guests(&*setup.host, &me.program());
    invite_and_tell(me, &setup.folder, &mended)?;
    let program = me.program();
    let is_here = |name: &String| {
        program
            .guest_called(name)
            .is_some_and(|it| it.left_out.is_none())
    };
    names.extend(mended.into_iter().map(|it| it.name).filter(is_here));
    Ok(names)
}

impl Session {
    /// In the order in which they first finished loading, so that a parent class comes before its
    /// heirs.
    fn edits(&self) -> Vec<Edit> {
        let program = self.machine.program();
        let edit = |unit: &Rc<Unit>| {
            let source = unit.source();
            let Origin::File(path) = &source.origin else {
                return None;
            };
            // An editor may have the file away for a moment while it saves.
            let text = self
                .host()
                .read_text(path)
                .ok()
                .filter(|text| *text != source.text)?;
            Some(Edit {
                path: path.clone(),
                name: source.name.clone(),
                text,
                guest: source.owner.guest(),
            })
        };
        program.units().filter_map(edit).collect()
    }

    pub(super) fn first_missing_file(&self) -> Option<PathBuf> {
        let program = self.machine.program();
        program.units().find_map(|unit| match unit.origin() {
            Origin::File(path) if self.host().entry(path).is_none() => Some(path.clone()),
            _ => None,
        })
    }

    pub fn has_edited_files(&self) -> bool {
        !self.edits().is_empty() || self.has_mended_guest()
    }

    fn has_mended_guest(&self) -> bool {
        !mended_guests(self.host(), &self.machine.program()).is_empty()
    }

    pub(super) fn pass_over_edits(&mut self) {
        self.passed_over = self
            .edits()
            .into_iter()
            .map(|edit| (edit.path, edit.text))
            .collect();
    }

    /// Answers the names of the files that were loaded, or nothing if none had changed.
    pub(super) fn reload(&mut self) -> Outcome<Option<String>> {
        let edits = self.edits();
        let has_changes = !edits.is_empty() || self.has_mended_guest();
        let steps = self.history.steps_ever();
        let names = edits
            .iter()
            .map(|edit| edit.name.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        let setup = self.setup.clone();
        let outcome = self.run(&format!(":reload {names}"), |me| {
            load_edits(me, &setup, &edits)
        });
        self.pass_over_edits();
        if self.history.steps_ever() > steps {
            self.history.exempt_latest_from_replay();
        }
        outcome
            .map(|names| has_changes.then(|| names.join(", ")))
            .map_err(|fault| fault.note("the old code keeps running"))
    }

    /// A replay runs the edited code even after a restore. This is no step of its own, for `:undo`
    /// to stop at.
    pub(super) fn reload_within_latest_step(&mut self) -> Outcome<()> {
        self.machine
            .transact(|me| load_edits(me, &self.setup, &self.edits()).map(drop))
            .0
    }

    /// Reloads edited files before a line runs, except before `:undo`, so that an author can
    /// undo a mistake and then try the corrected code.
    pub(super) fn reload_before(&mut self, command: &str) {
        let is_spared = [":undo", ":redo", ":reload", ":replay", "undo", "redo"]
            .contains(&command.split_whitespace().next().unwrap_or_default());
        let is_new = |edit: &Edit| self.passed_over.get(&edit.path) != Some(&edit.text);
        if !is_spared && (self.edits().iter().any(is_new) || self.has_mended_guest()) {
            match self.reload() {
                Ok(Some(names)) if names.is_empty() => {}
                Ok(names) => self
                    .machine
                    .events()
                    .note(format!("reloaded {}", names.unwrap_or_default())),
                Err(fault) => drop(self.machine.events().tell(Event::Fault { fault })),
            }
        }
    }

    pub(super) fn keep_typed(&self, line: &str) {
        self.console.borrow_mut().typed.push(line.into());
    }

    /// The lines typed so far that a transcript would need to come to this point. It must write no
    /// file.
    pub fn typed_lines(&self) -> Vec<String> {
        self.console
            .borrow()
            .typed
            .iter()
            .filter(|line| !line.starts_with(":save "))
            .cloned()
            .collect()
    }

    pub(super) fn replay(&mut self) -> Outcome<()> {
        let mut fresh = Self::blank(self.setup.clone(), self.console.clone());
        fresh.replay_saves = self
            .replay_saves
            .borrow()
            .for_replay(self.setup.host.clone())
            .into();
        fresh
            .open()
            .map_err(|fault| fault.note("the old world is left as it was"))?;
        let lines = std::mem::take(&mut self.console.borrow_mut().typed);
        self.console.borrow_mut().to_retype = lines.iter().cloned().collect();
        let steps = std::mem::take(&mut self.console.borrow_mut().steps);
        let count = lines.len();
        let outcome = fresh.retype(count, &steps);
        let mut console = self.console.borrow_mut();
        (console.typed, console.steps, console.to_retype) = (lines, steps, Default::default());
        drop(console);
        let failures = outcome?;
        self.replace_world(":replay", fresh.machine, fresh.variables);
        self.history.exempt_latest_from_replay();
        self.passed_over = fresh.passed_over;
        let failed = if failures > 0 {
            format!("; {failures} failed")
        } else {
            String::new()
        };
        self.say(&format!("Replayed {}{failed}.", counted(count, "command")))
    }

    /// Answers how many commands failed.
    fn retype(&mut self, count: usize, steps: &HashSet<usize>) -> Outcome<usize> {
        let mut failures = 0;
        loop {
            let at = count - self.console.borrow().to_retype.len();
            let Some(line) = self.console.borrow_mut().to_retype.pop_front() else {
                return Ok(failures);
            };
            self.say(&format!("> {}", line.replace('\n', "\n+ ")))?;
            if line == ":undo" {
                self.undo_exempt_steps();
            }
            let steps_before = self.history.steps_ever();
            let reply = self.execute(&line);
            self.line_up_steps(&line, steps_before, steps.contains(&at));
            match reply {
                Ok(answer) => {
                    if let Some(text) = self.show(&answer) {
                        self.say(&text)?;
                    }
                }
                Err(fault) if Fault::ends_command(&fault) => return Err(fault),
                Err(fault) => {
                    failures += 1;
                    self.machine.events().tell(Event::Fault { fault })?;
                }
            }
        }
    }
}
