//! A field of cells for creatures to live on. A cell is `(x, y)`, from 0 at the top left.

import "cell";
import "creature";

/// With `rows`, each character is a cell's ground, and `#` is a wall. Otherwise it is `width` by `height`, and bare.
/// If it `wraps`, each edge leads to the opposite one.
class("grid", "object", #{ width: 10, height: 10, rows: [], wraps: false, _cells: [] });

const LONGEST_SIDE = 200;

/// Makes the cells.
fn grid.init() {
    if !this.rows.is_empty() {
        this.width = this.rows[0].len();
        this.height = this.rows.len();
    }
    this._check_shape();
    let cells = [];
    for y in 0..this.height {
        for x in 0..this.width {
            let ground = if this.rows.is_empty() { '.' } else { this.rows[y][x] };
            cells.push(make(this.cell_class(), `cell-${x}-${y}`, #{ grid: this, x: x, y: y, ground: ground }));
        }
    }
    this._cells = cells;
}

fn grid._check_shape() {
    for side in [this.width, this.height] {
        if type_of(side) == "i64" && side in 1..=global::LONGEST_SIDE { continue; }
        throw `a grid's side is from 1 to ${global::LONGEST_SIDE} cells, not ${side}`;
    }
    for (row, y) in this.rows {
        if row.len() != this.width { throw `row ${y} has ${row.len()} cells, but row 0 has ${this.width}`; }
    }
}

/// The class of its cells: `grid_cell`, or a subclass of yours.
fn grid.cell_class() { "grid_cell" }

/// How many cells it has from west to east.
fn grid.width() { this.width }

/// How many cells it has from north to south.
fn grid.height() { this.height }

/// Every cell, row after row.
fn grid.cells() { this._cells }

/// The cell at `(x, y)`. Beyond an edge it is `()`, unless the grid wraps.
fn grid.cell_at(x, y) {
    let width = this.width;
    let height = this.height;
    if x >= 0 && x < width && y >= 0 && y < height { return this._cells[y * width + x]; }
    if this.wraps { this.cell_at((x % width + width) % width, (y % height + height) % height) }
}

fn grid._cell_numbered(number) { this._cells[number] }

/// A free cell, chosen by the dice, or `()` if there is none.
fn grid.random_free_cell() {
    for attempt in 0..20 {
        let cell = this._cells[roll(0, this._cells.len() - 1)];
        if cell.is_free() { return cell; }
    }
    let free = this._cells.filter(|it| it.is_free());
    if !free.is_empty() { pick(free) }
}

/// Puts a creature on a cell, and on the clock so that it takes turns. Answers the creature.
fn grid.add(creature, x, y) {
    if !instance_of(creature, "creature") { throw `only a creature can live on a grid, and ${not_one(creature)}`; }
    let cell = this.cell_at(x, y);
    if cell == () { throw `${x} ${y} is off the grid, which is ${this.width} by ${this.height} and counts from 0`; }
    if !cell.is_free() && cell.occupant() != creature { throw `${x} ${y} is not free`; }
    put_inside(creature, cell);
    the("clock").add(creature);
    creature
}

/// The creatures on it, oldest first.
fn grid.creatures() {
    let me = this;
    objects("creature").filter(|it| holder_of(it, "grid_cell")?.grid() == me)
}

/// Destroys the grid and its cells. Its creatures are left nowhere.
fn grid.demolish() {
    for cell in this._cells { destroy(cell); }
    destroy(this);
}

/// How each ground looks, as a picture's `legend`.
fn grid.legend() { #{ ".": #{}, "#": #{ colour: "#4a4540", label: "wall" } } }

/// The ground and the creatures. A click on a creature inspects it.
fn grid.picture() {
    let rows = answers_in_rows(this._cells, "ground", this.width);
    #{ grid: rows, legend: this.legend(), pieces: this.pieces(), label: this.name() }
}

/// A picture's piece for each creature.
fn grid.pieces() {
    this.creatures().map(|creature| {
        let cell = holder_of(creature, "grid_cell");
        let look = creature.picture() ?? #{};
        if type_of(look) != "map" { look = #{ text: `${look}` }; }
        // A click types its line with the host's rights.
        if guest_of(creature) != () { look += #{ line: (), drag: (), drop: () }; }
        look + #{ x: cell.x(), y: cell.y(), object: creature }
    })
}

owner_only("grid", "demolish");
