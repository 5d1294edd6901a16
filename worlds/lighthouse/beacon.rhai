//! The great lamp, the wind and the bell. Ringing the bell ends the story, one way or the other.

import "things/lamp";
import "things/scenery";
import "props";

class("beacon", ["scenery", "lamp"], #{ is_filled: false });

/// Has `person` fill it from the oil can.
fn beacon.refill(person) {
    if refused(this.why_not_refill(person), person) { return false; }
    this.is_filled = true;
    person.say("I pour until the can is empty. The wicks darken, drinking.");
    true
}
verb("beacon.refill", ["fill {this}", "refill {this}", "oil {this}"]);

/// Why `person` cannot fill it, or `()`.
fn beacon.why_not_refill(person) {
    if this.is_filled { return "It is full."; }
    if the("oil can").owner() != person { "I have no oil. There should be a store under the tower." }
}

/// Has `person` fill it from `thing`, for a player who names the can.
fn beacon.pour_in(person, thing) { !refused(this.why_not_pour_in(person, thing), person) && this.refill(person) }
verb("beacon.pour_in", [
    "fill {this} with {thing}", "pour {thing} into {this}", "pour {thing} in {this}", "put {thing} in {this}",
    "use {thing} on {this}",
], #{ listed: false });

/// Why `person` cannot fill it from `thing`, or `()`.
fn beacon.why_not_pour_in(person, thing) {
    if thing == the("oil can") { this.why_not_refill(person) } else { "It burns only oil." }
}

/// It needs oil. Whoever has found that has a flame too.
fn beacon.why_not_turn_on(person) {
    super.why_not_turn_on(person) ?? if !this.is_filled { "The wicks are dry. I must fill it first." }
}

/// Lights it, and tells what follows.
fn beacon.turn_on(person) {
    if !super.turn_on(person) { return false; }
    narrate("The lens begins to turn by itself. A white spoke goes out over the sea. Now he needs only calling.");
    true
}

/// Whatever it is to be lit with, it is lit.
fn beacon.instead_of_burn(action) {
    if action.thing == this { this.turn_on(action.actor); }
    action.thing == this
}

/// It stays lit.
fn beacon.why_not_turn_off(person) { super.why_not_turn_off(person) ?? "Not while he is out there." }

/// Adds whether there is oil in it.
fn beacon.description() { super.description() + if this.is_filled { "" } else { " Someone must fill it." } }

class("gale", "scenery");

/// Nobody goes out without the oilskin on.
fn gale.why_not_pass(person, place, way) {
    if way == "out" && !person.is_wearing(the("oilskin")) {
        "The sleet drives me back. I would need to be wearing an oilskin."
    }
}

class("fog_bell", "scenery", #{ has_warned: false });

/// Has `person` ring it. With no light showing, the first try is a warning and the second is the end.
fn fog_bell.ring(person) {
    if the("great lamp").gives_light() { return this.call_home(person); }
    if this.has_warned { return this.call_onto_reef(person); }
    this.has_warned = true;
    person.tell([
        "I take the rope, and a small cold hand closes over mine. \"*Not in the dark*,\" she says. \"It will",
        "wreck him, and whoever rings must stay.\" The hand lets go. It will not stop me twice.",
    ]);
}
verb("fog_bell.ring", ["ring {this}", "sound {this}", "pull {this}", "toll {this}", "strike {this}"]);

private fn fog_bell.call_home(person) {
    person.tell([
        "I ring. The oars stop; then they come on, straight down the beam and through the gap in the reef.",
        "Far below, a door opens, and someone runs down the steps like a girl.\n",
    ]);
    person.win_game("In the morning the kitchen is empty. Both cups have been washed, and a third set out for me.");
}

private fn fog_bell.call_onto_reef(person) {
    person.tell([
        "I ring. The oars quicken, *gladly*, toward the sound. The reef takes very little time.",
        "When I come down, the chair in the kitchen is empty, and my skiff is gone.\n",
    ]);
    person.lose_game("I sit. After a while I hear oars again, a long way out, and I go to look for the chalk.");
}

let lamp = make_beacon("great lamp", #{ aliases: ["lamp", "light", "beacon", "wicks", "wick"] })
    .describe("Four wicks in a brass bowl, polished thin.");
let wind = make_gale("wind", #{ aliases: ["gale", "sleet"] })
    .describe("Sleet goes past the arch like thrown gravel. Down on the rock there was not a breath.");
let bell = make_fog_bell("bell", #{ aliases: ["fog bell", "rope"] })
    .describe("Green bronze. Someone has knotted the rope up short, so as not to be tempted to ring it.");
install_object(lamp, the("The Lamp Room"));
install_object(wind, the("The Lamp Room"));
install_object(bell, the("The Gallery"));
