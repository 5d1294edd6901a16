//! A thing that cannot be taken. As a first parent it fixes any other kind of thing in place.

class("scenery", "thing");

/// It stays where it is.
fn scenery.why_not_be_taken(person) { `You cannot take ${called(this)}` }
