//! One player's turn: the only way to change the game. Its contracts are the player's side of the rules.

import "board";
import "tiles";

const WORD_RULE = "every run of tiles on the board is a word";

class("scrabble_turn", "object", #{
    administrator: (), board: [], rack: "", tiles_left: 0, words: (), checks_words: true,
    squares: [], letters: "", exchanged: "", drawn: (), is_over: false, has_resigned: false,
});
sealed("scrabble_turn");

protocol("scrabble_turn", "exchange_tiles | (place_tile | place_blank)+ done_place");

for message in ["rack", "exchange_tiles", "place_tile", "place_blank", "done_place", "resign"] {
    requires(`scrabble_turn.${message}`, "a turn is used only while it lasts", || !this.is_over);
}

requires("scrabble_turn.exchange_tiles", "a player exchanges only tiles that they have",
    |tiles| type_of(tiles) == "string" && rack_without(this.rack, tiles.to_upper()) != ());
requires("scrabble_turn.exchange_tiles", "a player exchanges no more tiles than are left in the bag",
    |tiles| tiles.to_upper().len() <= this.tiles_left);

for placing in ["scrabble_turn.place_tile", "scrabble_turn.place_blank"] {
    requires(placing, "a tile is one letter", |x, y, letter| is_letter(letter));
    requires(placing, "a tile is placed on the board", |x, y, letter| is_square(x, y));
    requires(placing, "a tile is placed on an empty square", |x, y, letter| !has_tile(this.played_board(), x, y));
}

requires("scrabble_turn.done_place", "the player has all of the tiles that they played",
    || rack_without(this.rack, tiles_behind(this.letters)) != ());
requires("scrabble_turn.done_place", "the tiles are in a single row or a single column",
    || is_one_line(this.squares));
requires("scrabble_turn.done_place", "the tiles are adjacent, unless existing tiles are in the way", || {
    let run = run_through(this.played_board(), this.squares[0], direction_of(this.board, this.squares));
    this.squares.all(|square| square in run)
});
requires("scrabble_turn.done_place", "a tile touches an existing tile, or covers the middle square",
    || is_connected(this.board, this.squares));
requires("scrabble_turn.done_place", global::WORD_RULE, || this.unknown_words().is_empty());

requires("scrabble_turn.resign", "a player resigns instead of moving", || !this.has_drawn());
requires("scrabble_turn.close", "only its administrator closes a turn", || sender() == this.administrator);

/// The promise that a play with an unknown word breaks.
fn scrabble_word_rule() { global::WORD_RULE }

/// The player's tiles at the start of the turn.
fn scrabble_turn.rack() { this.rack }

/// The words that the game allows.
fn scrabble_turn.lexicon() { lexicon(this.words) }

/// Trades `tiles` for as many new ones, which it answers. To pass, exchange `""`.
fn scrabble_turn.exchange_tiles(tiles) {
    this.exchanged = tiles.to_upper();
    this.drawn = this.administrator.tiles_for_exchange(this.exchanged.len());
    this.drawn
}

/// Lays the tile `letter` at `(x, y)`, counted from 0.
fn scrabble_turn.place_tile(x, y, letter) { this.lay(x, y, `${letter}`.to_upper()); }

/// Lays a blank at `(x, y)`, to stand for `letter`.
fn scrabble_turn.place_blank(x, y, letter) { this.lay(x, y, `${letter}`.to_lower()); }

/// Ends the play, and answers the new tiles.
fn scrabble_turn.done_place() {
    this.drawn = this.administrator.tiles_for_play(this.letters.len());
    this.drawn
}

/// Ends the turn, and leaves the game.
fn scrabble_turn.resign() {
    this.has_resigned = true;
    this.is_over = true;
}

/// Why `letters` on `squares` would break a rule, or `()`. Asking costs nothing. A lower-case letter is a blank.
fn scrabble_turn.why_not_play(squares, letters) {
    let trial = this.trial();
    let broken = ();
    for (square, i) in squares {
        let placing = if letters[i] == letters[i].to_upper() { "place_tile" } else { "place_blank" };
        broken = broken ?? unmet_promise(trial, placing, square[0], square[1], letters[i]);
        if broken == () { ask(trial, placing, square[0], square[1], letters[i]); }
    }
    broken = broken ?? unmet_promise(trial, "done_place");
    if broken == global::WORD_RULE { broken += `, but not ${joined(trial.unknown_words(), " or ")}`; }
    destroy(trial);
    broken
}

/// Why exchanging `tiles` would break a rule, or `()`.
fn scrabble_turn.why_not_exchange(tiles) {
    let trial = this.trial();
    let broken = unmet_promise(trial, "exchange_tiles", tiles);
    destroy(trial);
    broken
}

/// The words that the tiles laid so far make, and that the lexicon lacks.
fn scrabble_turn.unknown_words() {
    let known = this.lexicon();
    if this.checks_words { words_through(this.played_board(), this.squares).filter(|word| word !in known) } else { [] }
}

/// Whether the player has exchanged or ended a play, and so has been dealt new tiles.
fn scrabble_turn.has_drawn() { this.drawn != () }

/// Whether the player has left the game in this turn.
fn scrabble_turn.has_resigned() { this.has_resigned }

/// Ends the turn for good, and answers what was done in it.
fn scrabble_turn.close() {
    this.is_over = true;
    #{ squares: this.squares, letters: this.letters, exchanged: this.exchanged, drawn: this.drawn }
}

private fn scrabble_turn.lay(x, y, letter) {
    this.squares.push([x, y]);
    this.letters += letter;
}

private fn scrabble_turn.played_board() { with_letters(this.board, this.squares, this.letters) }

/// A copy with no administrator, on which the contracts can be tried.
private fn scrabble_turn.trial() {
    make_scrabble_turn(#{
        board: this.board, rack: this.rack(), tiles_left: this.tiles_left,
        words: this.words, checks_words: this.checks_words,
    })
}
