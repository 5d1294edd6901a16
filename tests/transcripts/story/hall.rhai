//! A story with two places and a hero. Each transcript adds its own props.
import "things/chest";
import "things/lamp";
import "things/seat";
import "things/supporter";
import "things/wearable";
import "things/door";
import "places/dark_place";

story("you");
can_go_both_ways(make_place("Hall"), "north", "south", make_place("Yard"));
put_inside(make_person("hero"), the("Hall"));

/// Puts `thing` in the object of that name, and answers it.
fn at(name, thing) { put_inside(thing, the(name)); thing }

/// Plays as the hero.
fn begin() { play_interactively_as(the("hero")); }
