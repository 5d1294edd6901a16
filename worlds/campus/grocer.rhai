//! A shopkeeper who takes no gifts, since he would never give them back.

import "people/shopkeeper";

class("campus_grocer", "shopkeeper");

/// Sales only.
fn campus_grocer.why_not_accept(thing, giver) { `${this.name()} takes no gifts, but you could buy something` }
