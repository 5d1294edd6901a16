class("sheep", "animal", #{ emoji: "🐑" });

/// A bleat.
fn sheep.sound() { "baa" }

/// Whether it would run from `other`.
fn sheep.is_afraid_of(other) { other.eats_meat() }

/// Runs from danger. When all is safe it breeds, or else grazes, or else wanders.
fn sheep.act() {
    for way in compass_ways() {
        let other = this.animal_towards(way);
        if other != () && this.is_afraid_of(other) { return this.go(away_from(way)); }
    }
    this.breed() || this.graze() || this.wander()
}

/// A list of the sounds that `animals` make, in order.
fn chorus(animals) {
    let sounds = [];
    for animal in animals { sounds.push(animal.sound()); }
    sounds
}

class("ram", "sheep", #{ emoji: "🐏" });

/// A ram fears nothing.
fn ram.is_afraid_of(other) { false }
