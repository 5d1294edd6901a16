//! Somewhere to be, with exits to other places.

import "object";

class("place", "object", #{ ways: [], neighbors: [] });

/// The ways out, newest first.
fn place.exits() { this.ways }

/// The place beyond the exit called `way`, or `()` if there is none.
fn place.neighbor_towards(way) {
    let at = this.exit_number(way);
    if at >= 0 { this.neighbors[at] }
}

/// Opens an exit called `way` that leads to `place`, in place of any other of that name.
fn place.add_neighbor(way, place) {
    if !instance_of(place, "place") { throw `an exit must lead to a place, and ${spoken(place)} is not one`; }
    this.remove_neighbor(way);
    this.ways.insert(0, way);
    this.neighbors.insert(0, place);
}

/// Closes the exit called `way` for good.
fn place.remove_neighbor(way) {
    let at = this.exit_number(way);
    if at >= 0 {
        this.ways.remove(at);
        this.neighbors.remove(at);
    }
}

private fn place.exit_number(way) {
    let name = spoken(way);
    let at = this.ways.index_of(name);
    if at >= 0 { at } else { this.ways.index_of(|it| same_name(it, name)) }
}

/// Everything and everyone that is here, in order of arrival.
fn place.things() { contents_of(this) }

/// A place is where things are installed, so it cannot be installed itself.
fn place.install(place) { throw `${this.name()} is a place, so it cannot be installed in one`; }

/// Opens a one-way exit.
fn can_go(from, way, to) { from.add_neighbor(way, to); }

/// Opens an exit, and the exit that leads back.
fn can_go_both_ways(from, way, back, to) {
    can_go(from, way, to);
    can_go(to, back, from);
}

/// Everyone at `place` but `person`.
fn other_people_at_place(person, place) {
    if place == () { return []; }
    place.things().filter(|it| it != person && instance_of(it, "person"))
}
