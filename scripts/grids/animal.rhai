//! A creature of the meadow. Each subclass is a species, and its `act` does one thing a turn: `go`, `graze`, `attack`
//! or `breed`. Each of those answers whether it happened, and only one that happens uses up the turn.

import "creature";

/// Its `diet` is "grass" or "meat", and is fixed when it is born.
class("animal", "creature", #{
    emoji: "🐾", diet: "grass", _species: "", _energy: 0, _eats_meat: false, _has_turn: false,
});

const MOST_ENERGY = 60;
const ENERGY_IN_GRASS = 5;
const ENERGY_IN_PREY = 14;
const ENERGY_TO_BREED = 40;
// How many times a hunter's energy counts in a fight.
const HUNTERS_EDGE = 4;
const SIGHT = 3;

/// It loses 1 at each tick, and starves at 0.
fn animal.energy() { this._energy }

/// Whether it was born with the diet "meat".
fn animal.eats_meat() { this._eats_meat }

/// Whether there is grass in its own cell.
fn animal.is_on_grass() { this.cell().ground() == '"' }

/// Whether there is grass in the next cell that way.
fn animal.sees_grass(way) { this.cell_towards(way).ground() == '"' }

/// The nearest animal that way, within three cells, or `()`.
fn animal.animal_towards(way) {
    let way = compass_way(this.facing, way);
    let cell = this.cell();
    for distance in 0..global::SIGHT {
        cell = cell.neighbor_towards(way);
        let other = cell.occupant();
        if other != () { return if instance_of(other, "animal") { other }; }
    }
}

/// Whether `other` is of its own species.
fn animal.is_kin(other) { other != () && other._species() == this._species() }

/// Steps ahead, if that cell is free.
fn animal.forward() {
    if !this._has_turn || !super.forward() { return false; }
    this._has_turn = false;
    true
}

/// Goes any way, as the dice say.
fn animal.wander() { this.go(pick(compass_ways())) }

/// Eats the grass in its cell, for 5 energy. A meat eater cannot.
fn animal.graze() {
    if !this._has_turn || this._eats_meat || !this.is_on_grass() { return false; }
    this._has_turn = false;
    this.cell()._lose_grass();
    this._gain(global::ENERGY_IN_GRASS);
    true
}

/// Fights the animal of another species in the next cell that way. The loser dies, and a meat eater that wins gains 14.
/// Each one's chance goes by its energy, which for a meat eater counts four times.
fn animal.attack(way) {
    let other = this.cell_towards(way).occupant();
    if !this._has_turn || !instance_of(other, "animal") { return false; }
    if other._is_dead() || other._species() == this._species() { return false; }
    this._has_turn = false;
    let has_won = roll(1, this._strength() + other._strength()) <= this._strength();
    if has_won { this._defeat(other); } else { other._defeat(this); }
    true
}

/// With 40 energy or more, gives half of it to a young one in a free cell beside it.
fn animal.breed() {
    if !this._has_turn || this._energy < global::ENERGY_TO_BREED { return false; }
    let free = this.cell().neighbors().filter(|it| it.is_free());
    if free.is_empty() || !this.cell().grid()._has_room_for(this._species()) { return false; }
    this._has_turn = false;
    let share = this._energy / 2;
    this._energy -= share;
    this.cell().grid()._welcome(make(class_of(this)), pick(free), share);
    true
}

// For the Inspector, which does not list the library's own slots.
fn animal._mind() { [["life", `energy ${this._energy} of ${global::MOST_ENERGY}`, `species ${this._species}`]] }

fn animal._species() { this._species }

fn animal._strength() { max(1, this._energy) * if this._eats_meat { global::HUNTERS_EDGE } else { 1 } }

fn animal._gain(energy) { this._energy = min(this._energy + energy, global::MOST_ENERGY); }

// The meadow destroys the loser at the end of the tick, since its own `act` may still be running.
fn animal._defeat(loser) {
    if this._eats_meat { this._gain(global::ENERGY_IN_PREY); }
    loser._lose_life();
}

fn animal._is_dead() { this._energy <= 0 }

fn animal._lose_life() {
    this._energy = 0;
    this._has_turn = false;
}

fn animal._be_born(energy) {
    if this.diet !in ["grass", "meat"] { throw `an animal's diet is "grass" or "meat", not ${spoken(this.diet)}`; }
    this._eats_meat = this.diet == "meat";
    // Two guests may each have a species of one name.
    let guest = guest_of(this);
    this._species = if guest == () { class_of(this) } else { `${guest}::${class_of(this).split("::")[-1]}` };
    this._energy = energy;
    this._has_turn = true;
}

// Answers whether it lives.
fn animal._pass_time() {
    this._energy -= 1;
    this._has_turn = this._energy > 0;
    this._has_turn
}

fn animal._emoji() { if type_of(this.emoji) == "string" { this.emoji } else { "🐾" } }

owner_only("animal", ["wander", "graze", "attack", "breed"]);
