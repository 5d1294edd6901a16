//! What an officer does with a donut: twenty ticks off the clock, which is time enough for a streak.

import "people/police_officer";

/// Goes off duty for a donut, and treats anything else as evidence.
fn police_officer.receive(thing, giver) {
    if thing.name() != "glazed-donut" { return this.say("Evidence, eh? It'll be in the lost-and-found."); }
    this.say("At last! I am on my break for twenty ticks, and I see nothing.");
    the("clock").remove(this);
    after(20, the("clock"), "add", this);
    thing.eat(this);
}
