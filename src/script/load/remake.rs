//! What `make` answers while a file runs again: the object that it made before, if there is one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet, VecDeque};

use rustc_hash::FxHashSet;

use crate::script::Interpreter;
use crate::world::{ObjectId, Symbol, Text, World, canonical, same_name};

/// How many objects a `make` looks past for its own, such as those that an `init` made.
const LOOKAHEAD: usize = 1000;

pub struct Remaking {
    /// All that the new statements have in quotes, since any of them may claim an object by its name.
    pub quoted: HashSet<Text>,
    /// By canonical name.
    pub destroyed: OnceCell<HashMap<String, Vec<ObjectId>>>,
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
        made_by_predecessor: VecDeque<ObjectId>,
    },
}

/// Takes the next object that fits. Those passed over go to the back.
fn take(objects: &mut VecDeque<ObjectId>, fits: impl Fn(ObjectId) -> bool) -> Option<ObjectId> {
    let at = objects.iter().take(LOOKAHEAD).position(|&it| fits(it))?;
    objects.rotate_left(at);
    objects.pop_front()
}

fn destroyed_by_name(world: &World) -> HashMap<String, Vec<ObjectId>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for object in world.ever_made().filter(|&it| !world.is_alive(it)) {
        by_name.entry(canonical(&world.name(object))).or_default().push(object);
    }
    by_name
}

impl Remaking {
    fn find(&mut self, world: &World, class: Symbol, name: Option<&str>) -> Option<ObjectId> {
        let Self { quoted, destroyed, newest_old, orphans, claimed, statement, renamed, .. } = self;
        let is_kin = |it| world.class_ever(it) == Some(class);
        let fits = |it| name.map_or_else(|| is_kin(it), |name| same_name(&world.name(it), name));
        let is_old = |it: &ObjectId| Some(*it) <= *newest_old;
        let is_free = |it: &ObjectId| !claimed.contains(&it.number());
        // An object may also have been made at the prompt or by another file, and be destroyed by now.
        let by_name = |is_wanted: &dyn Fn(&ObjectId) -> bool| {
            let living = world.named(name?).filter(is_old).find(is_wanted);
            let destroyed = || destroyed.get_or_init(|| destroyed_by_name(world)).get(&canonical(name?));
            living.or_else(|| destroyed()?.iter().copied().filter(is_old).find(is_wanted))
        };
        match statement {
            Running::Unchanged { made } => take(made, fits)
                .or_else(|| by_name(&|_| true))
                .or_else(|| world.oldest_instance(class).filter(|it| name.is_none() && is_old(it))),
            Running::Edited { made_by_predecessor } => {
                take(orphans, |it| is_free(&it) && fits(it)).or_else(|| by_name(&is_free)).or_else(|| {
                    let is_unnamed_now = |it| !quoted.contains(&world.name(it));
                    let name = name?;
                    let object = take(made_by_predecessor, |it| is_free(&it) && is_kin(it) && is_unnamed_now(it))?;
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
