//! A story with seats, holders and people who take orders.

import "people/follower";
import "places/dark_place";
import "things/chest";
import "things/lamp";
import "things/seat";
import "things/supporter";
import "things/wearable";

story("you");
class("maid", "person");
class("dog", "follower");
class("sofa", "seat");
class("quicksand", "seat", #{ preposition: "in" });
class("wardrobe", ["seat", "container"], #{ preposition: "in" });
class("letter", "thing");

fn maid.why_not_obey(action) {}
fn dog.why_not_obey(action) {}
fn sofa.after_get_off(action) { "The springs sigh." }
fn quicksand.instead_of_get_off(action) { "It holds you." }
fn letter.instead_of_examine(action) { "It is not for you." }

let parlour = make_place("Front Parlour").describe("Chintz everywhere.");
let porch = make_place("Garden Gate").describe("The gate hangs by one hinge.");
can_go_both_ways(parlour, "north", "south", porch);
can_go_both_ways(parlour, "down", "up", make_dark_place("Cellar"));
install_object(make_person("guest"), parlour);
install_object(make_maid("Nell"), parlour);

/// Installs `thing` in the object called `name`.
fn add(thing, name) { install_object(thing, the(name)); }

/// Installs `thing` in the parlour.
fn add(thing) { add(thing, "Front Parlour") }
