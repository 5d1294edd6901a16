//! A creature that does as it is told, one visible step at a time. It is looking for the flag, whose ground is `F`.

import "grid";

/// With a `battery`, it can make only that many steps and turns, so that an endless loop soon stops.
class("robot", "creature", #{ emoji: "🤖", steps: 0, battery: () });

const FULL_BATTERY = 1000;

/// Steps ahead. To walk into a wall is an error, so ask `can_go("ahead")` first.
fn robot.forward() {
    this.use_battery();
    let bump = if !super.forward() { this.describe_bump() };
    if bump != () { throw bump; }
    this.steps += 1;
    show_frame();
    true
}

private fn robot.describe_bump() {
    `${this.name()} cannot go ${this.facing} from ${this.cell().x()} ${this.cell().y()}: it is blocked`
}

private fn robot.use_battery() {
    if this.battery == () { return; }
    let flat = if this.battery == 0 { `${this.name()}'s battery is flat: is it going round in circles?` };
    if flat != () { throw flat; }
    this.battery -= 1;
}

/// Turns to face that way.
fn robot.face(way) {
    this.use_battery();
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

/// A hook: it has been set at the start of a maze. This faces east, with no steps taken and a full battery.
fn robot.start_afresh() {
    this.facing = "east";
    this.steps = 0;
    this.battery = global::FULL_BATTERY;
}

/// How many cells it has walked.
fn robot.steps() { this.steps }
