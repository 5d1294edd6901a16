//! Ben keeps an Omok board at the Recursa, and comes running from anywhere for a game.

import "games/omok";
import "things/scenery";
import "cast";

class("campus_omok_set", "scenery");

/// Referees one game between `challenger` and Ben. `pieces` are the board and the two sides.
class("campus_omok_referee", "omok_referee", #{ challenger: (), pieces: [] });

/// The whole game was one turn of the challenger's.
fn campus_omok_referee.on_game_over(winner) {
    let challenger = this.challenger;
    challenger.end_turn(this.pack_up(winner));
}

/// Gives the verdict and clears the game away. Answers whether the challenger won.
fn campus_omok_referee.pack_up(winner) {
    narrate(omok_verdict(winner), this.challenger);
    for object in this.pieces + [this] { destroy(object); }
    winner == mk_player()
}

/// Plays one game against Ben, with `person`, who is whoever sits at the console, as `O`.
/// For the character being played it only starts the game, and each move is then a command of its own.
fn campus_omok_set.play_omok(person) {
    if refused(this.why_not_play_omok(person), person) { return false; }
    let ben = the("ben-bitdiddle");
    ben.move_to(this.location());
    ben.say("Omok! Five in a row wins. You are O: type the column and the row, or quit.");
    let pieces = [mk_board(15), make_omok_human(), make_omok_smart()];
    let referee = make_campus_omok_referee(#{ challenger: person, pieces: pieces });
    if person == current_player() { return referee.start_game(pieces[0], pieces[1], pieces[2]); }
    referee.pack_up(referee.play_game(pieces[0], pieces[1], pieces[2]))
}
// Not listed, since a program that plays from `actions` would not know the game's moves.
verb("campus_omok_set.play_omok", ["play {this}", "play {this} with ben", "sit at {this}"], #{ listed: false });

/// So that a game can be started with no keyboard.
fn campus_omok_set.unlisted_taps() { ["play omok"] }

/// Why `person` cannot play, or `()`.
fn campus_omok_set.why_not_play_omok(person) {
    person.why_not_reach(this) ?? if person == the("ben-bitdiddle") { "Ben never plays himself; he cheats" }
}

install_object(make_campus_omok_set("omok-board", #{
    description: "Ben's, and he can hear a stone touch it from a mile off. To take him on, type: play omok.",
    aliases: ["game", "stones"],
}), the("recursa"));
the("ben-bitdiddle").learn_topic("omok", "My board is at the Recursa. Put one stone on it and I'll be there.");
