//! Something that lives on a grid, faces one way, and takes a turn at each tick. A subclass overrides `act`.
//! A `way` is north, east, south or west, or else ahead, right, behind or left.

import "compass";

class("creature", "object", #{ facing: "east", emoji: "🐞" });

/// A hook: takes one turn.
fn creature.act() {}

/// Sends `act`, if it is on a grid.
fn creature.clock_tick() { if holder_of(this) != () { this.act(); } }

/// The cell that it is in.
fn creature.cell() { holder_of(this, "grid_cell") ?? nowhere(this) }

private fn nowhere(creature) { throw `${name_of(creature)} is on no grid; put it on one with the grid's add`; }

/// North, east, south or west.
fn creature.facing() { this.facing }

/// The next cell that way, or `()` beyond an edge.
fn creature.cell_towards(way) { this.cell().neighbor_towards(compass_way(this.facing, way)) }

/// Whether the next cell that way is there, and has no wall and no creature.
fn creature.can_go(way) { this.cell_towards(way)?.is_free() ?? false }

/// Turns to face that way.
fn creature.face(way) { this.facing = compass_way(this.facing, way); }

/// Turns a quarter to the left.
fn creature.turn_left() { this.face("left"); }

/// Turns a quarter to the right.
fn creature.turn_right() { this.face("right"); }

/// Steps into the cell ahead if that is free, and answers whether it did.
fn creature.forward() {
    let ahead = this.cell_towards("ahead");
    if ahead == () || !ahead.is_free() { return false; }
    put_inside(this, ahead);
    true
}

/// Faces that way, and then goes `forward`.
fn creature.go(way) {
    this.face(way);
    this.forward()
}

/// How it looks on its grid: one cell of a picture.
fn creature.picture() { #{ emoji: this.emoji, facing: this.facing } }

owner_only("creature", ["act", "face", "turn_left", "turn_right", "forward", "go"]);
