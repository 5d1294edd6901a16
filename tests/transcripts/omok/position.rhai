//! Omok, and a quick way to set up a position.

import "games/omok";

/// A square board under `rule`, with `rows` of `.`, `O` and `X` in its top left corner.
fn position(size, rule, rows) {
    let board = mk_board(size, rule);
    let cells = board.cells();
    for (row, y) in rows {
        for (stone, x) in row { cells[y * size + x] = stone; }
    }
    make_omok_board(#{ size: size, rule: rule, cells: cells })
}
