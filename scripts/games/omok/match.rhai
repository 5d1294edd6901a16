//! Omok for `askworld match`. A game starts with `opening` stones, which the dice put near the centre.

import "games/match";
import "games/omok";
import "record";

class("omok_match", "match_game", #{ size: 15, rule: "freestyle", opening: 3, squares: [], _board: () });

const OPENING_REACH = 3;

/// An `omok_player`.
fn omok_match.player_class() { "omok_player" }

/// `random`, `smart` and `master`.
fn omok_match.short_names() { omok_player_names() }

/// All three.
fn omok_match.sparring_partners() { ["random", "smart", "master"] }

/// The board, with the last move or the winning line marked.
fn omok_match.picture() {
    let board = this._board;
    if board == () { return; }
    let line = board.winning_line(omok_winner(board));
    let sides = this.entrants().map(|name, i| `${omok_side(i + 1)}: ${name}`);
    [joined(sides, ", "), board.picture(if line.is_empty() { this.squares.extract(-1) } else { line }, false)]
}

/// Plays to the end.
fn omok_match.play(first, second) {
    let board = mk_board(this.size, this.rule);
    this._board = board;
    let p = mk_player();
    while has_omok_move(board, p) {
        let is_opening = this.squares.len() < this.opening;
        let square = if is_opening { opening_square(board, p) } else { square_of([first, second][p - 1], board, p) };
        board.mark(square[0], square[1], p);
        this.squares.push(square);
        p = opponent_of(p);
    }
    [(), first, second][omok_winner(board)]
}

/// Gives the player a board of its own.
fn omok_match.deliver(player, message, args) {
    let board = make_omok_board(args[0]);
    let square = super.deliver(player, message, [board, args[1]]);
    if exists(board) { destroy(board); }
    square
}

/// In psq.
fn omok_match.record(names, forfeits) {
    let seat = forfeits.index_of(|it| it != ());
    let note = if seat >= 0 { `${player_to_char(seat + 1)} forfeits: ${forfeits[seat]}` } else { this.verdict() };
    psq_record(this.size, this.squares, names.map(|name, i| `${player_to_char(i + 1)}: ${name}`), note)
}

/// `psq`.
fn omok_match.record_extension() { "psq" }

private fn opening_square(board, p) {
    let middle = (board.size() + 1) / 2;
    let reach = global::OPENING_REACH;
    pick(board.legal_moves(p).filter(|it| abs(it[0] - middle) <= reach && abs(it[1] - middle) <= reach))
}

private fn square_of(seat, board, p) {
    let square = seat.choose_move(#{ size: board.size(), rule: board.rule(), cells: board.cells() }, p);
    let reason = why_not_square(board, square, p);
    if reason != () { seat.forfeit(`it chose an illegal move: ${reason}`); }
    square
}
