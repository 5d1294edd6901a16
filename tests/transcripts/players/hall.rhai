import "places/dark_place";
import "things/container";
import "things/lamp";

class("gong", "thing");
fn gong.strike(person) { narrate_phrased("{Actor} [strike] {thing}.", person, this); true }
verb("gong.strike", "strike {this}");
fn gong.instead_of_kiss(action) { "It is cold on your lips." }
fn gong.on_seen(person) { narrate("The gong hums."); }
fn gong.after_take(action) { award(5, "the gong"); }

let hall = make_place("Hall").describe("Bare boards.");
can_go_both_ways(hall, "down", "up", make_dark_place("Cellar"));
let things = [make_thing("pen"), make_thing("red key"), make_thing("blue key"), make_lamp("lamp"), make_gong("gong")];
for it in [make_person("Ann"), make_person("Bob")] + things { install_object(it, hall); }
