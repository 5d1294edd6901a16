//! A player who tells a story in the first person, and hears only what happens nearby.
//! There are no ticks or results on the page, and each new place is described on arrival.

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
fn protagonist.word_for(object) { mention(object) }

/// Does not name the way or the place.
fn protagonist.why_not_go(way) {
    if exists(this.location()?.neighbor_towards(way)) { super.why_not_go(way) } else { "I cannot go that way" }
}

/// Knows what is already in hand.
fn protagonist.why_not_take(thing) {
    if is_object(thing) && holder_of(thing) == this { `I already have ${called(thing)}` } else { super.why_not_take(thing) }
}

/// Says so in the first person.
fn protagonist.lacks(thing) { `I do not have ${called(thing)}` }

/// Makes a sentence of a reason, in the first person.
fn protagonist.retell(reason) {
    let sentence = spoken(reason);
    for start in global::FIRST_PERSON.keys() {
        if sentence.starts_with(start) { sentence = global::FIRST_PERSON[start] + sentence.sub_string(start.len()); }
    }
    with_full_stop(sentence.sub_string(0, 1).to_upper() + sentence.sub_string(1))
}

/// A story shows no results.
fn protagonist.tell_result(result) {}

/// Looks around on arrival.
fn protagonist.announce_move(from, to) { this.look(); }

/// Describes the place under its name. Answers the names of what is here.
fn protagonist.look() {
    let here = this.location();
    if here == () { return super.look(); }
    narrate("\n== " + here.name() + " ==");
    let description = if here.is_lit() { here.description() } else { "It is too dark to see." };
    if description != "" { narrate(description); }
    let seen = this.surroundings();
    if !seen.is_empty() { this.say(["I see", seen]); }
    this.look_closer();
    narrate(`Ways out: ${if here.exits().is_empty() { "none" } else { joined(here.exits(), ", ") }}.`);
    names_of(seen)
}

private fn with_full_stop(sentence) {
    let is_finished = [".", "!", "?", ".\"", "!\"", "?\""].some(|mark| sentence.ends_with(mark));
    if is_finished || sentence == "" { sentence } else { sentence + "." }
}

/// A thing gets its article, and a list within the sentence gets its commas.
private fn prose(stuff) {
    if type_of(stuff) != "array" { return spoken(stuff); }
    joined(stuff.map(|part| mention(part)), " ")
}

private fn mention(part) {
    if type_of(part) == "array" { return series(part.map(|it| mention(it))); }
    if instance_of(part, "thing") { `the ${part.name()}` } else { spoken(part) }
}

private fn series(items) {
    let last = items.pop();
    if items.is_empty() { last } else { `${joined(items, ", ")} and ${last}` }
}
