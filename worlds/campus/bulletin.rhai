//! A notice that always knows where its `suspect` is.

import "things/scenery";

class("campus_bulletin", "scenery", #{ suspect: () });

/// Adds the latest sighting.
fn campus_bulletin.description() {
    let suspect = this.suspect;
    `${super.description()} ${suspect.name()} was last seen at ${place_name(suspect.location())}.`
}
