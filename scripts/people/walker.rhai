//! A person who walks to a place by the shortest way, one exit at each tick.

class("walker", "person", #{ destination: () });

/// Sets out for `place`. `()` calls the walk off.
fn walker.walk_to(place) { this.destination = place; }

/// Where the person is heading, or `()`.
fn walker.destination() { this.destination }

/// A hook: the person has reached the destination.
fn walker.arrive() { this.destination = (); }

/// The first exit on a shortest way to `goal` that nothing bars, or `()` if there is none.
fn walker.way_to(goal) {
    let me = this;
    first_way_towards(this.location(), goal, |place, way| place.why_not_leave(me, way) == ())
}

/// Takes a step towards the destination, or else acts like anyone.
fn walker.clock_tick() {
    let goal = this.destination();
    if goal == () { return super.clock_tick(); }
    let way = this.way_to(goal);
    if way != () { this.go(way); }
    if this.location() == goal { this._reach(goal); }
}

// The walk ends even if an override of `arrive` does not end it.
fn walker._reach(goal) {
    this.arrive();
    if exists(this) && this.destination == goal { this.destination = (); }
}
