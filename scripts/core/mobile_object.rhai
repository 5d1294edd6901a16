//! A physical object that can move.

import "physical_object";

class("mobile_object", "physical_object");

/// Goes straight to `place`, with all that it carries.
fn mobile_object.move_to(place) {
    if !instance_of(place, "place") { throw `${this.name()} can move only to a place, and ${spoken(place)} is not one`; }
    let from = this.location();
    put_inside(this, place);
    if from != place {
        narrate(`${this.name()} moves from ${place_name(from)} to ${place.name()}`, [from, place]);
    }
    true
}

/// The name of a location, which may be nowhere.
fn place_name(place) { if place == () { "not-yet-installed" } else { place.name() } }
