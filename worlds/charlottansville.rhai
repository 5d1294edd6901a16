//! The assignment's world: its map and its classes, with nobody there until `play_game()`.

import "maps/charlottansville";
import "people/professor";
import "people/student";
import "people/police_officer";
import "things/counter";

/// Installs two students and a restless officer, unless they are there already.
fn install_cast() {
    if exists("alyssa-p-hacker") { return; }
    install_object(make_student("alyssa-p-hacker"), the("green"));
    install_object(make_student("ben-bitdiddle"), the("cdrs-hill"));
    install_object(make_police_officer("officer-krumpke"), the("bart-statue"));
    the("ben-bitdiddle").make_restless(1.0 / 3);
    the("officer-krumpke").make_restless(0.5);
}

/// The assignment's sample game, played as Alyssa.
fn play_game() {
    install_cast();
    play_interactively_as(the("alyssa-p-hacker"));
}
