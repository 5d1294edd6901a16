//! Plays at random on a crowded stage, and reads back every line that `actions` lists.

import "stage";
import "people/shopkeeper";
import "people/troll";

let key = add("key", "red-key", "hall");
add("key", "key", "hall");
add("chest", "box", "hall", #{ key: key });
add("container", "bag", "ann");
add("money", "coin", "hall");
add("money", "coin", "ann");
add("lamp", "ship in a bottle", "box");
add("wearable", "hat", "hall");
add("person", "ann", "hall", #{ topics: #{ "the weather": "Fine." } });
add("troll", "grim", "hall", #{ way: "north", toll: "food" });
add("shopkeeper", "sam", "hall").stock(make_food("pie"), 1);
hang_door(make_locked_door("gate", #{ key: key }), the("field"), "east", "west", the("hall"));

/// Keeps the transcript to its point.
fn person.say(stuff) {}

/// As `say`.
fn person.announce_move(from, to) {}

/// The listed lines that drew a problem, a question or a refusal, over some turns of play.
fn check_actions(turns) {
    let player = the("ann");
    let faults = [];
    for turn in 0..turns {
        let deeds = [];
        for line in player.actions() {
            let sends = read_command(player, line, #{ chosen: #{} }).sends ?? [];
            if sends.len() != 1 || !makes_sense(sends[0]) {
                faults.push(line);
            } else if sends[0].message !in ["examine", "look"] {
                deeds.push(sends[0] + #{ line: line });
            }
        }
        let deed = pick(deeds);
        if ask_with(deed.receiver, deed.message, deed.args) == false { faults.push(deed.line); }
    }
    faults
}
