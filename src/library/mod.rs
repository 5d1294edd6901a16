//! All that Rust asks of the library in `scripts/`, one typed function for each request.
//! No other layer names a function or a message of the library's.

mod adventure_puzzle;
mod match_game;
mod pictures;
mod play;
mod puzzle;
mod served;

use std::collections::BTreeMap;

pub use adventure_puzzle::AdventurePuzzle;
pub use match_game::{MatchGame, MatchRequest, leaf_subclasses};
pub use pictures::{picture_of, picture_on_view, read_picture};
pub use play::*;
pub use puzzle::Puzzle;
pub use served::*;

use crate::eval::{Context, Operand};
use crate::report::{Guest, Origin, Outcome};
use crate::world::{ObjectId, Text, Value};

/// The text that a template's `pieces` make with these `parts`. With no narrator, the current
/// player's words it.
pub fn composed(
    me: &Context,
    pieces: Operand,
    parts: Operand,
    narrator: Option<ObjectId>,
) -> Outcome<Operand> {
    me.call_library("composed", &mut [pieces, parts, narrator.into()])
}

/// Each way out of a place, with the object beyond it.
pub fn exits(me: &Context, place: ObjectId) -> Outcome<Vec<(Operand, Option<ObjectId>)>> {
    let ways = me.ask(place, "exits", &mut [])?.into_items();
    let with_neighbour = |way: Operand| {
        let beyond = me.ask(place, "neighbor_towards", &mut [way.clone()])?;
        Ok((way, beyond.as_object()))
    };
    ways.map(with_neighbour).collect()
}

/// What the library knows about guests. It is loaded with the first of them.
pub fn guests_script() -> Origin {
    Origin::BuiltIn("scripts/guests/guests.rhai".into())
}

/// Closes a guest's exits, and moves all that is others' out of its `objects`.
pub fn see_off(me: &Context, guest: Guest, objects: Vec<ObjectId>) -> Outcome<()> {
    let args = &mut [guest.to_string().into(), objects.into_iter().collect()];
    me.call_library("see_off", args).map(drop)
}

/// Asks each of the guests' objects what a passing player would have it asked.
pub fn visit_guests(me: &Context) -> Outcome<()> {
    me.call_library("visit_guests", &mut []).map(drop)
}

/// Hands over what formats 1 and 2 kept beside each object's slots.
pub fn upgrade_old_save(
    me: &Context,
    marks: BTreeMap<ObjectId, BTreeMap<Text, Value>>,
) -> Outcome<()> {
    let pair = |(object, marks): (ObjectId, BTreeMap<_, _>)| {
        Value::list([Value::Object(object), Value::Map(marks.into())])
    };
    let pairs = Value::list(marks.into_iter().map(pair));
    me.call_library("upgrade_old_save", &mut [(&pairs).into()])
        .map(drop)
}
