//! A table in the library where the player can sit down to Scrabble against the librarian.

import "games/scrabble";
import "things/scenery";

class("campus_scrabble_table", "scenery");

/// Runs a game that is over once the visitor has left it.
class("campus_scrabble_admin", "scrabble_admin", #{ visitor: () });

private fn campus_scrabble_admin.is_over() { !this.ejected().is_empty() || super.is_over() }

/// The game is heard only where it is played.
fn campus_scrabble_admin.show(event) { narrate(event.text, this.visitor); }

/// The whole game was one turn of the visitor's.
fn campus_scrabble_admin.on_game_over(winner) {
    let visitor = this.visitor;
    visitor.end_turn(this.pack_up(winner));
}

/// Clears the game away, and answers whether the visitor won.
fn campus_scrabble_admin.pack_up(winner) {
    let has_won = winner == this.players[0];
    for object in this.players + [this] { destroy(object); }
    has_won
}

/// Plays one game with `person`, who is whoever sits at the console.
/// For the character being played it only starts the game, and each move is then a command of its own.
fn campus_scrabble_table.play_scrabble(person) {
    if refused(this.why_not_play_scrabble(person), person) { return false; }
    narrate("The librarian shakes the bag, quietly. Type help for the notation, or quit to get up.");
    let administrator = make_campus_scrabble_admin("scorekeeper", #{ visitor: person });
    let players = [make_scrabble_human(person.name()), make_strong_player("the-librarian")];
    for player in players { administrator.register_player(player); }
    if person == current_player() { return administrator.start_game(); }
    administrator.pack_up(administrator.play_game())
}
// Not listed, since a program that plays from `actions` would not know the game's moves.
verb("campus_scrabble_table.play_scrabble", ["play {this}", "sit at {this}", "sit down at {this}"], #{ listed: false });

/// So that a game can be started with no keyboard.
fn campus_scrabble_table.unlisted_taps() { ["play scrabble"] }

/// Why `person` cannot play, or `()`.
fn campus_scrabble_table.why_not_play_scrabble(person) { person.why_not_reach(this) }

install_object(make_campus_scrabble_table("scrabble-table", #{
    description: "The librarian has not lost since 1987. To try your luck, type: play scrabble.",
    aliases: ["game", "board"],
}), the("somdergal-library"));
