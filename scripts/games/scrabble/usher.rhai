//! Makes players under confinement, since an `init` can cheat as well as any other method.

import "player";

class("scrabble_usher");
sealed("scrabble_usher");

/// Takes the seat of a player who could not be made, and so is ejected as the game begins.
class("scrabble_absentee", "scrabble_player", #{ reason: "" });
sealed("scrabble_absentee");

/// Fails as the player's own `init` did.
fn scrabble_absentee.draw(tiles) { throw this.reason; }

/// Answers a new player of `class`, or else an absentee. Make the administrator only afterwards.
fn scrabble_usher.admit(class, name) {
    let result = confined(this, "make_player", class, name);
    if result.ok && exists(result.value) { return result.value; }
    make_scrabble_absentee(name, #{ reason: result.error ?? "it destroyed itself" })
}

private fn scrabble_usher.make_player(class, name) { make(class, name) }
