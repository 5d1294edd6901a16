//! What each top-level statement did to the world, so that running it again need not do so twice.

use std::ops::Range;

use crate::syntax::Excerpt;
use crate::world::{ObjectId, Symbol, Text, Value, World};

#[derive(Clone, Default)]
pub struct Deed {
    pub excerpt: Option<Excerpt>,
    /// The numbers of the objects that it made.
    pub made: Vec<Range<usize>>,
    pub effect: Effect,
    pub variable: Option<Text>,
    /// What its `let` gave that variable, if that came from the world or the dice.
    pub value: Option<Value>,
    pub work: Work,
}

#[derive(Clone, Default)]
pub struct Work {
    pub gifts: Vec<Gift>,
    /// A digest of all else that it did, such as making and placing objects.
    pub acts: u64,
}

/// A value that a statement left in a slot.
#[derive(Clone)]
pub struct Gift {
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
    /// It was edited in, and would have redone something.
    Withheld,
}

#[derive(Default)]
pub struct Deeds {
    /// One for each statement of the file.
    pub present: Vec<Deed>,
    /// Those edited out, which must not take effect a second time if they come back.
    pub departed: Vec<Deed>,
}

impl Work {
    /// For work that was done again on a restored world, where each slot may already hold its gift.
    pub fn started_from_defaults(mut self, world: &World) -> Self {
        for gift in &mut self.gifts {
            let class = world.class_of(gift.object).and_then(|class| world.class(class)).ok();
            gift.before = class.and_then(|class| class.default_of(gift.slot)).unwrap_or(&gift.before).clone();
        }
        self
    }
}

impl Deed {
    pub fn objects(&self) -> impl Iterator<Item = usize> + use<> {
        self.made.clone().into_iter().flatten()
    }

    pub fn add(&mut self, objects: Range<usize>) {
        match self.made.last_mut() {
            _ if objects.is_empty() => {}
            Some(last) if last.end == objects.start => last.end = objects.end,
            _ => self.made.push(objects),
        }
    }
}
