//! Makes the legal play that scores most. With none, it exchanges what it can.

import "player";
import "scoring";

class("greedy_player", "scrabble_player");
sealed("greedy_player");

/// Plays the best that `choose` finds.
fn greedy_player.take_turn(turn, board, tiles_left) {
    let rack = turn.rack();
    let choice = this.choose(board, rack, tiles_left, crossword_fits(turn.lexicon(), board, rack));
    if choice.squares == () {
        turn.exchange_tiles(choice.letters);
    } else {
        play_letters(turn, choice.squares, choice.letters);
    }
}

/// Answers `#{ squares, letters }` to play, or just `#{ letters }` to exchange. `spots` has every legal play.
fn greedy_player.choose(board, rack, tiles_left, spots) {
    let best = #{ letters: rack.sub_string(0, tiles_left), score: -1 };
    for spot in spots {
        for (score, i) in scores_at(board, spot) {
            if score > best.score { best = #{ squares: spot.squares, letters: spot.fills[i], score: score }; }
        }
    }
    best
}

/// What each of a spot's fills scores.
fn scores_at(board, spot) {
    let price = price_of(board, spot.squares);
    let scores = weighted_sums(spot.fills, price.weights, tile_values());
    for i in 0..scores.len() { scores[i] += price.base; }
    scores
}
