//! Scrabble's board and tiles as parts of a picture.

import "scoring";

const TILE = "#f4dfae";
const PREMIUMS = #{
    "=": #{ colour: "#c8402f", text: "3W", label: "triple word" },
    "-": #{ colour: "#f0b3a6", text: "2W", label: "double word" },
    "\"": #{ colour: "#2f6fb5", text: "3L", label: "triple letter" },
    "'": #{ colour: "#b3d6ee", text: "2L", label: "double letter" },
    ".": #{},
};

/// A tile, with its value in the corner. A blank is `?` on a rack, and its letter in lower case on the board.
fn tile_picture(tile) {
    let letter = `${tile}`.to_upper();
    let value = tile_values()[`${tile}`];
    let label = if letter == "?" { "blank" } else if value == () { `blank as ${letter}` } else { letter };
    #{ text: letter, corner: value, colour: global::TILE, label: label }
}

/// The board as a grid, with the `marked` squares ringed. If it `takes_tiles`, each empty square's name is its `drop`.
fn scrabble_grid(board, marked, takes_tiles) {
    let legend = global::PREMIUMS;
    for mark in legend.keys() { legend[mark].drop = if takes_tiles { "{column}{row}" }; }
    let rows = premium_squares();
    for (row, y) in board {
        for (letter, x) in row {
            if letter == '.' { continue; }
            rows[y][x] = letter;
            legend[`${letter}`] = tile_picture(letter);
        }
    }
    #{
        grid: rows,
        legend: legend,
        pieces: marked.map(|it| #{ x: it[0], y: it[1], marked: true, label: "latest" }),
        colour: "#dfe3d3",
        numbered: true,
        column_names: "ABCDEFGHIJKLMNO",
        typing: if takes_tiles { "lay" },
        label: "Scrabble board",
    }
}
