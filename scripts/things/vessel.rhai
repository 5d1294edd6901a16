//! A thing that holds one liquid at a time, which is known by its name, such as "water".
//! A `liquid_source`, such as a well, is a fixed one that never runs dry.

import "scenery";

class("vessel", "thing", #{ liquid: () });
class("liquid_source", ["scenery", "vessel"], #{ liquid: "water" });

sentences(#{
    fill_vessel: "{Actor} [fill] {thing} from {other}.",
    pour_away: "{Actor} [pour] the {liquid} away.",
    pour_over: "{Actor} [pour] the {liquid} over {other}.",
    pour_into: "{Actor} [pour] the {liquid} into {other}.",
    drink_liquid: "{Actor} [drink] the {liquid} from {thing}.",
    needs_vessel: "{Actor} would have to fill something with the {liquid} from {thing}",
    vessel_is_empty: "{Thing} [be] empty",
    vessel_is_full: "{Thing} [be] full already",
    nothing_to_fill_from: "There is nothing here to fill {thing} from",
    holds_no_liquid: "{Other} [hold] nothing to fill {thing} with",
    cannot_pour: "{Actor} cannot pour {thing} out",
    pour_on_itself: "{Actor} cannot pour {thing} over {them other}",
    is_full_of: "{They thing} [be] full of {liquid}.",
    is_empty_of_liquid: "{They thing} [be] empty.",
});

/// The name of what it holds, or `()`.
fn vessel.liquid() { this.liquid }

/// Fills it without a word, or with `()` empties it.
fn vessel.set_liquid(liquid) { this.liquid = liquid; }

/// Gives up its liquid, and answers what that was.
fn vessel.draw_liquid() {
    let liquid = this.liquid;
    this.liquid = ();
    liquid
}

/// Only its liquid can be carried off.
fn liquid_source.why_not_be_taken(person) { sentence("needs_vessel", person, #{ thing: this, liquid: this.liquid() }) }

/// There is always more.
fn liquid_source.draw_liquid() { this.liquid() }

/// Has `person` fill it from whatever source is at hand.
fn vessel.fill(person) { !refused(this.why_not_fill(person), person) && this.fill_from(person, source_for(person)) }
verb("vessel.fill", ["fill {this}", "fill up {this}", "fill {this} up"]);

/// Why `person` cannot fill it, or `()`.
fn vessel.why_not_fill(person) {
    let source = source_for(person);
    if source != () { return this.why_not_fill_from(person, source); }
    sentence(if this.liquid == () { "nothing_to_fill_from" } else { "vessel_is_full" }, person, this)
}

/// Has `person` fill it from another vessel.
fn vessel.fill_from(person, other) {
    if refused(this.why_not_fill_from(person, other), person) { return false; }
    this.liquid = other.draw_liquid();
    recount(person, "fill_vessel", this, other);
    person.report("fill", #{ thing: this, other: other });
    true
}
verb("vessel.fill_from", [
    "fill {this} from {other:object}", "fill {this} with {other:object}", "fill {this} at {other:object}",
    "dip {this} in {other:object}",
], #{ listed: false });

/// Why `person` cannot fill it from `other`, or `()`.
fn vessel.why_not_fill_from(person, other) {
    if this.liquid != () { return sentence("vessel_is_full", person, this); }
    let has_liquid = instance_of(other, "vessel") && other.liquid() != ();
    if !has_liquid { return sentence("holds_no_liquid", person, this, other); }
    person.why_not_reach(this) ?? person.why_not_reach(other)
}

/// Has `person` empty it on the ground.
fn vessel.pour(person) {
    if refused(this.why_not_pour(person), person) { return false; }
    let liquid = this.draw_liquid();
    recount(person, "pour_away", #{ thing: this, liquid: liquid });
    person.report("pour", #{ thing: this, liquid: liquid });
    true
}
verb("vessel.pour", ["empty {this}", "pour {this}", "pour out {this}", "pour {this} out", "pour {this} away"]);

/// Why `person` cannot pour it, or `()`. They must have it, or be free to pick it up.
fn vessel.why_not_pour(person) {
    if instance_of(this, "scenery") { return sentence("cannot_pour", person, this); }
    if this.liquid == () { return sentence("vessel_is_empty", person, this); }
    if this.is_owned() { person.why_not_lose(this) } else { person.why_not_take(this) }
}

/// Has `person` pour it into an empty vessel, or over anything else. That gets `on_soak(liquid, person)`.
fn vessel.pour_on(person, other) {
    if refused(this.why_not_pour_on(person, other), person) { return false; }
    let liquid = this.draw_liquid();
    let is_vessel = instance_of(other, "vessel");
    let details = #{ thing: this, other: other, liquid: liquid };
    recount(person, if is_vessel { "pour_into" } else { "pour_over" }, details);
    person.report("pour", details);
    if is_vessel && other.liquid() == () { other.set_liquid(liquid); }
    other.on_soak(liquid, person);
    true
}
verb("vessel.pour_on", [
    "pour {this} on {other:physical_object}", "pour {this} over {other:physical_object}",
    "pour {this} into {other:physical_object}", "pour {this} in {other:physical_object}",
    "empty {this} on {other:physical_object}", "empty {this} into {other:physical_object}",
    "throw {this} on {other:physical_object}", "throw {this} over {other:physical_object}",
    "douse {other:physical_object} with {this}", "put out {other:physical_object} with {this}",
]);

/// Why `person` cannot pour it on `other`, or `()`.
fn vessel.why_not_pour_on(person, other) {
    if other == this { return sentence("pour_on_itself", person, this, other); }
    let is_brimming = instance_of(other, "vessel") && !instance_of(other, "liquid_source") && other.liquid() != ();
    if is_brimming { return sentence("vessel_is_full", person, other); }
    this.why_not_pour(person) ?? if other != person { person.why_not_reach(other) }
}

/// A hook: `person` has just poured a `liquid` over or into the object.
fn physical_object.on_soak(liquid, person) {}

/// Has `person` drink what it holds.
fn vessel.drink(person) {
    if refused(this.why_not_drink(person), person) { return false; }
    let details = #{ thing: this, liquid: this.draw_liquid() };
    recount(person, "drink_liquid", details);
    person.report("drink", details);
    true
}
verb("vessel.drink", ["drink from {this}", "drink {this}", "drink out of {this}", "sip {this}"]);

/// Why `person` cannot drink from it, or `()`.
fn vessel.why_not_drink(person) {
    if this.liquid == () { return sentence("vessel_is_empty", person, this); }
    if this.is_owned() { person.why_not_lose(this) } else { person.why_not_reach(this) }
}

/// The player can call it by what it holds.
fn vessel.aliases() { super.aliases() + if this.liquid == () { [] } else { [this.liquid] } }

/// Adds what it holds.
fn vessel.description() {
    let name = if this.liquid == () { "is_empty_of_liquid" } else { "is_full_of" };
    super.description() + remark(name, this, #{ liquid: this.liquid })
}

private fn source_for(person) { instances_among(person.reachable(), "liquid_source").get(0) }
