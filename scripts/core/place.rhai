//! Somewhere to be, with exits to other places.

import "object";

class("place", "object", #{ description: "", ways: [], neighbors: [], fixtures: [], replies: (), _guests_exits: #{} });

/// What a visitor sees.
fn place.description() { this.description }

/// Sets the description, and answers the place.
fn place.describe(text) {
    this.description = text;
    this
}

/// The ways out, newest first.
fn place.exits() { this.ways }

/// The place beyond the exit called `way`, or `()` if there is none.
fn place.neighbor_towards(way) {
    let at = this.exit_number(way);
    if at >= 0 { this.neighbors[at] }
}

/// Opens an exit called `way` that leads to `place`, in place of any other of that name.
fn place.add_neighbor(way, place) {
    if !instance_of(place, "place") { throw `an exit must lead to a place, and ${not_one(place)}`; }
    if this._is_anothers(way) { return this._add_guests_exit(spoken(way), place); }
    this.remove_neighbor(way);
    this.ways.insert(0, way);
    this.neighbors.insert(0, place);
}

/// Closes the exit called `way` for good.
fn place.remove_neighbor(way) {
    if this._is_anothers(way) { this._remove_guests_exit(spoken(way)); } else { this._close_exit(way); }
}

// Whether a guest is acting, and the place or its exit called `way` is someone else's.
fn place._is_anothers(way) {
    acting_guest() != () && (acting_guest() != guest_of(this) || this._is_guests_exit(way))
}

fn place._set_exit(way, place) {
    this._close_exit(way);
    this.ways.insert(0, way);
    this.neighbors.insert(0, place);
}

fn place._close_exit(way) {
    let at = this.exit_number(way);
    if at < 0 { return; }
    let closed = this.ways.remove(at);
    this.neighbors.remove(at);
    if !this._guests_exits.is_empty() { this._guests_exits.remove(spoken(closed)); }
}

private fn place.exit_number(way) {
    let name = spoken(way);
    if acting_guest() != () { name = this._way_meant(name); }
    let at = this.ways.index_of(name);
    if at >= 0 { at } else { this.ways.index_of(|it| same_name(it, name)) }
}

/// Everything and everyone that is here, in order of arrival.
fn place.things() { contents_of(this) }

/// Lets `thing` be seen and reached here although it stands elsewhere, as a door does.
fn place.add_fixture(thing) {
    if acting_guest() in [(), guest_of(this)] { this._push_fixture(thing); } else { this._add_guests_fixture(thing); }
}

fn place._push_fixture(thing) { this.fixtures.push(thing); }

fn place._remove_fixture(thing) { this.fixtures.retain(|it| it != thing); }

/// What can be reached here although it stands elsewhere.
fn place.fixtures() { if this.fixtures.is_empty() { [] } else { this.fixtures.filter(|it| exists(it)) } }

/// Whether there is light to see by.
fn place.is_lit() { true }

/// Why `person` may not take the exit called `way`, or `()`. Every door and guard here has a say.
fn place.why_not_leave(person, way) {
    for guard in contents_heeding(this, "why_not_pass", 3) + this.fixtures() {
        let reason = if guest_of(guard) == () {
            guard.why_not_pass(person, this, way)
        } else {
            this._objection_of_guests(guard, person, way)
        };
        if reason != () { return reason; }
    }
}

/// A hook: `who` has just come in.
fn place.on_enter(who) {}

/// A hook: `who` has just gone.
fn place.on_leave(who) {}

/// Sends `notice(event)` to the place and to all who are here, but for the one who did it. Witnesses perceive it too.
fn place.report(event) {
    this._show(event);
    this.notice(event);
    for witness in contents_heeding(this, "notice", 1) {
        if witness != event.who && exists(witness) { witness.notice(event); }
    }
}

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
    let people = contents_of(place, "person");
    let at = people.index_of(person);
    if at >= 0 { people.remove(at); }
    people
}

/// The first exit on a shortest way from `start` to `goal`, by exits for which `is_open(place, way)`; or `()`.
fn first_way_towards(start, goal, is_open) {
    let first_ways = table();
    let frontier = if start == () || start == goal { vector() } else { vector([start]) };
    while !frontier.is_empty() {
        let place = frontier.shift();
        for way in place.exits() {
            let next = place.neighbor_towards(way);
            if !exists(next) || next == start || next in first_ways || !is_open.call(place, way) { continue; }
            first_ways[next] = first_ways[place] ?? way;
            if next == goal { return first_ways[next]; }
            frontier.push(next);
        }
    }
}
