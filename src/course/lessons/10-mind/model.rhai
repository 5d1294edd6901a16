import "people/planner";
import "people/witness";

class("reporter", ["planner", "witness"]);

/// The person who was last seen to take `thing`, or `()`.
fn reporter.who_took(thing) {
    let takings = this.recall(#{ what: "take", thing: thing });
    if takings.is_empty() { return (); }
    takings[-1].who
}

/// Greets whoever arrives.
fn reporter.on_learn(event) {
    if event.what == "arrive" && event.who != this { this.say(`Any news, ${event.who.name()}?`); }
}

/// Walks between Cabal Hall and the library.
fn reporter.clock_tick() {
    if this.goal() == () {
        let hall = the("cabal-hall");
        let next = if this.location() == hall { the("somdergal-library") } else { hall };
        this.pursue(#{ at: next });
    }
    super.clock_tick()
}

install_object(make_reporter("scoop", #{ description: "All ears." }), the("green"));
