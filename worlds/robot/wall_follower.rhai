//! An example: a robot that keeps one hand on the wall. That solves every maze but the last.

import "grids/robot";

class("wall_follower", "robot");

const MOST_STEPS = 120;

/// Takes the rightmost way that is open, until it finds the flag or tires.
fn wall_follower.solve() {
    while !this.is_at_flag() && this.steps() < global::MOST_STEPS {
        if this.can_go("right") { this.turn_right(); }
        if this.can_go("ahead") { this.forward(); } else { this.turn_left(); }
    }
    this.is_at_flag()
}
