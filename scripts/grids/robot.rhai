//! A creature that does as it is told, one visible step at a time. It is looking for the flag, whose ground is `F`.

import "grid";

class("robot", "creature", #{ emoji: "🤖", steps: 0 });

/// Steps ahead. To walk into a wall is an error, so ask `can_go("ahead")` first.
fn robot.forward() {
    let cell = this.cell();
    if !super.forward() { throw `${this.name()} cannot go ${this.facing} from ${cell.x()} ${cell.y()}: it is blocked`; }
    this.steps += 1;
    show_frame();
    true
}

/// Turns to face that way.
fn robot.face(way) {
    super.face(way);
    show_frame();
}

/// Whether it stands on the flag.
fn robot.is_at_flag() { this.cell().ground() == 'F' }

/// Leaves a mark on its cell, unless the flag is there.
fn robot.paint() {
    if !this.is_at_flag() { this.cell().set_ground('o'); }
    show_frame();
}

/// Whether the next cell that way has a mark.
fn robot.sees_paint(way) { this.cell_towards(way)?.ground() == 'o' }

/// A hook: it has been set at the start of a maze. This faces east, with no steps taken.
fn robot.start_afresh() {
    this.facing = "east";
    this.steps = 0;
}

/// How many cells it has walked.
fn robot.steps() { this.steps }
