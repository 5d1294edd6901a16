//! A guest's own prompt, and the objects that a guest's code cannot find.

use std::path::Path;
use std::rc::Rc;

use super::Occasion;
use crate::eval::{Context, Routine};
use crate::program::{Unit, refusal};
use crate::report::{Guest, Origin, Outcome, Owner, Source};
use crate::syntax::Script;
use crate::world::ObjectId;

impl Context<'_> {
    /// An empty script of the guest's. Its path is among the guest's files, so that a function's
    /// name that is stored from there never passes for the host's.
    fn guests_prompt(&self, guest: Guest) -> Option<Rc<Unit>> {
        let path = self.program().guests.get(&guest)?.root.join("prompt");
        let source = Source::by_guest(Some(guest), Origin::File(path), "prompt".into(), "".into());
        let script = Rc::new(Script::parse(source).ok()?);
        Some(Unit::new(script, 0, Default::default()))
    }

    /// The prompt of the guest in whose folder a path is, though no such file is loaded.
    pub(in crate::eval) fn prompt_beside(&self, path: &Path) -> Option<Rc<Unit>> {
        self.guests_prompt(self.program().guest_with_file(path)?.guest)
    }

    /// Runs what a guest has typed, with its names, its rights and its share.
    pub fn at_prompt_of<T>(
        &self,
        guest: Guest,
        work: impl FnOnce(&Context) -> Outcome<T>,
    ) -> Outcome<T> {
        let unit = self.guests_prompt(guest);
        let unit = unit.ok_or_else(|| refusal("type before it is invited", ""))?;
        let routine = Routine::new(&unit, &unit.script.body);
        let prompt = self.in_routine(&routine);
        let run = || work(&prompt);
        self.run_for(Owner::Guest(guest), Some(guest), Occasion::Request, run)
    }

    /// Whether the running code is a guest's, and may not come upon the object by itself.
    #[inline]
    pub fn is_hidden(&self, object: ObjectId) -> bool {
        let Some(guest) = self.guests().acting() else {
            return false;
        };
        let world = self.world();
        let is_of_hidden_class = || {
            let program = self.program();
            program
                .hidden_classes
                .iter()
                .any(|&it| world.is_a(object, it))
        };
        !self.is_in_library() && world.guest_of(object) != Some(guest) && is_of_hidden_class()
    }

    /// The object that the running code means by a name.
    #[inline]
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        let found = self.world().find_for(self.author().guest(), name);
        found.filter(|&it| !self.is_hidden(it))
    }
}
