//! Collects whatever its `officer` has confiscated, so that an arrest never costs the game.

import "furniture";

class("campus_lost_and_found", "campus_furniture", #{ officer: () });

/// Empties the officer's pockets, unless someone is playing him.
fn campus_lost_and_found.clock_tick() {
    if !exists(this.officer) || this.officer == current_player() { return; }
    for thing in this.officer.get_possessions() { thing.pass_to(this); }
}
