//! A person who walks a route of places, round and round.

import "walker";

class("patroller", "walker", #{ route: [] });

/// Starts to patrol a list of places. They need not be next to each other.
fn patroller.patrol(route) { this.route = route; }

/// The next place on the route that is not this one.
fn patroller.destination() {
    if this.route.get(0) == this.location() { this._reach(this.location()); }
    this.route.get(0) ?? super.destination()
}

/// Moves this place to the end of the route.
fn patroller.arrive() {
    if this.route.is_empty() { super.arrive(); } else { this.route.push(this.route.shift()); }
}

// The patrol goes on even if an override of `arrive` does not move it on.
fn patroller._reach(goal) {
    let route = this.route;
    super._reach(goal);
    if exists(this) && this.route == route && route.get(0) == goal { this.route.push(this.route.shift()); }
}
