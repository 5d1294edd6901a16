//! Marks any square that it may.

import "player";

class("omok_random", "omok_player");

/// A legal move, each as likely as another.
fn omok_random.choose_move(board, p) { pick(board.legal_moves(p)) }
