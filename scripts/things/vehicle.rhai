//! A seat that goes wherever its occupant walks, such as a boat or a cart. A `mount` is one to sit on, such as a mule.

import "seat";

class("vehicle", "seat", #{ preposition: "in" });
class("mount", "vehicle", #{ preposition: "on" });

sentences(#{
    vehicle_is_here: "{A thing} [be] here.",
    vehicle_is_taken: "{Other} [be] {preposition} {a thing}.",
    on_foot: "{Actor} [be] on foot",
});

verb("vehicle.sit_on", ["ride {this}", "mount {this}", "drive {this}", "embark on {this}"]);
verb("vehicle.get_off", ["dismount {this}", "dismount from {this}", "disembark from {this}"], #{ listed: false });

/// Why it cannot take `person` to `destination`, or `()`. A boat refuses dry land here.
fn vehicle.why_not_travel(person, destination) {}

/// It has a say only in where its own occupant goes.
fn vehicle.why_not_pass(person, place, way) {
    if this.seats_person(person) { this.why_not_travel(person, place.neighbor_towards(way)) }
}

/// Unlike other scenery it moves about, so no description can tell of it.
fn vehicle.on_seen(person) {
    let occupant = this.occupant();
    if occupant == () {
        recount(person, "vehicle_is_here", this);
    } else if occupant != person {
        recount(person, "vehicle_is_taken", #{ thing: this, other: occupant, preposition: this.preposition() });
    }
    super.on_seen(person);
}

// It must be there before the place is described.
fn vehicle._go_with(person, place) { if this.seats_person(person) { put_inside(this, place); } }

/// The vehicle that the person is on or in, or `()`.
fn person.vehicle() {
    let seat = seat_under(this);
    if instance_of(seat, "vehicle") { seat }
}

/// Goes that way, but not on foot.
fn person.ride(way) { !refused(this.why_not_ride(way), this) && this.try_to("go", way) }
verb("person.ride", ["ride {way}", "drive {way}", "row {way}", "sail {way}"], #{ listed: false });

/// Why the person cannot ride that way, or `()`.
fn person.why_not_ride(way) { this.why_not_dismount() }

/// Gets off whatever the person is riding.
fn person.dismount() { !refused(this.why_not_dismount(), this) && this.try_to("get_off", this.vehicle()) }
verb("person.dismount", ["dismount", "disembark"], #{ listed: false });

/// Why the person cannot dismount, or `()`.
fn person.why_not_dismount() { if this.vehicle() == () { sentence("on_foot", this) } }
