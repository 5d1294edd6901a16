//! A world as a server keeps it: a save, and then a patch for what each request wrote.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::history::UndoEffect;
use super::save::{SavePatch, read_save};
use super::{Session, Setup, conversation};
use crate::eval::{Changes, Console, with_deep_stack};
use crate::load::SavedPaths;
use crate::report::{Fault, Guest, Outcome};
use crate::world::{Text, TimerIds};

/// The saves of a served world know its scripts by their paths from here.
pub const SERVED_SAVE: &str = "/world.json";

pub struct StoredWorld {
    pub save: String,
    pub timer_ids: TimerIds,
    /// Oldest first.
    pub patches: Vec<String>,
}

/// What the steps in the history have changed.
pub enum Writes {
    None,
    Patch(String),
    /// Only a new save will do.
    Everything,
}

impl Session {
    pub fn save_text(&self) -> Outcome<String> {
        let mut bytes = Vec::new();
        with_deep_stack(|| self.write_save(Path::new(SERVED_SAVE), &mut bytes))
            .map_err(Fault::from_output)?;
        String::from_utf8(bytes).map_err(|error| Fault::new(error.to_string()))
    }

    pub fn stored_world(&self) -> Outcome<StoredWorld> {
        Ok(StoredWorld {
            save: self.save_text()?,
            timer_ids: self.machine.world().timer_ids(),
            patches: Vec::new(),
        })
    }

    pub fn writes(&self) -> Writes {
        let Some(steps) = self.history.all_steps() else {
            return Writes::Everything;
        };
        let mut changes = Vec::new();
        let mut has_new_code = false;
        for step in steps {
            let UndoEffect::Changes(it) = &step.effect else {
                return Writes::Everything;
            };
            has_new_code |= it.program.is_some()
                || it.world.touches_program()
                || !self.variables.is_copy_of(&step.variables);
            changes.push(it);
        }
        if changes.is_empty() {
            return Writes::None;
        }
        with_deep_stack(|| self.patch_text(&changes, has_new_code))
            .map_or(Writes::Everything, Writes::Patch)
    }

    fn patch_text(&self, changes: &[&Changes], has_new_code: bool) -> serde_json::Result<String> {
        let world = self.machine.world();
        let paths = SavedPaths::for_writing(self.host(), Path::new(SERVED_SAVE));
        let respell_path = |home: &Text| paths.function_home(home);
        let snapshot = world.snapshot_for_patch(&respell_path);
        serde_json::to_string(&SavePatch {
            world: snapshot.patch(changes.iter().map(|it| &it.world)),
            code: has_new_code.then(|| self.saved_code(&snapshot, &paths)),
        })
    }

    /// For when the `writes` have been stored. Nobody undoes a shared world, so no past is kept.
    pub fn keep_writes(&mut self) {
        self.forget_history();
        self.console.borrow_mut().typed.clear();
    }

    /// For when they cannot be.
    pub fn take_back_writes(&mut self) {
        self.travel_to(0);
        self.keep_writes();
    }

    /// A guest whose code can no longer be declared must not keep the class out. So its files are
    /// emptied, and the answer says why.
    pub fn recover(
        setup: Setup,
        console: Rc<RefCell<dyn Console>>,
        stored: &StoredWorld,
    ) -> Outcome<(Self, Vec<Fault>)> {
        let recorder = Rc::new(RefCell::new(conversation::Recorder::new(console)));
        let mut session = Self::blank(setup, recorder);
        let mut left_out = Vec::<Fault>::new();
        loop {
            let guests = Vec::from_iter(left_out.iter().filter_map(Fault::guest));
            match with_deep_stack(|| session.open_stored(stored, &guests)) {
                Ok(()) => return Ok((session, left_out)),
                Err(fault) if fault.guest().is_some_and(|it| !guests.contains(&it)) => {
                    left_out.push(fault);
                }
                Err(fault) => return Err(fault),
            }
        }
    }

    fn open_stored(&mut self, stored: &StoredWorld, left_out: &[Guest]) -> Outcome<()> {
        let mut save = read_save(&stored.save)
            .and_then(|save| save.patched(&stored.timer_ids, &stored.patches))
            .map_err(Fault::new)?;
        save.respell_paths(&SavedPaths::for_reading(
            self.host(),
            Path::new(SERVED_SAVE),
        ));
        for &guest in left_out {
            save.leave_out_code_of(guest);
        }
        (self.machine, self.variables) = self.rebuild(save)?;
        Ok(())
    }
}
