import "people/planner";
import "people/witness";

class("reporter", ["planner", "witness"]);

/// The person who was last seen to take `thing`, or `()`.
fn reporter.who_took(thing) {
    // Use `recall`.
}

// Write the reporter's other methods here.

// Make and install your reporter here.
