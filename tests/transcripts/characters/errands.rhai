// Ann, in the hall, and functions that each set one puzzle between her and the gem.
import "people/planner";
import "people/shopkeeper";
import "places/dark_place";
import "things/chest";
import "things/container";
import "things/lamp";
import "things/locked_door";
import "things/money";
import "things/scenery";

story("you");

class("errand_runner", "planner", #{ is_honest: false });
fn errand_runner.on_success(goal) { print("(success)"); }
fn errand_runner.on_stuck(goal, reason) { print(`(stuck) ${reason}`); }
fn errand_runner.is_willing(action) { !this.is_honest || action.verb != "take" || !action.thing.is_owned() }
fn errand_runner.turn_honest() { this.is_honest = true; }
fn errand_runner.has_rung() { the("bell").is_rung() }
fn errand_runner.has_tidied() { holder_of(the("gem")) == the("bin") }
fn errand_runner.has_cake() { this.get_possessions().some(|it| it.name() == "cake") }

let hall = make_place("hall");
let shed = make_place("shed");
let vault = make_place("vault");
let ann = make_errand_runner("Ann");
let gem = make_thing("gem");
can_go_both_ways(hall, "west", "east", shed);
install_object(ann, hall);
install_object(gem, vault);

fn open_vault() { can_go_both_ways(the("hall"), "east", "west", the("vault")); }

fn locked_vault() {
    let key = make_key("iron key");
    hang_door(make_locked_door("door", #{ key: key }), the("hall"), "east", "west", the("vault"));
    key
}

fn dark_cellar() {
    let cellar = make_dark_place("cellar");
    can_go_both_ways(the("hall"), "down", "up", cellar);
    the("gem").move_to(cellar);
    install_object(make_lamp("lamp"), the("shed"));
}

fn shop() {
    open_vault();
    install_object(make_shopkeeper("Sam"), the("vault"));
    the("Sam").stock(the("gem"), 5);
    install_object(make_money("purse", #{ worth: 7 }), the("shed"));
}

class("miser", "person");
fn miser.why_not_part_with(thing, taker) { "Mine!" }
fn miser.receive(thing, giver) {
    super.receive(thing, giver);
    if thing.name() == "pie" { this.give(the("gem"), giver); }
}
fn trade() {
    open_vault();
    install_object(make_miser("Mo"), the("vault"));
    the("Mo").take(the("gem"));
    for name in ["sock", "pie", "boot"] { install_object(make_thing(name), the("shed")); }
}

class("winch", "scenery", #{ turns: 0 });
fn winch.turns() { this.turns }
fn winch.crank(person) { this.turns += 1; }
verb("winch.crank", "crank {this}");
class("gate", "scenery");
fn gate.why_not_pass(person, place, way) { if way == "east" && the("winch").turns() < 3 { "The gate is down." } }
fn portcullis() {
    open_vault();
    install_object(make_winch("winch"), the("shed"));
    install_object(make_gate("gate"), the("hall"));
}

class("statue", "scenery");
fn statue.instead_of_push(action) {
    if "east" in the("hall").exits() { return "It has moved already."; }
    open_vault();
    "A passage opens."
}
fn secret_passage() { install_object(make_statue("statue"), the("shed")); }

class("guard", "person");
fn guard.why_not_pass(person, place, way) {
    if way == "east" && !is_within(the("pass"), person) { "No pass, no entry." }
}
fn guarded() {
    open_vault();
    install_object(make_guard("Gus"), the("hall"));
    for name in ["sock", "pass"] { install_object(make_thing(name), the("shed")); }
}

class("slot_machine", "scenery");
fn slot_machine.gamble(person) { if roll(1, 3) == 1 { the("gem").move_to(this.location()); } }
verb("slot_machine.gamble", "gamble on {this}");
fn casino() { install_object(make_slot_machine("machine"), the("hall")); }

class("bell", "scenery", #{ is_rung: false });
fn bell.is_rung() { this.is_rung }
fn bell.strike(person, tool) { if tool.name() == "hammer" { this.is_rung = true; } }
verb("bell.strike", "strike {this} with {tool:thing}");
fn belfry() {
    open_vault();
    install_object(make_bell("bell"), the("vault"));
    for name in ["sock", "hammer"] { install_object(make_thing(name), the("shed")); }
}

class("oven", "scenery");
fn oven.bake(person, dough) {
    if dough.name() != "dough" { return false; }
    destroy(dough);
    install_object(make_thing("cake"), this.location());
}
verb("oven.bake", "bake {dough:thing} in {this}");
fn bakery() {
    install_object(make_oven("oven"), the("hall"));
    install_object(make_thing("dough"), the("shed"));
}

/// Sets Ann going, prints her plan, and ticks until she is done or stuck.
fn run(goal) {
    let ann = the("Ann");
    ann.pursue(goal);
    print(ann.plan());
    let ticks = 0;
    while ann.goal() != () && !ann.is_stuck() && ticks < 60 {
        tick(1);
        ticks += 1;
    }
    `${ticks} ticks`
}

fn fetch_gem() { run(#{ holds: the("gem") }) }
