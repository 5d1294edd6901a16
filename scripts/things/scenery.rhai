//! A thing that cannot be taken. As a first parent it fixes any other kind of thing in place.

class("scenery", "thing", #{ way: () });

/// Made with a `way`, as a ladder may be, it stands for that exit: the player can climb it or enter it.
fn scenery.way_from(place) { if place == this.location() { this.way } }

/// It stays where it is.
fn scenery.why_not_be_taken(person) { sentence("cannot_take", person, this) }

// No character could shift it, so neither can a guest who does not own it.
fn scenery._check_may_move() {
    if acting_guest() !in [(), guest_of(this)] { refuse_guest(`move ${this.name()}, which is scenery`, ""); }
}
