//! Ben keeps an Omok board at the Recursa, and comes running from anywhere for a game.

import "games/omok";
import "things/scenery";
import "cast";

class("campus_omok_set", "scenery");

/// Plays one game against Ben, with `person`, who is whoever sits at the console, as `O`.
fn campus_omok_set.play_omok(person) {
    if refused(this.why_not_play_omok(person)) { return false; }
    let ben = the("ben-bitdiddle");
    ben.move_to(this.location());
    ben.say("Omok! Five in a row wins. You are O: type the column and the row, or quit.");
    let game = [make_omok_referee(), mk_board(15), make_omok_human(), make_omok_smart()];
    let winner = game[0].play_game(game[1], game[2], game[3]);
    narrate(omok_verdict(winner));
    for object in game { destroy(object); }
    winner == mk_player()
}
// Not listed, since a program that plays from `actions` could not answer the game's own prompt.
verb("campus_omok_set.play_omok", ["play {this}", "play {this} with ben", "sit at {this}"], #{ listed: false });

/// Why `person` cannot play, or `()`.
fn campus_omok_set.why_not_play_omok(person) {
    person.why_not_reach(this) ?? if person == the("ben-bitdiddle") { "Ben never plays himself; he cheats" }
}

install_object(make_campus_omok_set("omok-board", #{
    description: "Ben's, and he can hear a stone touch it from a mile off. To take him on, type: play omok.",
    aliases: ["game", "stones"],
}), the("recursa"));
the("ben-bitdiddle").learn_topic("omok", "My board is at the Recursa. Put one stone on it and I'll be there.");
