//! The kernel: objects, classes, containment, clocks and dice. It does no I/O and runs no script.
//!
//! All state is a set of cells, and [`journal`] holds the only code that writes one.
//! Rollback and undo therefore cannot miss a change.

mod atoms;
mod captured;
mod class;
mod clock;
mod collections;
mod containment;
mod dice;
mod difference;
mod encoding;
mod error;
mod forgetting;
mod journal;
mod name;
mod object;
mod object_table;
mod snapshot;
mod states;
mod value;

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::rc::Rc;

pub use atoms::{Aspect, Atom};
pub use captured::{Captured, Contents, Record};
pub use class::{Class, Classes};
pub use clock::{Timer, TimerId};
pub use collections::{Table, Vector};
pub use dice::{Luck, Stream};
pub use difference::Difference;
pub use error::WorldError;
pub use forgetting::Mentions;
pub use journal::{Delta, Savepoint};
pub use name::{Lease, Symbol, canonical, same_name};
pub use object::{ObjectId, SlotIndex};
pub use snapshot::{Circumstances, ObjectRecord, Snapshot};
pub use states::{PAST_PREFIX, State, StateSpace};
pub use value::{Behaviour, MAX_NESTING, Text, Value, position};

/// A part that one object has in the world as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The character that each typed line commands, while the shell is in play.
    Player,
    /// Whose surroundings limit the narration. With nobody in this role, all of it is heard.
    Listener,
}

/// The world waits for a line, which is to follow `args` in this message.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub prompt: String,
    pub asker: Option<ObjectId>,
    pub target: ObjectId,
    pub message: Symbol,
    pub args: Vec<Value>,
}

pub struct World {
    classes: Classes,
    layouts: class::Layouts,
    objects: object_table::ObjectTable,
    /// How many destroyed objects it takes to look again for those that can be forgotten.
    next_forgetting: usize,
    contents: containment::Contents,
    clocks: clock::Clocks,
    dice: dice::Dice,
    roles: BTreeMap<Role, ObjectId>,
    /// What the runtime remembers about an object outside its slots, such as its place in a protocol.
    marks: BTreeMap<(ObjectId, Text), Value>,
    question: Option<Rc<Question>>,
    journal: journal::Journal,
    moment: std::cell::Cell<captured::Moment>,
    /// Orders arrivals and timers. Only comparisons of it show, so rollback leaves it alone.
    last_stamp: u64,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            classes: Classes::default(),
            layouts: class::Layouts::default(),
            objects: Default::default(),
            next_forgetting: 0,
            contents: containment::Contents::default(),
            clocks: clock::Clocks::default(),
            dice: dice::Dice::new(seed),
            roles: BTreeMap::new(),
            marks: BTreeMap::new(),
            question: None,
            journal: journal::Journal::default(),
            moment: Default::default(),
            last_stamp: 0,
        }
    }

    pub fn role(&self, role: Role) -> Option<ObjectId> {
        self.roles.get(&role).copied().filter(|&object| self.is_alive(object))
    }

    pub fn set_role(&mut self, role: Role, object: Option<ObjectId>) {
        self.write(journal::Change::Role(role, object));
    }

    /// A question lapses with the object that was to hear the answer.
    pub fn question(&self) -> Option<&Rc<Question>> {
        self.question.as_ref().filter(|question| self.is_alive(question.target))
    }

    pub fn set_question(&mut self, question: Option<Question>) {
        self.write(journal::Change::Question(question.map(Rc::new)));
    }

    pub fn mark(&self, object: ObjectId, key: &Text) -> Option<&Value> {
        self.marks.get(&(object, key.clone()))
    }

    pub fn set_mark(&mut self, object: ObjectId, key: Text, value: Option<Value>) {
        self.write(journal::Change::Mark(Box::new((object, key, value))));
    }

    fn marks_of(&self, object: ObjectId) -> impl Iterator<Item = (&Text, &Value)> {
        let from = self.marks.range((object, Text::new())..);
        from.take_while(move |((owner, _), _)| *owner == object).map(|((_, key), value)| (key, value))
    }

    fn stamp(&mut self) -> NonZeroU64 {
        self.last_stamp += 1;
        NonZeroU64::MIN.saturating_add(self.last_stamp - 1)
    }
}
