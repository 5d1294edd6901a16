//! Dot is a gossip: what she sees on her rounds, she passes on. It is she who raises the alarm.

import "people/routine_keeper";
import "resident";

class("maid", ["routine_keeper", "resident"], #{ pronoun: "she", is_gossip: true });

/// Once the thief has gone, Aunt Maud rings for her.
fn maid.urgent_goal() { if the("case").is_theft_done() && !the("case").is_open() { #{ at: the("Library") } } }

/// She finds the bookcase open.
fn maid.on_success(goal) { if goal.at == the("Library") { the("case").open(); } }

/// She needs very little prompting.
fn maid.choices(asker) {
    [
        #{ text: "Who is short of money?", reply: "All three, and me. But I'm used to it.", once: true },
        #{ text: "Who else is in the house?", reply: "Only Aunt Maud. She never leaves the library.", then: "on_maud" },
        #{ text: "What did you find?", reply: "The bookcase wide open, and the old lady snoring. Too loud, I thought.",
            when: "knows_of_theft", once: true },
    ]
}

/// The follow-up.
fn maid.on_maud(asker) {
    let secret = "Telephones her bookmaker, and shams sleep if anyone comes. Tell her you know, and see her wake up!";
    [#{ text: "What does she do up there?", reply: secret }, #{ text: "Let her rest.", reply: "Rest! Her!" }]
}

install_object(make_maid("Dot", #{
    aliases: ["maid"], description: "Seventeen, with a duster that she carries as an excuse.",
    routine: #{ "19:00": #{ at: the("Kitchen") }, "19:16": #{ at: the("Landing") }, "19:30": #{ at: the("Kitchen") } },
}), the("Kitchen"));
