//! The Omok model, which does no I/O. A square is `(x, y)`, column and row, from 1.
//! The `rule` is `freestyle` (five or more win), `exact-five`, or `korean` (exact five, and no double open three).

import "games/fair_play";
import "shapes";

class("omok_board", "object", #{ size: 15, rule: "freestyle", cells: "" });

const STONES = ".OX";
// The line scans take this for the edge of the board.
const WALL = '#';
const RULES = ["freestyle", "exact-five", "korean"];

/// An empty board of `n` by `n`.
fn mk_board(n) { make_omok_board(#{ size: n }) }

/// An empty board of `n` by `n`, under `rule`.
fn mk_board(n, rule) { make_omok_board(#{ size: n, rule: rule }) }

/// The first player. An empty square's marker is 0.
fn mk_player() { 1 }

/// The second player.
fn mk_opponent() { 2 }

/// The other player.
fn opponent_of(p) { 3 - p }

/// The letter that stands for a player's stones in `cells()`.
fn stone_of(p) { global::STONES[p] }

/// Checks the size and the rule, and clears the squares.
fn omok_board.init() {
    let rule = this.rule;
    if type_of(this.size) != "i64" || this.size !in 1..100 { throw `a board's size is from 1 to 99, not ${this.size}`; }
    this.rule = global::RULES.find(|it| same_name(it, rule));
    if this.rule == () { throw `there is no rule "${rule}"; the rules are ${joined(global::RULES, ", ")}`; }
    this.cells.pad(this.size * this.size, '.');
}

/// The length of a side.
fn omok_board.size() { this.size }

/// The rule in force.
fn omok_board.rule() { this.rule }

/// The squares row after row as one text, for `grid_runs` and `grid_weights`.
fn omok_board.cells() { this.cells }

/// The `[x, y]` of a position in `cells()`.
fn omok_board.square_at(cell) { [cell % this.size + 1, cell / this.size + 1] }

/// A board of its own with the same stones.
fn omok_board.copy() { make(this.class(), #{ size: this.size, rule: this.rule, cells: this.cells }) }

/// The markers of row `y`.
fn omok_board.row(y) {
    let markers = [];
    for x in 1..=this.size { markers.push(this.marker(x, y)); }
    markers
}

/// The markers of column `x`.
fn omok_board.column(x) {
    let markers = [];
    for y in 1..=this.size { markers.push(this.marker(x, y)); }
    markers
}

/// Places a stone of player `p`, and answers the board.
fn omok_board.mark(x, y, p) {
    let reason = this.why_not_mark(x, y, p);
    if reason != () { throw reason; }
    this.cells[this.cell_at(x, y)] = stone_of(p);
    this
}

/// Why `p` may not mark a square, or `()`.
fn omok_board.why_not_mark(x, y, p) {
    if p !in [mk_player(), mk_opponent()] { return `${p} is not a player`; }
    if !this.has_square(x, y) { return this.off_the_board(x, y); }
    if this.is_marked(x, y) { return `${x} ${y} is already taken`; }
    if has_winner(this) { return "the game is already won"; }
    if this.cell_at(x, y) in forbidden_cells(this.cells, stone_of(p), this.rule) {
        `${x} ${y} would make a double open three, which the korean rule forbids`
    }
}

/// Every `[x, y]` that `p` may mark.
fn omok_board.legal_moves(p) {
    let forbidden = forbidden_cells(this.cells, stone_of(p), this.rule);
    let moves = [];
    if has_winner(this) { return moves; }
    for (stone, cell) in this.cells {
        if stone == '.' && cell !in forbidden { moves.push(this.square_at(cell)); }
    }
    moves
}

/// Whether `(x, y)` is on the board.
fn omok_board.has_square(x, y) {
    type_of(x) == "i64" && type_of(y) == "i64" && x >= 1 && x <= this.size && y >= 1 && y <= this.size
}

/// The player whose stone is on a square, or 0.
fn omok_board.marker(x, y) { global::STONES.index_of(this.cells[this.cell_at(x, y)]) }

/// Whether a square has no stone.
fn omok_board.is_empty(x, y) { this.marker(x, y) == 0 }

/// Whether a square has a stone.
fn omok_board.is_marked(x, y) { !this.is_empty(x, y) }

/// Whether a square has a stone of `p`.
fn omok_board.is_marked_by(x, y, p) { this.marker(x, y) == p }

/// Whether no square is empty.
fn omok_board.is_full() { '.' !in this.cells }

/// The squares of a line that wins for `p`, or an empty list.
fn omok_board.winning_line(p) {
    if p !in [mk_player(), mk_opponent()] { return []; }
    let me = this;
    let runs = grid_runs(this.cells, stone_of(p), 5);
    let run = if this.rule == "freestyle" { runs.get(0) } else { runs.find(|it| it.len() == 5) };
    (run ?? []).map(|cell| me.square_at(cell))
}

/// Whether `p` has a winning line.
fn omok_board.is_won_by(p) { !this.winning_line(p).is_empty() }

/// Whether the board is full and nobody has won.
fn omok_board.is_draw() { this.is_full() && !has_winner(this) }

/// Whether someone has won, or the board is full.
fn omok_board.is_game_over() { this.is_full() || has_winner(this) }

/// The board as text. `player_to_char` is a function from a marker to what shows it.
fn omok_board.board_to_str(player_to_char) { board_text(this, this.size, this.size, player_to_char) }

private fn board_text(board, width, height, player_to_char) {
    let digits = " x";
    let rule = "y ";
    for x in 1..=width {
        digits += ` ${x % 10}`;
        rule += "--";
    }
    let rows = "";
    for y in 1..=height {
        rows += "\n" + `${y % 10}|`;
        for marker in board.row(y) { rows += ` ${player_to_char.call(marker)}`; }
    }
    digits + "\n" + rule + rows
}

private fn omok_board.cell_at(x, y) {
    if !this.has_square(x, y) { throw this.off_the_board(x, y); }
    (y - 1) * this.size + x - 1
}

private fn omok_board.off_the_board(x, y) { `${x} ${y} is off the board: x and y are from 1 to ${this.size}` }

/// Why `square`, as a player answered it, is no move for `p`, or `()`.
fn why_not_square(board, square, p) {
    let is_square = type_of(square) == "array" && square.len() == 2;
    if is_square { board.why_not_mark(square[0], square[1], p) } else { `${in_brief(square)} is not an [x, y]` }
}

/// Whether `p` can move. Under the korean rule a player can run out of moves with room left, which is a draw.
fn has_omok_move(board, p) { !board.is_game_over() && (board.rule() != "korean" || !board.legal_moves(p).is_empty()) }

/// The player who has won, or 0.
fn omok_winner(board) {
    if board.is_won_by(mk_player()) { mk_player() } else if board.is_won_by(mk_opponent()) { mk_opponent() } else { 0 }
}

private fn has_winner(board) { omok_winner(board) != 0 }

/// A board of `width` by `height`, as some records have. Its `cells` are a square, with walls in the part left over.
class("omok_oblong_board", "omok_board", #{ width: 20, height: 15 });

/// Checks the sides, and walls off the rest of the square.
fn omok_oblong_board.init() {
    for side in [this.width, this.height] {
        if type_of(side) != "i64" || side !in 1..100 { throw `a board's side is from 1 to 99, not ${side}`; }
    }
    this.size = max(this.width, this.height);
    if this.cells == "" { this.cells = walled_cells(this.width, this.height, this.size); }
    super.init();
}

private fn walled_cells(width, height, size) {
    let cells = "";
    for y in 0..height {
        cells.pad(y * size + width, '.');
        cells.pad(y * size + size, global::WALL);
    }
    cells.pad(size * size, global::WALL);
    cells
}

/// A board of its own with the same sides and stones.
fn omok_oblong_board.copy() {
    make(this.class(), #{ width: this.width, height: this.height, rule: this.rule, cells: this.cells })
}

/// Whether `(x, y)` is inside the walls.
fn omok_oblong_board.has_square(x, y) { super.has_square(x, y) && x <= this.width && y <= this.height }

/// The `width` markers of row `y`.
fn omok_oblong_board.row(y) {
    let markers = [];
    for x in 1..=this.width { markers.push(this.marker(x, y)); }
    markers
}

/// The `height` markers of column `x`.
fn omok_oblong_board.column(x) {
    let markers = [];
    for y in 1..=this.height { markers.push(this.marker(x, y)); }
    markers
}

/// The board as text, without its walls.
fn omok_oblong_board.board_to_str(player_to_char) { board_text(this, this.width, this.height, player_to_char) }

private fn omok_oblong_board.off_the_board(x, y) {
    `${x} ${y} is off the board: x is from 1 to ${this.width}, and y from 1 to ${this.height}`
}
