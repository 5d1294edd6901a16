//! Something that a person can carry.

import "mobile_object";

class("thing", "mobile_object");

/// The person who carries the thing, or `()`.
fn thing.owner() { holder_of(this, "person") }

/// Whether anyone carries the thing.
fn thing.is_owned() { this.owner() != () }

/// Why `person` may not take it, or `()`.
fn thing.why_not_be_taken(person) {}

/// Changes hands without a word: `holder` is a person, a container or a place.
fn thing.pass_to(holder) {
    this._check_may_move();
    this._forget_first_appearance();
    put_inside(this, holder);
}
