// A farm with one of each kind of thing.
import "things/backdrop";
import "things/container";
import "things/device";
import "things/distant";
import "things/part";
import "things/supporter";
import "things/vehicle";
import "things/vessel";

story("you");

class("boat", "vehicle");
fn boat.why_not_travel(person, destination) { if destination == the("Yard") { "The boat will not go on grass." } }

class("campfire", "scenery");
fn campfire.on_soak(liquid, person) { narrate(`The ${liquid} hisses.`); }

class("shelf", ["distant", "scenery", "supporter"]);
fn shelf.is_within_reach(person) { seat_under(person) != () }

class("pump", ["scenery", "device"]);
fn pump.on_switch(person) { if this.is_on() { narrate("It clanks."); } }

let yard = make_place("Yard");
let shore = make_place("Shore");
let island = make_place("Island");
can_go_both_ways(yard, "north", "south", shore);
can_go_both_ways(shore, "north", "south", island);

install_object(make_person("farmer"), yard);
install_object(make_part("nose"), the("farmer"));
for it in [make_mount("mule"), make_liquid_source("well"), make_vessel("bucket"), make_vessel("cup")] {
    install_object(it, yard);
}
for it in [make_container("box"), make_campfire("fire"), make_shelf("shelf"), make_pump("pump")] {
    install_object(it, yard);
}
install_object(make_distant_scenery("moon", #{ description: "Full.", replies: #{ smell: "No cheese." } }), yard);
install_object(make_part("handle", #{ description: "Brass." }), the("box"));
install_object(make_thing("jam"), the("shelf"));
install_object(make_boat("boat"), shore);
install_backdrop(make_backdrop("lake", #{ description: "Grey." }), [shore, island]);
