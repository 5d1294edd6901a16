//! A person at the console.

import "console";
import "player";

class("omok_human", "omok_player");

/// Reads a move.
fn omok_human.choose_move(board, p) { read_xy(board, p) }
