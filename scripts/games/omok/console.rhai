//! Omok's input and output.

import "games/console";
import "board";

/// `O` for the first player, `X` for the second, and `.` for anything else.
fn player_to_char(p) { if p == mk_player() { 'O' } else if p == mk_opponent() { 'X' } else { '.' } }

/// Reads lines until one is a square that `p` may mark, and answers its `[x, y]`. At `quit` or the end of input, `()`.
fn read_xy(board, p) {
    loop {
        let square = typed_xy(board, p, read_line(xy_prompt(p)));
        if square != false { return square; }
    }
}

/// The words that ask `p` for a move.
fn xy_prompt(p) { `${player_to_char(p)}'s move (x y)? > ` }

/// What `read_xy` makes of one line: `[x, y]`, `()` to leave, or `false` for a slip, which it explains.
fn typed_xy(board, p, line) {
    if words_in(line ?? "quit") in [["quit"], ["q"]] { return; }
    let plain = line;
    for mark in ",()" { plain.replace(mark, ' '); }
    let square = plain.split().map(|word| signed_number(word));
    let is_move = square.len() == 2 && () !in square;
    let reason = if is_move { board.why_not_mark(square[0], square[1], p) } else { not_a_move(line) };
    if reason == () { return square; }
    print(`${reason}. Try again.`);
    false
}

private fn not_a_move(line) { `"${joined(line.split(), " ")}" is not a move: type the column and the row, such as 8 7` }

/// Prints the board. At a terminal the `marked` squares stand out, in brackets and in colour.
fn print_board(board, marked) {
    let lines = board.board_to_str(|p| player_to_char(p)).split("\n");
    // From right to left, so that a mark does not shift the squares still to be marked.
    marked.sort(|a, b| b[0] - a[0]);
    for square in if at_terminal() { marked } else { [] } {
        let line = lines[square[1] + 1];
        let at = 2 * square[0] + 1;
        let opens = [square[0] - 1, square[1]] !in marked;
        let closes = [square[0] + 1, square[1]] !in marked;
        let before = if opens { line.sub_string(0, at - 1) + "(" } else { line.sub_string(0, at) };
        let after = if closes { ")" + line.sub_string(at + 2) } else { line.sub_string(at + 1) };
        lines[square[1] + 1] = before + painted(line[at], "1;33") + after;
    }
    print(joined(lines, "\n"));
}
