//! A player who tells a story in the first person, and hears only what happens nearby.
//! There are no ticks or results on the page, and each new place is described on arrival.
//! What a protagonist says is narration. In a `story`, any person will do as the player.

class("protagonist", "person");

const FIRST_PERSON = #{ "You are": "I am", "You cannot": "I cannot", "You have": "I have", "You see": "I see" };

/// Only what happens nearby.
fn protagonist.hears_everything() { false }

/// A story has no ticks in it.
fn protagonist.hears_clock() { false }

/// Says a plain sentence.
fn protagonist.say(stuff) {
    narrate(with_full_stop(prose(stuff)));
    "nuf-said"
}

/// A thing gets its article.
fn protagonist.word_for(object) { if is_story() { super.word_for(object) } else { mention(object) } }

/// Does not name the way or the place.
fn protagonist.why_not_go(way) {
    if exists(this.location()?.neighbor_towards(way)) { super.why_not_go(way) } else { prose_sentence("no_way", this) }
}

/// Knows what is already in hand.
fn protagonist.why_not_take(thing) {
    let is_in_hand = is_object(thing) && holder_of(thing) == this;
    if is_in_hand { prose_sentence("already_have", this, thing) } else { super.why_not_take(thing) }
}

/// Says so in the first person.
fn protagonist.lacks(thing) { prose_sentence("do_not_have", this, thing) }

/// Makes a sentence of a reason. Outside a story, one that a script began with "You" is put in the first person.
fn protagonist.retell(reason) {
    let text = spoken(reason);
    for start in if is_story() { [] } else { global::FIRST_PERSON.keys() } {
        if text.starts_with(start) { text = global::FIRST_PERSON[start] + text.sub_string(start.len()); }
    }
    as_sentence(text)
}

/// A story shows no results.
fn protagonist.tell_result(result) {}

/// Looks around on arrival.
fn protagonist.announce_move(from, to) { if is_story() { super.announce_move(from, to); } else { this.look(); } }

/// Describes the place under its name. Answers the names of what is here.
fn protagonist.look() {
    let here = this.location();
    if here == () || is_story() { return super.look(); }
    tell_heading(this);
    let description = if here.is_lit() { here.description() } else { sentence("darkness", this) };
    if description != "" { narrate(description); }
    let seen = this.surroundings();
    if !seen.is_empty() { this.say(["I see", seen]); }
    this.look_closer();
    tell_exits(this);
    names_of(seen)
}

/// A thing gets its article, and a list within the sentence gets its commas.
private fn prose(stuff) {
    if type_of(stuff) != "array" { return spoken(stuff); }
    joined(stuff.map(|part| mention(part)), " ")
}

private fn mention(part) {
    if type_of(part) == "array" { return in_series(part.map(|it| mention(it)), "and"); }
    if instance_of(part, "thing") { definite_name(part) } else { spoken(part) }
}
