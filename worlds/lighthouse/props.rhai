//! The four things to carry, and what hides or bars them. Nothing here can be shut, put out or taken off again.

import "things/chest";
import "things/lamp";
import "things/locked_door";
import "things/wearable";
import "map";

class("loose_slate", "scenery", #{ is_lifted: false });

/// What lies under it shows once it is lifted.
fn loose_slate.shows_contents() { this.is_lifted }

/// Has `person` lift it.
fn loose_slate.lift(person) {
    if refused(this.why_not_lift(person), person) { return false; }
    this.is_lifted = true;
    person.say(["I tip the slate back. Pressed into the earth is", contents_of(this)]);
    true
}
verb("loose_slate.lift", [
    "lift {this}", "move {this}", "raise {this}", "look under {this}", "turn {this} over", "push {this}", "pull {this}",
]);

/// Why `person` cannot lift it, or `()`.
fn loose_slate.why_not_lift(person) { if this.is_lifted { "I have disturbed enough here." } }

/// It is too heavy to carry.
fn loose_slate.why_not_be_taken(person) { this.why_not_lift(person) ?? "Too heavy to carry, but I could lift it." }

/// Adds what lies beside it.
fn loose_slate.description() {
    if !this.is_lifted { return super.description(); }
    if contents_of(this).is_empty() { "The earth keeps the shape of a key." } else { "The iron key lies beside it." }
}

class("tower_door", "locked_door");

/// Bars the way in the keeper's own words.
fn tower_door.why_not_pass(person, place, way) {
    if super.why_not_pass(person, place, way) != () { "The tower door is shut." }
}

/// It stays open.
fn tower_door.why_not_close(person) { super.why_not_close(person) ?? "I would like to keep a way back." }

/// It stays unlocked.
fn tower_door.why_not_lock(person, key) { "It has been locked long enough." }

class("sea_chest", ["scenery", "container"]);

/// It stays open.
fn sea_chest.why_not_close(person) { super.why_not_close(person) ?? "It would sound too much like a coffin." }

/// Nothing goes back in.
fn sea_chest.why_not_put_in(person, thing) { "I have not come to pack things away." }

class("hand_lantern", "lamp");

/// It must be in hand to be lit.
fn hand_lantern.why_not_turn_on(person) {
    super.why_not_turn_on(person) ?? if this.owner() != person { "I had better pick it up first." }
}

/// It stays lit.
fn hand_lantern.why_not_turn_off(person) { super.why_not_turn_off(person) ?? "Not in this house." }

class("oilskin_coat", "wearable");

/// It stays on.
fn oilskin_coat.why_not_take_off(person) { super.why_not_take_off(person) ?? "I am only just getting warm." }

let key = make_key("iron key").describe("As long as my hand, and as warm. The tag says TOWER.");
let slate = make_loose_slate("loose slate", #{ aliases: ["slab", "flagstone"] })
    .describe("No moss grows round its edge. Someone used to lift it often.");
install_object(slate, the("The Graves"));
install_object(key, slate);

let door = make_tower_door("tower door", #{ key: key, aliases: ["door", "lock", "keyhole"] })
    .describe("Black oak, with an iron lock. The keyhole *breathes*.");
hang_door(door, the("The Kitchen"), "east", "west", the("The Foot of the Tower"));

let lantern = make_hand_lantern("lantern", #{ aliases: ["hand lantern", "storm lantern", "storm lamp"] })
    .describe("A storm lantern with a flint in its cap. The wick has been trimmed for me.");
install_object(lantern, the("The Kitchen"));

let chest = make_sea_chest("sea chest", #{ aliases: ["trunk", "box"] }).describe("T. ORRIN is burnt into the lid.");
let oilskin = make_oilskin_coat("oilskin", #{ aliases: ["coat", "oilskins", "jacket"] })
    .describe("Yellow, and stiff with age. He went without it, meaning to be quick.");
install_object(chest, the("The Loft"));
install_object(oilskin, chest);

let can = make_thing("oil can", #{ aliases: ["oil", "paraffin", "fuel"] })
    .describe("A two-gallon can with barnacles on it. So that much of the errand came home.");
install_object(can, the("The Oil Store"));
