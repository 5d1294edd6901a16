//! A player who tells a story in the first person, and hears only what happens nearby.
//! There are no ticks or results on the page, and each new place is described on arrival.
//! What a protagonist says is narration. In a `story`, any person will do as the player.

class("protagonist", "person");

/// Only what happens nearby.
fn protagonist.hears_everything() { false }

/// A story has no ticks in it.
fn protagonist.hears_clock() { false }

/// Says a plain sentence. That is the protagonist's own narration, so another player hears it as speech.
fn protagonist.say(stuff) {
    for hearer in hearers() {
        let narrator = narrator_of(hearer);
        if hearer == this || !is_played(this) {
            narrate_to(hearer, with_full_stop(narrator._prose(stuff)));
        } else {
            let text = narrator.word_speech(this, stuff);
            if text != "" { narrate_to(hearer, text); }
        }
    }
    "nuf-said"
}

/// A thing gets its article.
fn protagonist.word_for(object) {
    if this._has_own_voice() { this._narrator().word_for(object) } else { super.word_for(object) }
}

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
fn protagonist.retell(reason) { this._narrator().retell(reason) }

/// A story shows no results.
fn protagonist.tell_result(result) {}

/// Looks around on arrival. Only the other players are told of the move.
fn protagonist.announce_move(from, to) {
    if !this._has_own_voice() { return super.announce_move(from, to); }
    for hearer in hearers([from, to]) {
        if hearer == this || !is_played(this) { continue; }
        let text = narrator_of(hearer).word_move(this, from, to);
        if text != "" { narrate_to(hearer, text, [from, to]); }
    }
    this.look()
}

/// Describes the place under its name. Answers the names of what is here.
fn protagonist.look() {
    if this.location() == () || !this._has_own_voice() { return super.look(); }
    let me = this;
    privately(me, || me._narrator().tell_scene(me))
}

fn protagonist._shared_narrator() {
    let usual = super._shared_narrator();
    if instance_of(usual, "assignment_narrator") { sole_instance("protagonist_narrator") } else { usual }
}

// In a story a protagonist is told like anyone, and so follows a world's changes to the methods of `person`.
fn protagonist._has_own_voice() { instance_of(this._narrator(), "protagonist_narrator") }
