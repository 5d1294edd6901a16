//! Hides a way out of jail that is always open and needs no tools. It is no exit, so nobody wanders through it.

import "things/scenery";

class("campus_poster", "scenery", #{ leads_to: () });

/// Has `person` crawl through the hole behind it.
fn campus_poster.crawl_behind(person) {
    if refused(this.why_not_crawl_behind(person), person) { return false; }
    person.say("I exercise my right to a non-local exit.");
    person.move_to(this.leads_to);
    if person == current_player() {
        narrate("Free! Anything confiscated is in the lost-and-found, to the north. Best arrive dressed.", person);
    }
    true
}
verb("campus_poster.crawl_behind", [
    "crawl behind {this}", "crawl through {this}", "look behind {this}", "enter {this}", "move {this}", "lift {this}",
]);

/// Why `person` cannot crawl behind it, or `()`.
fn campus_poster.why_not_crawl_behind(person) { person.why_not_reach(this) }
