//! Plays and boards as people write them: `8H WORD` runs across from row 8, column H, and `H8 WORD` runs down.

import "games/console";
import "scoring";

const COLUMNS = "ABCDEFGHIJKLMNO";
const COLOURS = #{ "=": "31", "-": "35", "\"": "34", "'": "36" };

/// A play as GCG writes it, such as `8H C.T`. The `board` does not have its `letters` yet.
fn written_play(board, squares, letters) {
    let step = direction_of(board, squares);
    let after = with_letters(board, squares, letters);
    let run = run_through(after, squares[0], step);
    let column = global::COLUMNS[run[0][0]];
    let row = run[0][1] + 1;
    let word = joined(run.map(|it| if it in squares { after[it[1]][it[0]] } else { '.' }), "");
    if step == [1, 0] { `${row}${column} ${word}` } else { `${column}${row} ${word}` }
}

/// Reads a play as `#{ squares, letters }`, or answers what is wrong with it as text.
/// A tile that is already there may be written as its letter or as `.`.
fn read_play(board, start, word) {
    let is_down = start != "" && is_letter(start[0]);
    let column_at = if is_down { 0 } else { -1 };
    let column = if start == "" { -1 } else { global::COLUMNS.index_of(start.to_upper()[column_at]) };
    let row = whole_number(if is_down { start.sub_string(1) } else { start.sub_string(0, start.len() - 1) });
    if column < 0 || row == () || row !in 1..=15 {
        return `${start} is not a square: write 8H to go across, or H8 to go down`;
    }
    let play = #{ squares: [], letters: "" };
    word.remove('(');
    word.remove(')');
    for (letter, i) in word {
        let x = if is_down { column } else { column + i };
        let y = if is_down { row - 1 + i } else { row - 1 };
        let is_there = has_tile(board, x, y) && (letter == '.' || board[y][x].to_upper() == letter.to_upper());
        if letter == '.' && !is_there { return `there is no tile to play through at letter ${i + 1} of ${word}`; }
        if !is_there {
            play.squares.push([x, y]);
            play.letters += letter;
        }
    }
    if play.letters == "" { `${word} adds no tile to the board` } else { play }
}

/// The board with its premium squares and its coordinates.
fn board_picture(board) {
    let lines = ["   " + joined(global::COLUMNS.to_chars(), " ")];
    for (row, y) in board {
        let squares = row.to_chars().map(|letter, x| {
            if letter == '.' { premium_mark(x, y) } else { painted(letter, "1") }
        });
        lines.push(`${if y < 9 { " " } else { "" }}${y + 1} ${joined(squares, " ")}`);
    }
    joined(lines + ["   = triple word  - double word  \" triple letter  ' double letter"], "\n")
}

private fn premium_mark(x, y) {
    let mark = `${premium_squares()[y][x]}`;
    painted(mark, global::COLOURS[mark] ?? "2")
}
