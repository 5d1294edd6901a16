// A house with a witness, a gossip, a talker with a routine, a constable and a thief.
import "people/constable";
import "people/routine_keeper";
import "people/talker";
import "people/witness";
import "places/dark_place";
import "things/container";
import "things/lamp";
import "things/scenery";

story("you");
set_time_of_day("8:00", 10);

class("gong", "scenery");
fn gong.strike(person) { narrate_phrased("{Actor} [strike] {thing}.", person, this); }
verb("gong.strike", "strike {this}");

class("cook", ["routine_keeper", "witness", "talker"], #{ is_bribed: false, is_alarmed: false });
fn cook.choices(asker) {
    [
        #{ text: "Who are you?", reply: "The cook.", once: true },
        #{ text: "What is for lunch?", reply: "Soup or stew?", then: "offer_lunch" },
        #{ text: "Keep quiet about the spoon.", reply: "Very well.", when: "saw_theft", then: "take_bribe" },
    ]
}
fn cook.offer_lunch(asker) { [#{ text: "Soup.", reply: "Soup it is." }, #{ text: "Stew.", reply: "None left." }] }
fn cook.saw_theft(asker) { !this.is_bribed && !this.recall(#{ what: "take", who: asker }).is_empty() }
fn cook.take_bribe() { this.is_bribed = true; false }
fn cook.will_tell(event, hearer) { !this.is_bribed }
fn cook.urgent_goal() { if this.is_alarmed { #{ at: the("gong") } } }
fn cook.set_alarmed(is_alarmed) { this.is_alarmed = is_alarmed; }

let hall = make_place("hall");
let kitchen = make_place("kitchen");
let garden = make_place("garden");
let cellar = make_dark_place("cellar");
make_place("jail");
can_go_both_ways(hall, "east", "west", kitchen);
can_go_both_ways(hall, "south", "north", garden);
can_go_both_ways(kitchen, "down", "up", cellar);

install_object(make_person("hero"), hall);
let routine = #{ "11:00": #{ at: kitchen }, "12:00": #{ at: garden }, "13:00": () };
install_object(make_cook("Cora", #{ pronoun: "she", routine: routine }), hall);
for it in [make_thing("spoon"), make_gong("gong"), make_container("tin")] { install_object(it, hall); }
install_object(make_witness("Wilf", #{ pronoun: "he" }), kitchen);
install_object(make_constable("Plod", #{ pronoun: "he" }), garden);
install_object(make_witness("Dot"), cellar);
