//! The assignment's world: its map and its classes, with nobody there until `play_game()`.

import "maps/charlottansville";
import "people/professor";
import "people/student";
import "people/police_officer";
import "people/sample_cast";
import "things/counter";

/// The assignment's sample game, played as Alyssa.
fn play_game() {
    install_cast();
    play_interactively_as(the("alyssa-p-hacker"));
}
