//! One square of a grid. It holds at most one creature, and any other things that are put inside it.

import "compass";

/// Its `ground` is one character, which the grid's `legend` gives a look.
class("grid_cell", "object", #{ grid: (), x: 0, y: 0, ground: '.' });

/// The grid that it is part of.
fn grid_cell.grid() { this.grid }

/// Its column, from 0 in the west.
fn grid_cell.x() { this.x }

/// Its row, from 0 in the north.
fn grid_cell.y() { this.y }

/// Its character.
fn grid_cell.ground() { this.ground }

/// Changes its character. `'#'` makes it a wall.
fn grid_cell.set_ground(ground) {
    if `${ground}`.len() != 1 { throw `a cell's ground is one character, not "${ground}"`; }
    this.ground = `${ground}`[0];
}

/// Whether its ground is `'#'`.
fn grid_cell.is_wall() { this.ground == '#' }

/// The creature in it, or `()`.
fn grid_cell.occupant() { contents_of(this, "creature").get(0) }

/// Whether a creature could step into it.
fn grid_cell.is_free() { !this.is_wall() && this.occupant() == () }

/// The next cell to the north, east, south or west. Beyond an edge it is `()`.
fn grid_cell.neighbor_towards(way) {
    switch way {
        "north" => this.grid.cell_at(this.x, this.y - 1),
        "east" => this.grid.cell_at(this.x + 1, this.y),
        "south" => this.grid.cell_at(this.x, this.y + 1),
        "west" => this.grid.cell_at(this.x - 1, this.y),
        _ => throw `a way is north, east, south or west, not ${spoken(way)}`,
    }
}

/// The cells that share a side with it.
fn grid_cell.neighbors() {
    let me = this;
    compass_ways().map(|way| me.neighbor_towards(way)).filter(|it| it != ())
}

/// The cells that share a side or a corner with it.
fn grid_cell.cells_around() {
    let around = [];
    for step in [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]] {
        let cell = this.grid.cell_at(this.x + step[0], this.y + step[1]);
        if cell != () { around.push(cell); }
    }
    around
}

owner_only("grid_cell", "set_ground");
