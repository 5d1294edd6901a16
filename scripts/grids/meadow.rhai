//! A grid where grass grows and animals live, starve and are counted. It wraps, so nobody can hide in a corner.

import "animal";
import "grid";

/// `growth` is how many cells are sown with grass at each tick. No species grows beyond `most_of_a_species`.
class("meadow", "grid", #{
    width: 60, height: 50, wraps: true, growth: 200, most_of_a_species: 600,
    _counts: #{}, _history: #{}, _colours: #{}, _ticks: 0,
});

class("meadow_cell", "grid_cell");

const ENERGY_AT_RELEASE = 30;
const MOST_RELEASED = 500;
// A guest's species starts no larger than another's.
const MOST_RELEASED_BY_A_GUEST = 40;
const TICKS_CHARTED = 200;
const COLOURS = [
    "#8f8f99", "#d55e00", "#0072b2", "#cc79a7", "#f0e442", "#56b4e9",
    "#7a3e9d", "#222222", "#e69f00", "#b2182b", "#8c6d46", "#00ced1",
];

/// Covers it with grass, and puts it on the clock.
fn meadow.init() {
    super.init();
    for cell in this.cells() { cell._grow_grass(); }
    the("clock").add(this);
}

/// `meadow_cell`.
fn meadow.cell_class() { "meadow_cell" }

fn meadow_cell._grow_grass() { if this.ground == '.' { this.ground = '"'; } }

fn meadow_cell._lose_grass() { this.ground = '.'; }

/// Scatters that many new animals of a class over it.
fn meadow.release(species, count) {
    let most = if acting_guest() == () { global::MOST_RELEASED } else { this._left_for(acting_guest()) };
    if type_of(count) != "i64" || count !in 0..=most { throw `release from 0 to ${most} animals, not ${count}`; }
    for number in 0..count {
        let cell = this.random_free_cell();
        if cell == () { return; }
        let animal = make(species);
        if !instance_of(animal, "animal") { throw `a species is a subclass of animal, and ${species} is not one`; }
        this._welcome(animal, cell, global::ENERGY_AT_RELEASE);
    }
}

/// Sends `release` to the oldest meadow.
fn release(species, count) {
    if objects("meadow").is_empty() { throw "there is no meadow; start your file with import \"meadow\";"; }
    objects("meadow")[0].release(species, count);
}

fn meadow._left_for(guest) {
    max(0, global::MOST_RELEASED_BY_A_GUEST - objects("animal").filter(|it| guest_of(it) == guest).len())
}

fn meadow._has_room_for(species) { (this._counts[species] ?? 0) < this.most_of_a_species }

fn meadow._welcome(animal, cell, energy) {
    animal._be_born(energy);
    put_inside(animal, cell);
    the("clock").add(animal);
    let species = animal._species();
    this._counts[species] = (this._counts[species] ?? 0) + 1;
    if species !in this._colours {
        this._colours[species] = global::COLOURS[this._colours.len() % global::COLOURS.len()];
    }
}

/// How many of each species there are, by its name.
fn meadow.census() { this._counts }

/// Ends a tick: the animals tire, the dead are taken away, and grass grows.
fn meadow.clock_tick() {
    let counts = #{};
    for species in this._counts.keys() { counts[species] = 0; }
    for animal in this.animals() {
        if animal._pass_time() { counts[animal._species()] += 1; } else { destroy(animal); }
    }
    this._counts = counts;
    this._chart_counts();
    let last = this.width * this.height - 1;
    for seed in 0..this.growth { this._cell_numbered(roll(0, last))._grow_grass(); }
}

/// The animals on it, oldest first.
fn meadow.animals() { instances_among(this.creatures(), "animal") }

fn meadow._chart_counts() {
    let charted = min(this._ticks, global::TICKS_CHARTED);
    for species in this._counts.keys() {
        let counts = this._history[species] ?? [];
        counts.pad(charted, 0);
        counts.push(this._counts[species]);
        this._history[species] = counts.extract(-global::TICKS_CHARTED);
    }
    this._ticks += 1;
}

/// Grass and bare earth.
fn meadow.legend() {
    super.legend() + #{ "\"": #{ colour: "#7fb05c", label: "grass" }, ".": #{ colour: "#b9a57e", label: "earth" } }
}

/// Each animal is its `emoji`, on its species' colour. No species' own code runs, so none can spoil the picture.
fn meadow.pieces() {
    let colours = this._colours;
    let pieces = [];
    for animal in this.animals() {
        let cell = holder_of(animal, "grid_cell");
        let colour = colours[animal._species()];
        pieces.push(#{ x: cell.x(), y: cell.y(), stone: colour, emoji: animal._emoji(), object: animal });
    }
    pieces
}

/// The meadow, and a chart of each species' numbers.
fn meadow.picture() {
    let history = this._history;
    for species in this._counts.keys() { history[species] = history[species] ?? [this._counts[species]]; }
    let start = max(1, this._ticks - global::TICKS_CHARTED + 1);
    [super.picture(), #{ chart: history, colours: this._colours, start: start, label: "Population" }]
}
