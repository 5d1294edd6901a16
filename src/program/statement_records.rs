//! What each top-level statement did to the world, so that running it again need not do so twice.

use std::ops::Range;

use crate::syntax::Excerpt;
use crate::world::{ObjectId, Symbol, Text, Value, World};

#[derive(Clone, Default)]
pub struct StatementRecord {
    pub excerpt: Option<Excerpt>,
    /// The numbers of the objects that it made.
    pub made: Vec<Range<usize>>,
    pub effect: Effect,
    pub variable: Option<Text>,
    /// What its `let` gave that variable, if that came from the world or the dice.
    pub value: Option<Value>,
    pub work: StatementChanges,
}

#[derive(Clone, Default)]
pub struct StatementChanges {
    pub slot_writes: Vec<SlotWrite>,
    /// A digest of all else that it did, such as making and placing objects.
    pub acts: u64,
}

/// A value that a statement left in a slot.
#[derive(Clone)]
pub struct SlotWrite {
    pub object: ObjectId,
    pub slot: Symbol,
    pub before: Value,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Applied,
    /// The statement was added by an edit, but its effect was rolled back because it would have
    /// repeated earlier work.
    Withheld,
}

#[derive(Default)]
pub struct StatementRecords {
    /// One for each statement of the file.
    pub present: Vec<StatementRecord>,
    /// Records of statements that edits deleted, kept so that a restored statement does not
    /// take effect twice.
    pub departed: Vec<StatementRecord>,
}

/// A statement that makes more objects than this does not keep the destroyed ones from being
/// forgotten.
const MOST_REMEMBERED: usize = 1000;

impl StatementRecord {
    pub fn objects(&self) -> impl Iterator<Item = usize> + use<> {
        self.made.clone().into_iter().flatten()
    }

    /// Those of its objects that the world has not forgotten.
    pub fn objects_in<'a>(&self, world: &'a World) -> impl Iterator<Item = ObjectId> + use<'a> {
        self.made
            .clone()
            .into_iter()
            .flat_map(|numbers| world.numbered(numbers))
    }

    pub fn makes_many_objects(&self) -> bool {
        self.made.iter().map(|numbers| numbers.len()).sum::<usize>() > MOST_REMEMBERED
    }

    pub fn add(&mut self, objects: Range<usize>) {
        match self.made.last_mut() {
            _ if objects.is_empty() => {}
            Some(last) if last.end == objects.start => last.end = objects.end,
            _ => self.made.push(objects),
        }
    }
}
