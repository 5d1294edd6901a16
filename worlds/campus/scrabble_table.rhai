//! A table in the library where the player can sit down to Scrabble against the librarian.

import "games/scrabble";
import "things/scenery";

class("campus_scrabble_table", "scenery");

/// Runs a game that is over once the visitor has left it.
class("campus_scrabble_admin", "scrabble_admin");

private fn campus_scrabble_admin.is_over() { !this.ejected().is_empty() || super.is_over() }

/// Plays one game with `person`, who is whoever sits at the console.
fn campus_scrabble_table.play_scrabble(person) {
    if refused(this.why_not_play_scrabble(person)) { return false; }
    narrate("The librarian shakes the bag, quietly. Type help for the notation, or quit to get up.");
    let administrator = make_campus_scrabble_admin("scorekeeper");
    let players = [make_scrabble_human(person.name()), make_strong_player("the-librarian")];
    for player in players { administrator.register_player(player); }
    let has_won = administrator.play_game() == players[0];
    for object in players + [administrator] { destroy(object); }
    has_won
}
// Not listed, since a program that plays from `actions` could not answer the game's own prompt.
verb("campus_scrabble_table.play_scrabble", ["play {this}", "sit at {this}", "sit down at {this}"], #{ listed: false });

/// Why `person` cannot play, or `()`.
fn campus_scrabble_table.why_not_play_scrabble(person) { person.why_not_reach(this) }

install_object(make_campus_scrabble_table("scrabble-table", #{
    description: "The librarian has not lost since 1987. To try your luck, type: play scrabble.",
    aliases: ["game", "board"],
}), the("somdergal-library"));
