//! Stands between two places, and bars the way while it is closed. `hang_door` sets it up.

import "openable";
import "scenery";

class("door", ["scenery", "openable"], #{ aliases: ["door"], sides: [] });

/// Makes the door bar the exit called `way` from `place`.
fn door.bar(place, way) { this.sides.push(#{ place: place, way: way }); }

/// The exit from `place` that the door stands across, or `()`.
fn door.way_from(place) { this.sides.find(|side| side.place == place)?.way }

/// Nobody passes a closed door.
fn door.why_not_pass(person, place, way) {
    let is_in_the_way = this.sides.some(|side| side.place == place && same_name(side.way, way));
    if is_in_the_way && !this.is_open() { sentence("closed", person, this) }
}

/// Opens the exits between two places, with `door` across them. Answers the door.
fn hang_door(door, from, way, back, to) {
    can_go_both_ways(from, way, back, to);
    install_object(door, from);
    to.add_fixture(door);
    door.bar(from, way);
    door.bar(to, back);
    door
}
