//! One student's extension of the campus, in a hundred lines.

import "charlottansville";
import "things/container";
import "things/food";

class("wizard", "person", #{ mana: 3, spells: ["frog", "fog", "fire"] });

fn wizard.cast(spell) {
    if this.mana == 0 {
        return refuse("I have no mana left");
    }
    this.mana -= 1;
    this.say(`I cast ${spell}!`);
    true
}

fn wizard.rest() {
    this.mana += 1;
}

fn wizard.clock_tick() {
    if chance(0.1) && this.mana > 0 {
        this.cast(pick(this.spells));
    } else if this.mana < 3 {
        this.rest();
    }
}

fn wizard.notice(event) {
    if event.what == "arrive" {
        this.say(greeting(event.who));
    }
}

fn greeting(visitor) {
    `Welcome to my tower, ${visitor.name()}.`
}

class("gong", "thing", #{ strokes: 0 });

fn gong.strike(person) {
    this.strokes += 1;
    narrate(`The gong has now rung ${this.strokes} times.`);
    true
}
verb("gong.strike", ["strike {this}", "bang {this}"]);

fn gong.why_not_be_taken(person) {
    "The gong is far too heavy"
}

fn gong.description() {
    if this.strokes == 0 {
        "A brass gong, thick with dust."
    } else {
        "A brass gong, still humming."
    }
}

class("gargoyle", "person", #{ friends: [] });

fn gargoyle.why_not_pass(person, place, way) {
    if way == "up" && person !in this.friends {
        "The gargoyle wants feeding first"
    }
}

fn gargoyle.receive(thing, giver) {
    if thing.is_a("food") {
        this.friends.push(giver);
        this.say("Up you go.");
    }
}

fn gargoyle.yawn() {
    this.say("Yawn.");
}

let porch = make_place("porch").describe("A draughty porch.");
let tower = make_place("tower").describe("Books to the ceiling.");
let roof = make_place("roof").describe("The whole campus lies below.");
can_go_both_ways(pick(objects("place").extract(0, 14)), "in", "out", porch);
can_go_both_ways(porch, "up", "down", tower);
can_go_both_ways(tower, "up", "down", roof);

install_object(make_wizard("wizard"), tower);
install_object(make_gong("gong"), roof);

let gargoyle = make_gargoyle("gargoyle");
install_object(gargoyle, porch);
every(10, gargoyle, "yawn");

let hamper = make_container("hamper");
install_object(hamper, porch);
for name in ["apple", "pie", "cheese"] {
    install_object(make_food(name), hamper);
}
the("wizard").learn_topic("gong", "Do not strike it.");
the("wizard").learn_topic("roof", "Mind the edge.");
