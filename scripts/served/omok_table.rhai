//! Omok between two players of a served world. The challenger has the black stones, and moves first.

import "games/omok/console";
import "games/omok/picture";
import "table_game";

class("omok_table_game", "table_game", #{ board: (), turn: 0, marked: [] });

/// "Omok".
fn omok_table_game.title() { "Omok" }

/// Makes the board.
fn omok_table_game.begin() {
    this.board = mk_board(15);
    this.announce(`Five in a row wins. ${this.name_at(0)} is black, and starts.`);
    for seat in 0..2 { this.confide(seat, "To move, tap a square, or type its column and its row, such as 8 7."); }
}

/// Two numbers.
fn omok_table_game.is_move(line) {
    let words = words_in(line);
    words.len() == 2 && words.all(|it| whole_number(it) != ())
}

/// Places a stone.
fn omok_table_game.take_move(seat, line) {
    if seat != this.turn { return this.refuse_turn(seat); }
    let p = seat + 1;
    let square = typed_xy(this.board, p, line);
    if square == false { return; }
    let winning_line = this.board.mark(square[0], square[1], p).winning_line(p);
    this.marked = if winning_line.is_empty() { [square] } else { winning_line };
    this.turn = 1 - seat;
    this.announce(`${this.name_at(seat)} plays ${joined(square, " ")}.`);
    if this.board.is_game_over() { this.finish(if !winning_line.is_empty() { seat }); }
}

/// The board, which takes a click from the player whose turn it is.
fn omok_table_game.picture_for(seat) {
    let status = [#{ heading: `${this.name_at(this.turn)}, ${omok_side(this.turn + 1)}, to play` }];
    if seat != () { status.push(this.resign_button()); }
    [#{ row: status }, this.board.picture(this.marked, seat == this.turn)]
}

/// The board alone.
fn omok_table_game.last_picture() { this.board.picture(this.marked, false) }

/// Destroys the board.
fn omok_table_game.clear_away() { destroy(this.board); }
