//! A meadow of rabbits and foxes. Run the clock to watch it, and `release` a species of your own.

import "grids/meadow";

class("rabbit", "animal", #{ emoji: "🐇" });

/// Breeds when it can, eats when it can, and otherwise looks for grass.
fn rabbit.act() {
    if this.breed() || this.graze() { return; }
    if this.sees_grass("ahead") && this.forward() { return; }
    this.wander();
}

class("fox", "animal", #{ emoji: "🦊", diet: "meat" });

/// Goes after the first animal of another species that it sees.
fn fox.act() {
    if this.breed() { return; }
    for way in compass_ways() {
        let prey = this.animal_towards(way);
        if prey == () || this.is_kin(prey) { continue; }
        if this.attack(way) || this.go(way) { return; }
    }
    this.wander();
}

show_picture(make_meadow("meadow"));
release("rabbit", 300);
release("fox", 20);
