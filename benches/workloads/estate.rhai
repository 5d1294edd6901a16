// Fifty rooms in a grid, with a hundred things. The wine is behind two locked doors, whose keys are in boxes.
import "people/planner";
import "things/container";
import "things/locked_door";

story("you");

fn room(number) { the(`room ${number}`) }

for number in 0..50 { make_place(`room ${number}`); }
for number in 0..48 {
    if number % 8 < 7 { can_go_both_ways(room(number), "east", "west", room(number + 1)); }
    if number < 40 { can_go_both_ways(room(number), "south", "north", room(number + 8)); }
}
fn lock_away(name, from, to, key_room) {
    let key = make_key(`${name} key`);
    hang_door(make_locked_door(`${name} door`, #{ key: key }), room(from), "down", "up", room(to));
    install_object(make_container(`${name} box`), room(key_room));
    install_object(key, the(`${name} box`));
}
lock_away("iron", 47, 48, 7);
lock_away("brass", 48, 49, 40);
install_object(make_thing("wine"), room(49));
for number in 0..95 {
    let thing = if number % 5 == 0 { make_container(`box ${number}`) } else { make_thing(`thing ${number}`) };
    install_object(thing, room(number * 7 % 48));
}
install_object(make_person("owner"), room(49));
install_object(make_planner("Giles"), room(0));

/// Ticks until Giles makes his first move, and answers how many that took.
fn plan_for_wine() {
    the("Giles").pursue(#{ holds: the("wine") });
    let ticks = 0;
    while the("Giles").location() == room(0) && !the("Giles").is_stuck() {
        tick(1);
        ticks += 1;
    }
    ticks
}

/// Fifty planners, each with a long way to go.
fn send_out_crowd() {
    for number in 0..50 {
        let porter = make_planner(`porter ${number}`);
        install_object(porter, room(number % 2));
        porter.pursue(#{ holds: the(`thing ${[34, 41, 82, 89][number % 4]}`) });
    }
    tick(1);
}
