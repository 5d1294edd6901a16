//! Someone who looks, speaks, walks and carries things, and who wanders if restless.

import "mobile_object";
import "place";
import "thing";

class("person", "mobile_object", #{ restlessness: 0 });

/// Speaks aloud, naming the place and the speaker.
fn person.say(stuff) {
    narrate(`At ${place_name(this.location())}: ${this.name()} says -- ${spoken(stuff)}`);
    "nuf-said"
}

/// Says what is here and which ways lead out. Answers the names of what is here.
fn person.look() {
    let me = this;
    let here = this.location();
    let seen = if here == () { [] } else { names_of(here.things().filter(|it| it != me)) };
    this.say(["I see", if seen.is_empty() { "nothing" } else { seen }]);
    this.say(["I can go"] + if here == () { [] } else { here.exits() });
    seen
}

/// Walks through the exit called `way`.
fn person.go(way) {
    let here = this.location();
    let there = here?.neighbor_towards(way);
    if there == () {
        return refuse(`You cannot go ${spoken(way)} from ${place_name(here)}`);
    }
    this.move_to(there)
}

/// Goes straight to `place`, and greets whoever is there.
fn person.move_to(place) {
    if place == this.location() { return true; }
    super.move_to(place);
    let others = other_people_at_place(this, place);
    if !others.is_empty() { this.say(["Hi", others]); }
    true
}

/// The things that the person carries.
fn person.get_possessions() { contents_of(this) }

/// Picks up a thing that is here, even out of someone's hands.
fn person.take(thing) {
    if !instance_of(thing, "thing") || thing.location() != this.location() || this.location() == () || thing.owner() == this {
        return refuse(`You cannot take ${spoken(thing)}`);
    }
    let owner = thing.owner();
    if owner == () {
        this.say(["I take", thing]);
    } else {
        this.say(["I take", thing, "from", owner]);
        owner.lose(thing);
        owner.have_fit();
    }
    put_inside(thing, this);
    true
}

/// Lets go of a thing, which stays here.
fn person.lose(thing) {
    if !instance_of(thing, "thing") || thing.owner() != this {
        return refuse(`${this.name()} does not own ${spoken(thing)}`);
    }
    this.say(["I lose", thing]);
    put_inside(thing, this.location());
    true
}

/// Throws a tantrum.
fn person.have_fit() { this.say("Yaaaah! I am upset!") }

/// Sets the chance, from 0 to 1, of wandering off at each tick. `false` means 0.
fn person.make_restless(restlessness) {
    if restlessness == false { restlessness = 0; }
    if !(restlessness >= 0 && restlessness <= 1) { throw `restlessness is a number from 0 to 1, not ${spoken(restlessness)}`; }
    this.restlessness = restlessness;
}

/// Wanders off through any exit, as often as the person is restless.
fn person.clock_tick() {
    if this.restlessness != false && chance(this.restlessness) { this.wander(); }
}

/// Leaves by an exit chosen at random, if there is one.
fn person.wander() {
    let ways = this.location()?.exits() ?? [];
    !ways.is_empty() && this.go(pick(ways))
}
