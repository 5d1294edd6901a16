//! What `make` answers while a file runs again: the object that it made before, if there is one.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::LoadObserver;
use crate::program::StatementRecord;
use crate::report::Guest;
use crate::world::{ObjectId, Symbol, Text, World, canonical, same_name};

/// How many objects a `make` looks past for its own, such as those that an `init` made.
const LOOKAHEAD: usize = 1000;

pub struct ObjectReuse {
    /// The newest object, and the journal's moment, from before the file began to run again.
    pub(super) newest_old: Option<ObjectId>,
    pub(super) since: u64,
    /// All that the new statements have in quotes, since any of them may claim an object by its
    /// name.
    quoted: HashSet<Text>,
    /// By canonical name.
    destroyed: OnceCell<HashMap<String, Vec<ObjectId>>>,
    progress: RefCell<RerunState>,
}

#[derive(Default)]
struct RerunState {
    /// What the statements that an edit dropped had made, and no other has claimed yet.
    orphans: VecDeque<ObjectId>,
    /// The objects that have already been matched to a statement of the file.
    claimed: FxHashSet<usize>,
    is_edited: bool,
    /// What the running statement made before, or else its predecessor did.
    made: VecDeque<ObjectId>,
    /// What the running statement was given, and the new names that it had for some.
    remade: Vec<ObjectId>,
    renamed: Vec<(ObjectId, Text)>,
}

pub enum RunningStatement<'a> {
    Unchanged(&'a StatementRecord),
    /// It may take the place of a statement that was like it.
    Edited {
        predecessor: Option<&'a StatementRecord>,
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
        by_name
            .entry(canonical(&world.name(object)))
            .or_default()
            .push(object);
    }
    by_name
}

impl ObjectReuse {
    /// For a file that runs again unchanged.
    pub fn new(world: &World) -> Rc<Self> {
        Self::for_edit(world, HashSet::new(), [].into_iter(), [].into_iter())
    }

    pub(super) fn for_edit<'a>(
        world: &World,
        quoted: HashSet<Text>,
        dropped: impl Iterator<Item = &'a StatementRecord>,
        unchanged: impl Iterator<Item = &'a StatementRecord>,
    ) -> Rc<Self> {
        let orphans: VecDeque<_> = dropped
            .flat_map(|record| record.objects_in(world))
            .collect();
        let is_edited = !orphans.is_empty() || !quoted.is_empty();
        let claimed = unchanged
            .filter(|_| is_edited)
            .flat_map(|record| record.objects_in(world))
            .map(ObjectId::number)
            .collect();
        let progress = RerunState {
            orphans,
            claimed,
            ..RerunState::default()
        }
        .into();
        let newest_old = world.ever_made().next_back();
        Rc::new(Self {
            newest_old,
            since: world.moment(),
            quoted,
            destroyed: OnceCell::new(),
            progress,
        })
    }

    pub fn begin(&self, world: &World, statement: RunningStatement) {
        let progress = &mut *self.progress.borrow_mut();
        let (record, is_edited) = match statement {
            RunningStatement::Unchanged(record) => (Some(record), false),
            RunningStatement::Edited { predecessor } => (predecessor, true),
        };
        progress.remade.clear();
        (progress.made, progress.is_edited) = (
            record
                .into_iter()
                .flat_map(|it| it.objects_in(world))
                .collect(),
            is_edited,
        );
    }

    /// The statement that has just run is to get the same objects once more.
    pub(super) fn begin_again(&self) {
        let progress = &mut *self.progress.borrow_mut();
        (progress.made, progress.is_edited) = (std::mem::take(&mut progress.remade).into(), false);
    }

    pub(super) fn remade(&self) -> Vec<ObjectId> {
        self.progress.borrow().remade.clone()
    }

    pub(super) fn take_renamed(&self) -> Vec<(ObjectId, Text)> {
        std::mem::take(&mut self.progress.borrow_mut().renamed)
    }

    pub(super) fn is_claimed(&self, number: usize) -> bool {
        self.progress.borrow().claimed.contains(&number)
    }
}

impl LoadObserver for ObjectReuse {
    fn reused_object(
        &self,
        world: &World,
        guest: Option<Guest>,
        class: Symbol,
        name: Option<&str>,
    ) -> Option<ObjectId> {
        let RerunState {
            orphans,
            claimed,
            is_edited,
            made,
            remade,
            renamed,
        } = &mut *self.progress.borrow_mut();
        let is_own = |it| world.guest_of(it) == guest;
        let is_kin = |it| world.class_ever(it) == Some(class) && is_own(it);
        let fits = |it| {
            name.map_or_else(
                || is_kin(it),
                |name| same_name(&world.name(it), name) && is_own(it),
            )
        };
        let is_old = |it: &ObjectId| Some(*it) <= self.newest_old && is_own(*it);
        let is_free = |it: &ObjectId| !claimed.contains(&it.number());
        // An object may also have been made at the prompt or by another file, and be destroyed by
        // now.
        let by_name = |is_wanted: &dyn Fn(&ObjectId) -> bool| {
            let living = world.named(name?).filter(is_old).find(is_wanted);
            let destroyed = || {
                self.destroyed
                    .get_or_init(|| destroyed_by_name(world))
                    .get(&canonical(name?))
            };
            living.or_else(|| destroyed()?.iter().copied().filter(is_old).find(is_wanted))
        };
        let object = if *is_edited {
            take(orphans, |it| is_free(&it) && fits(it))
                .or_else(|| by_name(&is_free))
                .or_else(|| {
                    let name = name?;
                    let is_unnamed_now = |it| !self.quoted.contains(&world.name(it));
                    let object = take(made, |it| is_free(&it) && is_kin(it) && is_unnamed_now(it))?;
                    Some(renamed.push_mut((object, name.into())).0)
                })?
        } else {
            let oldest = || {
                world
                    .oldest_instance(class, guest)
                    .filter(|it| name.is_none() && is_old(it))
            };
            take(made, fits)
                .or_else(|| by_name(&|_| true))
                .or_else(oldest)?
        };
        claimed.extend(is_edited.then_some(object.number()));
        Some(*remade.push_mut(object))
    }

    fn is_rerun(&self) -> bool {
        true
    }
}
