//! Someone who looks, speaks, walks and carries things, and who wanders if restless.
//!
//! A verb has one shape: refuse, change, narrate. Its reasons to refuse are a message of their own,
//! `why_not_VERB`, which a subclass can extend and which tells `actions` what makes sense.

import "mobile_object";
import "place";

class("person", "mobile_object", #{
    restlessness: 0, topics: #{}, fate: (), memory: #{}, _fate: (), _player: (), _shown: (), _manner: (),
});

/// Speaks aloud. Each player who hears it is told in their own narrator's words.
fn person.say(stuff) {
    if is_served() { return this._say_to_crowd(stuff, sender()); }
    for hearer in hearers() {
        let text = narrator_of(hearer).word_speech(this, stuff);
        if text != "" { narrate_to(hearer, text); }
    }
    this._be_heard(stuff);
    "nuf-said"
}
verb("person.say_to", "say {words:text} to {person}", #{ listed: false });
verb("person.say", "say {stuff:text}");
verb("person.name", "name", #{ listed: false });

/// Walks through the exit called `way`.
fn person.go(way) {
    if refused(this.why_not_go(way), this) { return false; }
    let here = this.location();
    let beyond = here.neighbor_towards(way);
    for vehicle in contents_heeding(here, "_go_with", 2) { vehicle._go_with(this, beyond); }
    this.move_to(beyond)
}
verb("person.go", ["go {way}", "walk {way}", "run {way}", "climb {way}", "enter {way}", "{way}"]);

/// Why the person cannot go that way, or `()`.
fn person.why_not_go(way) {
    let here = this.location();
    if exists(here?.neighbor_towards(way)) { return here.why_not_leave(this, spoken(way)); }
    sentence("no_way", this, #{ way: spoken(way), place: place_name(here) })
}

/// Narrates a move, and greets whoever is there.
fn person.announce_move(from, to) {
    super.announce_move(from, to);
    current_narrator().tell_arrival(this, from, to)
}

/// Does nothing for a turn.
fn person.wait() {
    let me = this;
    if is_played(me) { privately(me, || me._narrator().tell_wait(me)); }
    return;
}
verb("person.wait", ["wait", "z"]);

/// Throws a tantrum.
fn person.have_fit() {
    recount(this, "have_fit");
    "nuf-said"
}
verb("person.have_fit", ["have fit", "have a fit"], #{ listed: false });

/// Sets the chance, from 0 to 1, of wandering off at each tick. `false` means 0.
fn person.make_restless(restlessness) {
    if restlessness == false { restlessness = 0; }
    if !(restlessness >= 0 && restlessness <= 1) {
        throw `restlessness is a number from 0 to 1, not ${spoken(restlessness)}`;
    }
    this.restlessness = restlessness;
}

/// Wanders off as often as the person is restless, unless someone is playing them.
fn person.clock_tick() {
    if this.restlessness != false && !is_played(this) && chance(this.restlessness) { this.wander(); }
}

/// Tries an exit chosen at random, if there is one.
fn person.wander() {
    let ways = this.location()?.exits() ?? [];
    if ways.is_empty() { return false; }
    let way = pick(ways);
    this.why_not_go(way) == () && this.go(way)
}
