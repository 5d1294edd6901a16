//! What `make` answers while a file runs again: the object that it made before, if there is one.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::script::Interpreter;
use crate::world::{ObjectId, Symbol, Text, World, same_name};

/// How many objects a `make` looks past for its own, such as those that an `init` made.
const LOOKAHEAD: usize = 1000;

pub struct Remaking {
    /// All the new statements, any of which may claim an object by its name.
    pub new_text: String,
    pub newest_old: Option<ObjectId>,
    /// What the statements that an edit dropped had made, and no other has claimed yet.
    pub orphans: VecDeque<ObjectId>,
    /// The objects that some statement of the file already answers for.
    pub claimed: FxHashSet<usize>,
    pub statement: Running,
    /// What the running statement was given, and the new names that it had for some.
    pub remade: Vec<ObjectId>,
    pub renamed: Vec<(ObjectId, Text)>,
}

pub enum Running {
    Unchanged {
        made: VecDeque<ObjectId>,
    },
    /// It may take the place of a statement that was like it.
    Edited {
        made_by_likeness: VecDeque<ObjectId>,
    },
}

/// Takes the next object that fits. Those passed over go to the back.
fn take(objects: &mut VecDeque<ObjectId>, fits: impl Fn(ObjectId) -> bool) -> Option<ObjectId> {
    let at = objects.iter().take(LOOKAHEAD).position(|&it| fits(it))?;
    objects.rotate_left(at);
    objects.pop_front()
}

impl Remaking {
    fn find(&mut self, world: &World, class: Symbol, name: Option<&str>) -> Option<ObjectId> {
        let Self { new_text, newest_old, orphans, claimed, statement, renamed, .. } = self;
        let is_kin = |it| world.class_ever(it) == Some(class);
        let fits = |it| name.map_or_else(|| is_kin(it), |name| same_name(&world.name(it), name));
        let is_old = |it: &ObjectId| Some(*it) <= *newest_old;
        let is_free = |it: &ObjectId| !claimed.contains(&it.number());
        // An object may also have been made at the prompt or by another file, and be destroyed by now.
        let by_name = |is_wanted: &dyn Fn(&ObjectId) -> bool| {
            let living = world.named(name?).filter(is_old).find(is_wanted);
            living.or_else(|| world.ever_made().filter(is_old).filter(is_wanted).find(|&it| fits(it)))
        };
        match statement {
            Running::Unchanged { made } => take(made, fits)
                .or_else(|| by_name(&|_| true))
                .or_else(|| world.oldest_instance(class).filter(|it| name.is_none() && is_old(it))),
            Running::Edited { made_by_likeness } => {
                take(orphans, |it| is_free(&it) && fits(it)).or_else(|| by_name(&is_free)).or_else(|| {
                    let is_unnamed_now = |it| !new_text.contains(&format!("\"{}\"", world.name(it)));
                    let name = name?;
                    let object = take(made_by_likeness, |it| is_free(&it) && is_kin(it) && is_unnamed_now(it))?;
                    renamed.push((object, name.into()));
                    Some(object)
                })
            }
        }
    }
}

impl Interpreter {
    pub(in crate::script) fn made_before(&self, class: Symbol, name: Option<&str>) -> Option<ObjectId> {
        let mut remaking = self.loader.remaking.borrow_mut();
        let remaking = remaking.as_mut()?;
        let object = remaking.find(&self.world(), class, name)?;
        remaking.remade.push(object);
        if matches!(remaking.statement, Running::Edited { .. }) {
            remaking.claimed.insert(object.number());
        }
        Some(object)
    }
}
