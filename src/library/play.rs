//! Play: starting it, a player's lines, and what a page shows beside the story.

use crate::eval::{Context, Operand};
use crate::report::Outcome;
use crate::world::{ObjectId, Text, Value};

/// Play starts with a line that a user could have typed, so that a recording or a replay starts the
/// same way.
pub const PLAY_GAME_LINE: &str = "play_game();";
/// For a world whose `play_game` also makes the character who is to be played.
pub const SET_SCENE_LINE: &str = "play_game(); set_player(());";
/// The message that takes a player's line.
pub const OBEY: &str = "obey";
/// A world that mentions neither of these has no way to be won.
pub const WINNING_MESSAGES: [&str; 2] = ["win_game", "has_won"];

pub fn line_to_play_as(name: &str) -> String {
    format!(
        "play_interactively_as(the({}));",
        serde_json::Value::from(name)
    )
}

/// Starts play as the world's own `play_game` does, or else the library's.
pub fn play_game(me: &Context) -> Outcome<()> {
    me.call("play_game", &mut []).map(drop)
}

pub fn obey(me: &Context, player: ObjectId, line: &str) -> Outcome<Operand> {
    me.ask(player, OBEY, &mut [line.into()])
}

/// Whether a move of an adventure is the command `wait`.
pub fn is_waiting(send: &Value) -> bool {
    matches!(send, Value::Map(fields) if fields.get("message") == Some(&Value::Text("wait".into())))
}

pub fn add_player(me: &Context, person: ObjectId) -> Outcome<()> {
    me.call_library("add_player", &mut [person.into()])
        .map(drop)
}

/// The commands that make sense now.
pub fn actions(me: &Context, player: ObjectId) -> Outcome<Vec<String>> {
    let actions = me.ask(player, "actions", &mut [])?.into_items();
    Ok(actions
        .map(|action| me.store().text_of(&action.as_dynamic()))
        .collect())
}

pub fn prompt_in_play(me: &Context) -> Outcome<Option<String>> {
    me.call_library("prompt_in_play", &mut []).map(text_in)
}

/// The colon command that a line of play stands for, such as `:undo` for `undo`.
pub fn colon_line_for(me: &Context, line: &str) -> Outcome<Option<String>> {
    me.call_library("colon_line_for", &mut [line.into()])
        .map(text_in)
}

/// The status line, and with `has_taps` the commands that a tap can give.
pub fn scene_in_play(me: &Context, has_taps: bool) -> Outcome<Operand> {
    me.call_library("scene_in_play", &mut [has_taps.into()])
}

/// The places that the player has seen.
pub fn places_on_map(me: &Context) -> Outcome<Vec<ObjectId>> {
    let places = me.call_library("places_on_map", &mut [])?.into_items();
    Ok(places.filter_map(|place| place.as_object()).collect())
}

/// Whether the player has gone straight from one place to the other.
pub fn is_passage_on_map(me: &Context, from: ObjectId, to: ObjectId) -> Outcome<bool> {
    let answer = me.call_library("is_passage_on_map", &mut [from.into(), to.into()])?;
    Ok(answer.as_dynamic().as_bool() == Ok(true))
}

/// Narrates a look around, for whoever is played.
pub fn tell_surroundings(me: &Context) -> Outcome<()> {
    me.call_library("tell_surroundings", &mut []).map(drop)
}

/// What a character wants, means to do and remembers, as headings with their lines.
pub fn mind_of(me: &Context, object: ObjectId) -> Outcome<Vec<(String, Vec<String>)>> {
    let text = |value: Operand| me.store().text_of(&value.as_dynamic());
    let section = |section: Operand| {
        let mut lines = section.into_items().map(text);
        (lines.next().unwrap_or_default(), lines.collect())
    };
    let sections = me.call_library("mind_of", &mut [object.into()])?;
    Ok(sections.into_items().map(section).collect())
}

/// The lines that answer the menu which the player has been offered.
pub fn open_choices(me: &Context) -> Outcome<Vec<String>> {
    let choices = me.call_library("open_choices", &mut [])?.into_items();
    Ok(choices.filter_map(text_in).collect())
}

fn text_in(answer: Operand) -> Option<String> {
    answer.read::<Text>().map(|text| text.to_string())
}
