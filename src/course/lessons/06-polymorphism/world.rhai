//! A small, empty meadow, and two species to release in it.

import "grids/meadow";

/// The noise that it makes.
fn animal.sound() { "rustle" }

/// Introduces itself.
fn animal.greet() { `I say ${this.sound()}` }

class("goat", "animal", #{ emoji: "🐐" });

/// Eats, or moves on.
fn goat.act() { this.graze() || this.wander() }

class("wolf", "animal", #{ emoji: "🐺", diet: "meat" });

/// A long howl.
fn wolf.sound() { "howl" }

/// Goes after the first grass eater that it sees.
fn wolf.act() {
    if this.breed() { return; }
    for way in compass_ways() {
        let prey = this.animal_towards(way);
        if prey == () || prey.eats_meat() { continue; }
        if this.attack(way) || this.go(way) { return; }
    }
    this.wander();
}

/// The opposite point of the compass.
fn away_from(way) { compass_way(way, "behind") }

/// Releases one animal in the cell at `x` and `y`, and answers it.
fn release_at(species, x, y) {
    release(species, 1);
    let animal = objects("animal")[-1];
    put_inside(animal, the("meadow").cell_at(x, y));
    animal
}

/// Where it is, as `[x, y]`. East is a greater `x`, and south a greater `y`.
fn animal.position() { [this.cell().x(), this.cell().y()] }

show_picture(make_meadow("meadow", #{ width: 24, height: 18, growth: 30 }));
