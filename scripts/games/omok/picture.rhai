//! Omok as a picture. `O` has the black stones, and `X` the white.

import "board";

const COLOURS = ["", "Black", "White"];

/// The board, with a ring on each `[x, y]` that is `marked`. If it `takes_moves`, an empty square types its own `x y`.
fn omok_board.picture(marked, takes_moves) {
    let reason = if marked.len() > 1 { "winning" } else { "latest" };
    let rows = [];
    for y in 0..this.size { rows.push(this.cells.sub_string(y * this.size, this.size)); }
    #{
        grid: rows,
        legend: #{
            ".": #{ line: if takes_moves { "{column} {row}" } },
            O: #{ stone: "black" },
            X: #{ stone: "white" },
            "#": #{ colour: "dimgrey", label: "wall" },
        },
        pieces: marked.map(|it| #{ x: it[0] - 1, y: it[1] - 1, marked: true, label: reason }),
        colour: "#e3bd6c",
        lines: true,
        numbered: true,
        label: "Omok board",
    }
}

/// The board, with any winning line marked.
fn omok_board.picture() { this.picture(this.winning_line(omok_winner(this)), false) }

/// What a player is called in a picture, such as "Black (O)".
fn omok_side(p) { `${global::COLOURS[p]} (${stone_of(p)})` }
