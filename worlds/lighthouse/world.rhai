//! The Light on Marrow Rock: a short ghost story. `askworld play lighthouse` begins it.
//!
//! `map` lays out the rock, `scenery` and `props` furnish it, and `widow` waits in the kitchen.
//! `keeper` is the player, `voice` is how he tells it, `beacon` holds the two endings, and `hints` the help.

import "map";
import "scenery";
import "props";
import "beacon";
import "widow";
import "keeper";
import "voice";
import "hints";

/// Tells the opening, and plays as the relief keeper.
fn play_game() {
    let keeper = the("relief keeper");
    play_interactively_as(keeper);
    keeper.tell([
        "THE LIGHT ON MARROW ROCK\n",
        "The Service put out the Marrow light forty years ago. Every November since, ships have reported",
        "a small boat off the reef, and a man in it who asks the way. I have been sent to show him.\n",
        "(Type **help** for the verbs. Examine things, and talk to whoever will talk.)",
    ]);
    keeper.look();
    return;
}
