//! Cloak of Darkness, after Roger Firth's specification: the small game that every story system implements.

import "things/scenery";
import "things/supporter";
import "things/wearable";

story("you");
title_page("Cloak of Darkness", #{ max_score: 2, opening: "Out of the November rain, and into the opera house." });

class("gloomy_bar", "place", #{ scuffs: 0 });
class("hook", ["scenery", "supporter"]);
class("cloak", "wearable");
class("message", "scenery");

fn gloomy_bar.is_lit() { the("velvet cloak").location() != this }
fn gloomy_bar.is_scuffed() { this.scuffs >= 2 }
fn gloomy_bar.instead_of_action(action) {
    if this.is_lit() || action.way == "north" || action.verb in ["look", "inventory"] { return; }
    this.scuffs = min(this.scuffs + if action.verb == "go" { 2 } else { 1 }, 2);
    "You stumble in the dark, and something shifts under your feet. Better not."
}
fn cloak.instead_of_drop(action) { if action.place != the("Cloakroom") { "It is far too good to leave lying here." } }
fn hook.after_put_on(action) { award(1, "hanging up the cloak") }
fn instead_of_go(action) {
    if action.place == the("Foyer") && action.way in ["north", "out", "home"] { "Not back into that rain." }
}
fn message.instead_of_examine(action) {
    if action.place.is_scuffed() { return action.actor.lose_game("It is trampled. You can just read: YOU LOSE."); }
    award(1, "reading the message");
    action.actor.win_game("Neat letters in the sawdust say: YOU WIN.")
}

let foyer = make_place("Foyer").describe("Red plush, gold leaf and nobody at all. The street door is north.");
let cloakroom = make_place("Cloakroom").describe("Of all the hooks that lined these walls, one brass hook is left.");
let bar = make_gloomy_bar("Bar").describe("Shabbier than the foyer, and empty. There is a message in the sawdust.");
can_go_both_ways(foyer, "west", "east", cloakroom);
can_go_both_ways(foyer, "south", "north", bar);
install_object(make_hook("brass hook", #{ aliases: ["peg"], description: "Screwed to the wall." }), cloakroom);
install_object(make_message("message", #{ aliases: ["sawdust", "floor", "writing", "letters"] }), bar);
install_object(make_scenery("street door", #{
    aliases: ["rain", "street"], way: "north", description: "The rain beats on it.",
    replies: #{ open: "Not back into that rain.", close: "It is shut already." },
}), foyer);

let visitor = make_person("visitor").describe("Damp, and dressed for the opera.");
install_object(visitor, foyer);
let cloak = make_cloak("velvet cloak", #{ is_worn: true, aliases: ["coat", "cape"] });
install_object(cloak.describe("So black that it drinks the light."), visitor);
