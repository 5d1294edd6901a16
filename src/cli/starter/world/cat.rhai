//! Eats any fish in reach, and otherwise complains.

class("cat", "person", #{ meals: 0 });

/// How many fish the cat has eaten.
fn cat.meals() { this.meals }

/// Eats the fish if it is here, whoever holds it.
fn cat.clock_tick() {
    if exists("fish") && the("fish").location() == this.location() {
        destroy(the("fish"));
        this.meals += 1;
        this.say("Purr.");
        return the("Robin").win_game("Tom is fed, and all is forgiven.");
    }
    this.say("Meow.");
    super.clock_tick()
}
