//! The base of every Omok player. A subclass overrides `choose_move`.

import "board";

class("omok_player");

/// Answers the `[x, y]` that player `p` marks next, or `()` to leave the game. `board` is a copy, free to be marked.
fn omok_player.choose_move(board, p) { throw `${this.class()} must define choose_move(board, p)`; }
