//! What `hint` offers, by how far the player has got.

import "plot/hints";
import "detective";

/// Each question goes once it has been answered.
fn sleuth.hints() {
    if !the("case").is_open() {
        return [#{ question: "What do I do until something is stolen?", clues: [
            "Meet the household, and watch who picks up what.",
            "The thief needs about thirty turns. Try: wait 10.",
        ] }];
    }
    let has_proof = !this.recall(#{ what: "pocket" }).is_empty();
    [
        if !has_proof {
            #{ question: "Who saw the theft?", clues: [
                "Maids know things. Dot always ends up in the kitchen.",
                "Talk to Dot about the old lady.",
                "Aunt Maud is in the library. Tell her about the bookmaker, and then ask her about the sapphire.",
            ] }
        },
        if !is_within(the("sapphire"), this) {
            #{ question: "Where is the sapphire?", clues: [
                "It is still upstairs.",
                "Open things, wherever the thief has dropped the key.",
            ] }
        },
        if has_proof { #{ question: "I know who did it. What now?", clues: ["Go downstairs, and accuse them."] } },
    ]
}
