//! The ten places on the rock, and the ways between them. The tower door is hung in `props`.

import "places/dark_place";

let landing = make_place("The Landing").describe(
    "Fog, and a shelf of wet stone. My skiff nudges a mooring ring. Steps climb north past a notice.");
let yard = make_place("The Yard").describe(
    "The tower goes up into the fog. Footprints lead north to the cottage. A path runs west to the graves.");
let graves = make_place("The Graves").describe(
    "Two headstones lean together out of the wind. A loose slate lies between them.");
let kitchen = make_place("The Kitchen").describe(
    "The stove is cold, but the table is laid. A ladder goes up to the loft, and the tower door is east.");
let loft = make_place("The Loft").describe(
    "A bed, a sea chest, and one small window under the slope of the roof.");
let stair = make_place("The Foot of the Tower").describe(
    "An iron stair winds up past a row of pegs, and down into a smell of paraffin. The kitchen is west.");
let store = make_dark_place("The Oil Store").describe(
    "A vault cut in the rock, lined with barrels. The lantern finds chalk marks all over the far wall.");
let watch = make_place("The Watch Room").describe(
    "A round room with a stopped clock. The logbook lies open on the desk. The stair goes on up.");
let top = make_place("The Lamp Room").describe(
    "The great lamp stands inside its lens. A low arch leads out to the gallery, where the wind is.");
let gallery = make_place("The Gallery").describe(
    "A ledge and a rail, above the fog. The bell hangs over a brass plate. Beyond the reef, oars are working.");

can_go_both_ways(landing, "north", "south", yard);
can_go_both_ways(yard, "west", "east", graves);
can_go_both_ways(yard, "north", "south", kitchen);
can_go_both_ways(kitchen, "up", "down", loft);
can_go_both_ways(stair, "down", "up", store);
can_go_both_ways(stair, "up", "down", watch);
can_go_both_ways(watch, "up", "down", top);
can_go_both_ways(top, "out", "in", gallery);

/// The cottage is the only inside that the yard has.
fn instead_of_go(action) {
    if action.place == the("The Yard") && action.way == "in" { return action.actor.go("north") != false; }
    action.place == the("The Kitchen") && action.way == "out" && action.actor.go("south") != false
}
