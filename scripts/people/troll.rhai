//! A person who bars the exit called `way` to all who have not paid the `toll`: one thing, or any of a class.

class("troll", "person", #{ way: "", toll: "thing", paid: [] });

/// Whether `thing` will do as the toll.
fn troll.wants(thing) { if is_object(this.toll) { thing == this.toll } else { instance_of(thing, this.toll) } }

/// Only those who have paid may pass.
fn troll.why_not_pass(person, place, way) {
    if same_name(way, this.way) && person != this && person !in this.paid {
        sentence("bars_way", person, #{ thing: this, way: way, toll: this.toll })
    }
}

/// Takes the toll, and nothing else.
fn troll.why_not_accept(thing, giver) { if !this.wants(thing) { sentence("has_no_use", giver, thing, this) } }

/// Lets the giver pass from now on.
fn troll.receive(thing, giver) {
    if giver !in this.paid { this.paid.push(giver); }
    this.say(sentence("let_pass", this));
}

/// A toll is never returned.
fn troll.why_not_part_with(thing, taker) { sentence("will_not_part", taker, thing, this) }
