//! A served world: its members' comings and goings.

use crate::eval::{Context, Operand};
use crate::report::{Fault, Origin, Outcome};
use crate::world::{ObjectId, Value};

pub fn served_script() -> Origin {
    Origin::BuiltIn("scripts/served/served.rhai".into())
}

/// `entrance` is where the world's own player would start.
pub fn open_reception(me: &Context, entrance: Option<ObjectId>) -> Outcome<()> {
    let opened = me.call_library("open_reception", &mut [entrance.into()]);
    opened.map(drop).map_err(Fault::for_player)
}

/// Makes a character as the world's own `make_newcomer` does, or else the library's.
pub fn make_newcomer(me: &Context, name: &str) -> Outcome<ObjectId> {
    let made = me.call("make_newcomer", &mut [name.into()])?.as_object();
    made.ok_or_else(|| Fault::new("`make_newcomer` must answer the person that it has made"))
}

/// Each member's name, with their character.
pub fn members_characters(me: &Context) -> Outcome<Vec<(String, ObjectId)>> {
    let read = |pair: Operand| {
        let mut items = pair.into_items();
        let name = me.store().text_of(&items.next()?.as_dynamic());
        Some((name, items.next()?.as_object()?))
    };
    let pairs = me.call_library("members_characters", &mut [])?;
    Ok(pairs.into_items().filter_map(read).collect())
}

pub fn admit_member(me: &Context, name: &str, person: ObjectId) -> Outcome<()> {
    me.call_library("admit_member", &mut [name.into(), person.into()])
        .map(drop)
}

pub fn see_member_out(me: &Context, name: &str, person: ObjectId) -> Outcome<()> {
    me.call_library("see_member_out", &mut [name.into(), person.into()])
        .map(drop)
}

pub fn forget_member(me: &Context, name: &str, person: ObjectId) -> Outcome<()> {
    me.call_library("forget_member", &mut [name.into(), person.into()])
        .map(drop)
}

pub fn catch_up_after_tick(me: &Context) -> Outcome<()> {
    me.call_library("catch_up_after_tick", &mut []).map(drop)
}

/// The lines that answer a challenge to the current player, who has not heard one from the `muted`.
pub fn answers_to_challenge(me: &Context, muted: &[ObjectId]) -> Outcome<Vec<String>> {
    let muted = Value::list(muted.iter().copied().map(Value::Object));
    let lines = me.call_library("answers_to_challenge", &mut [(&muted).into()])?;
    let text = |line: Operand| me.store().text_of(&line.as_dynamic());
    Ok(lines.into_items().map(text).collect())
}
