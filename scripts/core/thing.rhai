//! Something that a person can carry.

import "mobile_object";

class("thing", "mobile_object");

/// The person who carries the thing, or `()`.
fn thing.owner() {
    let holder = holder_of(this);
    while holder != () && !instance_of(holder, "person") { holder = holder_of(holder); }
    holder
}

/// Whether anyone carries the thing.
fn thing.is_owned() { this.owner() != () }
