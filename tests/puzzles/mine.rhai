//! A mine of eighteen places, for the search. The lamp runs down, the middle is a maze, and the anvil must be left
//! on a plate to hold the gate open. Its dead end: the chute is one way, and the way up from the sump needs the rope.

import "places/dark_place";
import "things/chest";
import "things/food";
import "things/lamp";
import "things/scenery";

story("you");

class("oil_lamp", "lamp", #{ oil: 45 });

fn oil_lamp.clock_tick() {
    if !this.is_on { return; }
    this.oil -= 1;
    if this.oil == 0 { this.is_on = false; }
}

fn oil_lamp.why_not_turn_on(person) { if this.oil == 0 { "The lamp is dry." } else { super.why_not_turn_on(person) } }

class("gallery", "dark_place");

fn gallery.why_not_leave(person, way) {
    if this.is_lit() { super.why_not_leave(person, way) } else { "You dare not move in the dark." }
}

class("gate", "scenery");

fn gate.why_not_pass(person, place, way) {
    if way == "north" && holder_of(the("anvil")) != the("Plate Room") { "The gate is down." }
}

class("sump", "place");

fn sump.why_not_leave(person, way) { if holder_of(the("rope")) != person { "You would need a rope." } }

fn after_go(action) {
    let is_home = action.actor.location() == the("Camp");
    if is_home && holder_of(the("crown")) == action.actor { action.actor.win_game("The crown sees daylight again."); }
}

let camp = make_place("Camp");
let path = make_place("Path");
let shed = make_place("Shed");
let forge = make_place("Forge");
let well = make_place("Well");
let mouth = make_place("Mouth");
can_go_both_ways(camp, "north", "south", path);
can_go_both_ways(path, "west", "east", shed);
can_go_both_ways(path, "east", "west", forge);
can_go_both_ways(forge, "north", "south", well);
can_go_both_ways(path, "north", "south", mouth);

let adit = make_gallery("Adit");
let maze = ["Twist", "Turn", "Bend", "Kink", "Curl"].map(|name| make_gallery(name));
can_go_both_ways(mouth, "down", "up", adit);
can_go_both_ways(adit, "north", "south", maze[0]);
for passage in [
    [0, "east", 1], [0, "west", 2], [1, "north", 0], [1, "west", 3], [1, "east", 2], [2, "south", 1], [2, "east", 0],
    [3, "south", 2], [3, "up", 4], [3, "east", 0], [4, "west", 1], [4, "south", 3],
] {
    can_go(maze[passage[0]], passage[1], maze[passage[2]]);
}

let hall = make_gallery("Hall");
let plate_room = make_gallery("Plate Room");
let niche = make_gallery("Niche");
let gatehouse = make_gallery("Gatehouse");
let vault = make_gallery("Vault");
let sump = make_sump("Sump");
can_go_both_ways(maze[4], "north", "south", hall);
can_go_both_ways(hall, "west", "east", plate_room);
can_go_both_ways(hall, "east", "west", niche);
can_go_both_ways(hall, "north", "south", gatehouse);
can_go_both_ways(gatehouse, "north", "south", vault);
can_go(shed, "down", sump);
can_go(sump, "up", shed);

let key = make_key("key");
let chest = make_chest("chest", #{ key: key });
install_object(make_person("miner"), camp);
install_object(make_oil_lamp("lamp"), shed);
install_object(make_food("pasty"), camp);
install_object(make_thing("anvil"), forge);
install_object(make_thing("rope"), well);
install_object(make_thing("helmet"), mouth);
install_object(make_gate("gate"), gatehouse);
install_object(key, niche);
install_object(chest, vault);
install_object(make_thing("crown"), chest);
