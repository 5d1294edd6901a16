//! The base of every Omok player. A subclass overrides `choose_move`.

import "games/fair_play";
import "board";

class("omok_player");

/// Answers the `[x, y]` that player `p` marks next, or `()` to leave the game. `board` is a copy, free to be marked.
fn omok_player.choose_move(board, p) { throw `${this.class()} must define choose_move(board, p)`; }

/// The middle square, or else any that `p` may mark.
fn nearest_the_centre(board, p) {
    let middle = (board.size() + 1) / 2;
    if board.why_not_mark(middle, middle, p) == () { [middle, middle] } else { board.legal_moves(p).get(0) }
}

requires("omok_player.choose_move", "only the referee speaks to a rival", || !is_off_limits(this));
