//! Puts what happens into words for one player, its reader. Each voice is a subclass.
//!
//! A `word_` method answers text for the reader alone, and every hearer's narrator is asked in turn.
//! A `tell_` method narrates, so only one narrator is asked: that of the player whom it concerns, or whose turn it is.
//! `prose/names`, `prose/grammar` and `prose/scene` have the rest of its methods.

import "core/inner_object";

// The stock sentences that tell of a sound. The others tell of a sight.
const SOUNDS = ["offer_topics", "say", "thank"];

class("narrator", "inner_object", #{ _reader: () });

/// The narrator of `person`. Those who are not played share one, as does `()`, the prompt when nobody is played.
fn narrator_of(person) {
    if person != () { return person._narrator(); }
    // This is asked afresh each time, since `story` may be declared or removed during play.
    if is_story() || is_served() { sole_instance("story_narrator") } else { sole_instance("assignment_narrator") }
}

/// The narrator of the player whose command is running.
fn current_narrator() { current_player()?._narrator() ?? narrator_of(()) }

/// The name of the class of narrator that tells the game while this person is played, or `()` for the world's voice.
/// It is asked before each line that they type.
fn person.narrator_class() {}

fn object._narrator() { this._shared_narrator() }

fn person._narrator() {
    if this._player != () && is_played(this) { this._player.narrator() } else { this._shared_narrator() }
}

fn object._shared_narrator() { narrator_of(()) }

fn narrator._read_to(person) { this._reader = person; }

/// The person for whom it narrates, or `()` if nobody is played.
fn narrator.reader() {
    if this._reader != () { return this._reader; }
    let person = current_player();
    if person != () && !is_seated(person) { person }
}

/// Whether it writes prose, in which a sentence starts with a capital even if it starts with a name.
fn narrator.is_prose() { true }

/// Whether its reader hears the whole world and every tick, unless they choose otherwise.
fn narrator.tells_everything() { false }

/// How the reader is told of an `event`, or "" to leave it out.
///
/// An event has the name of a `sentence` or else a `template`; its `actor` and other `parts`; its `place`;
/// and the `sense` that it reaches, "sight" or "hearing".
fn narrator.word_event(event) {
    if event.template != () { return phrased_for(this, event.template, event.actor, event.parts); }
    sentence_for(this, event.sentence, this._uses_plain_sentences(), event.actor, event.parts)
}

/// How the reader is told that `person` says `stuff`, or "".
fn narrator.word_speech(person, stuff) {
    // The voice of someone who is nowhere carries to no place.
    if this.reader() !in hearers(person) { return ""; }
    this.word_event(this._event(person, "say", #{ words: as_sentence(spoken(stuff)) }))
}

/// How the reader is told that a thing or a person has moved, or "". Prose leaves that to its author.
fn narrator.word_move(mover, from, to) { "" }

/// How the reader is told the `reason` why `who` is refused.
fn narrator.word_refusal(reason, who) {
    let reader = this.reader();
    if reader == () { this.retell(reason) } else { reader.retell(reason) }
}

/// How a reason to refuse reads, unless the reader's own `retell` is overridden.
fn narrator.retell(reason) { as_sentence(spoken(reason)) }

/// Tells what `person` did, in the stock sentence called `name`. `thing` may be a map of parts.
fn narrator.tell_deed(person, name, thing, other) {
    if name == "have_fit" && (person._player()?._is_ordering() ?? false) { return; }
    if !hearers(person).is_empty() { this.tell(person, name, this._parts(thing, other)); }
}

/// Tells the sentence called `name` to all who are where `actor` is, each in their own narrator's words.
fn narrator.tell(actor, name, parts) { narrate_event(this._event(actor, name, parts)); }

/// Tells what `person` can be asked about.
fn narrator.tell_topics(person, topics) { recount(person, "offer_topics", #{ topics: topics }); }

/// Tells that `object` has been installed. A reader of prose is spared that.
fn narrator.tell_installing(object, place) {
    if is_served() { return; }
    if this.reader() == () || !this.is_prose() { narrate(`Installing ${object.name()} at ${place.name()}`); }
}

fn narrator._uses_plain_sentences() { false }

// The parser asks these, since what a player may type, and is told of it, follows the voice.
fn narrator._knows_plurals() { true }
fn narrator._examines_what_is_looked_under() { false }
fn narrator._hides_unknown_places() { true }

fn narrator._event(actor, name, parts) {
    let place = if actor != () { holder_of(actor, "place") ?? actor };
    let sense = if name in global::SOUNDS { "hearing" } else { "sight" };
    #{ sentence: name, actor: actor, parts: parts, place: place, sense: sense }
}

fn narrator._parts(thing, other) {
    let parts = if type_of(thing) == "map" { thing } else if thing == () { #{} } else { #{ thing: thing } };
    if other != () { parts.other = other; }
    parts
}
