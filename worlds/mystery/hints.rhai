//! What `hint` says, which follows how far the player has got.

/// Gives the next thing to try.
fn instead_of_hint(action) {
    if !the("case").is_open() {
        "Meet the household, and watch who picks up what. The thief needs a little time, so wait if you like."
    } else if !the("Aunt Maud").has_been_found_out(action.actor) {
        "Maids know things. Talk to Dot about the old lady. Dot always ends up in the kitchen."
    } else if !the("Aunt Maud").is_persuaded() {
        "Aunt Maud is in the library. Tell her about the bookmaker."
    } else if action.actor.recall(#{ what: "pocket" }).is_empty() {
        "Ask Aunt Maud about the sapphire."
    } else if !is_within(the("sapphire"), action.actor) {
        "The sapphire is still upstairs. Open things, wherever the thief has dropped the key."
    } else {
        "Find the thief, who has gone downstairs, and accuse them."
    }
}
