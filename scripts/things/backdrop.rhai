//! Scenery that is in many places at once, such as a river or a crowd. `install_backdrop` sets it up.

import "scenery";

class("backdrop", "scenery", #{ _places: [] });

/// The places that it is in.
fn backdrop.places() { this._places.filter(|it| exists(it)) }

/// Puts it in one more place.
fn backdrop.add_to(place) {
    if !instance_of(place, "place") { throw `a backdrop is in places, and ${not_one(place)}`; }
    if place in this._places { return; }
    this._places.push(place);
    if holder_of(this) == () { put_inside(this, place); } else { place.add_fixture(this); }
}

/// Takes it out of one place.
fn backdrop.remove_from(place) {
    this._places.retain(|it| it != place && exists(it));
    let home = this._places.get(0);
    for it in [place, home] { it?._remove_fixture(this); }
    put_inside(this, home);
}

/// Puts a backdrop in each of a list of places, and on the world's clock. Answers the backdrop.
fn install_backdrop(backdrop, places) {
    if !instance_of(backdrop, "backdrop") { throw `install_backdrop takes a backdrop, and ${not_one(backdrop)}`; }
    if type_of(places) != "array" { throw `a backdrop is in a list of places, not ${in_words(places)}`; }
    for place in places { backdrop.add_to(place); }
    the("clock").add(backdrop);
    backdrop
}
