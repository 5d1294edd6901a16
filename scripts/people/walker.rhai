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
    let start = this.location();
    let first_ways = table();
    let frontier = if start == () || start == goal { vector() } else { vector([start]) };
    while !frontier.is_empty() {
        let place = frontier.shift();
        for way in place.exits() {
            let next = place.neighbor_towards(way);
            if !exists(next) || next == start || next in first_ways { continue; }
            if place.why_not_leave(this, way) != () { continue; }
            first_ways[next] = first_ways[place] ?? way;
            if next == goal { return first_ways[next]; }
            frontier.push(next);
        }
    }
}

/// Takes a step towards the destination, or else acts like anyone.
fn walker.clock_tick() {
    let goal = this.destination();
    if goal == () { return super.clock_tick(); }
    let way = this.way_to(goal);
    if way != () { this.go(way); }
    if this.location() == goal { this.arrive(); }
}
