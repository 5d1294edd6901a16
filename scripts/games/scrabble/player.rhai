//! The base of every Scrabble player, who always passes. Its contracts are the administrator's side of the rules.
//! A subclass overrides `take_turn`; `turn.rack()` has its tiles.

class("scrabble_player");
sealed("scrabble_player");

protocol("scrabble_player", "(draw (take_turn | inform)*)*");

for message in ["draw", "take_turn", "inform"] {
    requires(`scrabble_player.${message}`, "only the administrator speaks to a rival",
        || sender() in [confiner(), this]
            || !instance_of(confiner(), "scrabble_admin")
            || !confiner().has_player(this));
}
requires("scrabble_player.draw", "a player starts with exactly 7 tiles",
    |tiles| type_of(tiles) == "string" && tiles.len() == 7);
requires("scrabble_player.take_turn", "a player is shown the true board",
    |turn, board, tiles_left| !instance_of(sender(), "scrabble_admin") || board == sender().board());
requires("scrabble_player.take_turn", "a player is told the true number of tiles left",
    |turn, board, tiles_left| !instance_of(sender(), "scrabble_admin") || tiles_left == sender().tiles_left());
ensures("scrabble_player.take_turn", "a player finishes the turn",
    |turn, board, tiles_left, result| is_protocol_complete(turn) && turn.has_drawn() || turn.has_resigned());

/// Is told the first seven tiles. Later ones are the answers to `exchange_tiles` and `done_place`.
fn scrabble_player.draw(tiles) {}

/// Takes a turn. `board` is 15 strings, with `.` for an empty square and lower case for a blank.
fn scrabble_player.take_turn(turn, board, tiles_left) { turn.exchange_tiles(""); }

/// Is told what has happened.
fn scrabble_player.inform(text) {}

/// Lays `letters` on `squares` and ends the play. A lower-case letter is a blank.
fn play_letters(turn, squares, letters) {
    for (square, i) in squares {
        let letter = letters[i];
        ask(turn, if letter == letter.to_upper() { "place_tile" } else { "place_blank" }, square[0], square[1], letter);
    }
    turn.done_place()
}
