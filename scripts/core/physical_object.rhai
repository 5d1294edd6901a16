//! An object that is somewhere.

import "object";

class("physical_object", "object", #{
    description: "", aliases: [], replies: (),
    article: (), is_plural: (), plural_name: (), pronoun: (), first_appearance: (), _is_moved: false,
});

/// What a close look shows. A subclass adds to `super.description()`.
fn physical_object.description() {
    if this.description == "" { sentence("nothing_special", (), this) } else { this.description }
}

/// Sets the description, and answers the object.
fn physical_object.describe(text) {
    this.description = text;
    this
}

/// The other names that a player may use.
fn physical_object.aliases() { if type_of(this.aliases) == "string" { [this.aliases] } else { this.aliases } }

/// Whether what it holds can be seen and reached.
fn physical_object.shows_contents() { true }

fn physical_object._parts() { contents_heeding(this, "_is_part", 0) }

// A `vehicle` goes with its occupant.
fn physical_object._go_with(person, place) {}

// What it holds, less its own parts.
fn physical_object._loose_contents() {
    let parts = this._parts();
    if parts.is_empty() { contents_of(this) } else { contents_of(this).filter(|it| it !in parts) }
}

/// Why `person` may not leave `place` by the exit called `way`, or `()`. A door or a guard overrides this.
fn physical_object.why_not_pass(person, place, way) {}

/// The exit from `place` that leads through this object, or `()`. A door overrides this.
fn physical_object.way_from(place) {}

/// A hook: `person` has looked around, and seen this object.
fn physical_object.on_seen(person) {}

/// Tells those present that this object did something: `what` is a word such as "take".
fn physical_object.report(what, details) {
    this.location()?.report(#{ what: what, who: this } + details);
}

/// The place where the object is, even if someone is carrying it, or `()` before it is installed.
fn physical_object.location() { holder_of(this, "place") }

/// Puts the object in its first place.
fn physical_object.install(place) {
    if !instance_of(place, "place") && !instance_of(place, "physical_object") {
        throw `${this.name()} must be installed in a place, and ${not_one(place)}`;
    }
    if acting_guest() !in [(), guest_of(this)] { refuse_guest(`install ${this.name()}`, "install only your own objects"); }
    put_inside(this, place);
    current_narrator().tell_installing(this, place);
    "installed"
}

/// Whether `object` is `outer`, or is somewhere inside it.
fn is_within(object, outer) {
    while object != () && object != outer { object = holder_of(object); }
    object == outer
}
