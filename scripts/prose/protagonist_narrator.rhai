//! The voice of a `protagonist` in a world that is no `story`: the player's own doings in the first person,
//! and everyone else's as the assignment reports them.

import "assignment_narrator";

const FIRST_PERSON = #{ "You are": "I am", "You cannot": "I cannot", "You have": "I have", "You see": "I see" };

class("protagonist_narrator", "assignment_narrator");

/// A thing gets its article.
fn protagonist_narrator.word_for(object) { this._mention(object) }

/// Makes a sentence of a reason. One that a script began with "You" is put in the first person.
fn protagonist_narrator.retell(reason) {
    let text = spoken(reason);
    let start = global::FIRST_PERSON.keys().find(|start| text.starts_with(start));
    if start != () && !this._has_i_and_you(text) { text = global::FIRST_PERSON[start] + text.sub_string(start.len()); }
    as_sentence(text)
}

/// Describes the place under its name.
fn protagonist_narrator.tell_scene(person) {
    if person.location() == () { return sole_instance("assignment_narrator").tell_scene(person); }
    this.tell_heading(person);
    super.tell_scene(person)
}

/// The things get their articles. An empty place gets no remark.
fn protagonist_narrator.tell_things(person, things) { if !things.is_empty() { person.say(["I see", things]); } }

/// Lists them as a story does.
fn protagonist_narrator.tell_exits(person) { this._list_exits(person); }

fn protagonist_narrator._answer_exits(person) { this.tell_exits(person); }

sole_instance("protagonist_narrator");
