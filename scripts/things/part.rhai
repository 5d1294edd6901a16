//! A piece of a thing or a person, such as a handle or a nose. `install_object(handle, jug)` attaches it.
//! It goes wherever its whole does, shows even if that is closed, and is never listed as contents.

import "scenery";

class("part", "scenery");

sentences(#{ is_attached: "{Thing} [be] part of {other}" });

/// What it is a part of.
fn part.whole() { holder_of(this) }

/// It does not come off.
fn part.why_not_be_taken(person) { sentence("is_attached", person, this, this.whole()) }

/// Nobody has it to drop or to give, even while they carry the whole.
fn part.owner() {}

fn part._is_part() { true }
