//! An object that is somewhere.

import "object";

class("physical_object");

/// The place where the object is, even if someone is carrying it, or `()` before it is installed.
fn physical_object.location() {
    let holder = holder_of(this);
    while holder != () && !instance_of(holder, "place") { holder = holder_of(holder); }
    holder
}

/// Puts the object in its first place.
fn physical_object.install(place) {
    if !instance_of(place, "physical_object") && !instance_of(place, "place") {
        throw `${this.name()} must be installed in a place, and ${spoken(place)} is not one`;
    }
    put_inside(this, place);
    narrate(`Installing ${this.name()} at ${place.name()}`);
    "installed"
}
