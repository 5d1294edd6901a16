//! Runs a game of Omok between any two players, and shows it on the console.
//! A player who cheats, fails, loops or answers nonsense forfeits.

import "console";
import "picture";

class("omok_referee", "object", #{ _marked: [], _last_picture: () });

/// Plays on `board`, with `first` as `O`. Answers the winning player, 0 for a draw, or `()` if someone left.
fn omok_referee.play_game(board, first, second) { this.open_game(board, [first, second], false) }

/// As `play_game`, but asks an `omok_human` through `after_line`, and so may return before `on_game_over`.
fn omok_referee.start_game(board, first, second) { this.open_game(board, [first, second], true) }

/// A hook: a game from `start_game` has ended, with `winner` as `play_game` would answer. This prints the verdict.
fn omok_referee.on_game_over(winner) { print(omok_verdict(winner)); }
requires("omok_referee.on_game_over", "only the referee ends the game", || confiner() == ());

/// A hook: shows the position, with the squares to mark and the news of the last move, if any.
fn omok_referee.show(board, marked, news) {
    if news != () { print(news); }
    print_board(board, marked);
}

/// The board as a game from `start_game` ended, with the verdict.
fn omok_referee.final_picture() { this._last_picture }

private fn omok_referee.open_game(board, players, may_ask) {
    this._marked = [];
    this.show(board, [], ());
    this.play_on(#{ board: board, players: players, may_ask: may_ask }, mk_player())
}

/// Plays from `p`'s turn until the game ends, or waits for a line.
private fn omok_referee.play_on(game, p) {
    // Each move has budgets of its own, so a long game between computers does not run out of steps.
    while this.afresh("can_move", [game.board, p]) {
        let player = game.players[p - 1];
        let rival = game.players[opponent_of(p) - 1];
        if game.may_ask && is_plain_human(player) { return this.ask_for_square(game, p); }
        let board = game.board;
        let result = consult_player(this, player, rival, || move_of(player, board, p));
        if !result.ok {
            announce_forfeit(this, player, rival, reason_for_failure(result));
            return this.close_game(game, opponent_of(p));
        }
        if result.value == () { return this.close_game(game, ()); }
        this.afresh("place_stone", [board, result.value, p]);
        p = opponent_of(p);
    }
    this.close_game(game, omok_winner(game.board))
}

private fn omok_referee.afresh(message, args) {
    let result = attempt(this, "send_self", message, args);
    if result.ok { result.value } else { rethrow() }
}

private fn omok_referee.send_self(message, args) { ask_with(this, message, args) }

private fn omok_referee.can_move(board, p) { has_omok_move(board, p) }

private fn omok_referee.close_game(game, winner) {
    if !game.may_ask { return winner; }
    let verdict = if winner in [(), 0] { omok_verdict(winner) } else { `${omok_side(winner)} wins.` };
    this._last_picture = [#{ heading: verdict }, this._board_picture(game.board, false)];
    offer_if_allowed(this._last_picture);
    this.on_game_over(winner)
}

private fn omok_referee.ask_for_square(game, p) {
    let status = #{ row: [#{ heading: `${omok_side(p)} to play` }, #{ button: "Give up", line: "quit" }] };
    after_line(xy_prompt(p), this, "hear_square", game, p);
    offer_picture([status, this._board_picture(game.board, true)]);
}

// A board class that a user's file has replaced need not have a picture.
fn omok_referee._board_picture(board, takes_moves) {
    if cells_of(board) != () && has_method(board, "picture") { board.picture(this._marked, takes_moves) }
}

private fn omok_referee.hear_square(game, p, line) {
    let square = typed_xy(game.board, p, line);
    if square == false { return this.ask_for_square(game, p); }
    if square == () { return this.close_game(game, ()); }
    this.place_stone(game.board, square, p);
    this.play_on(game, opponent_of(p))
}

private fn omok_referee.place_stone(board, square, p) {
    let line = board.mark(square[0], square[1], p).winning_line(p);
    let news = `${player_to_char(p)} plays ${joined(square, " ")}.`;
    this._marked = if line.is_empty() { [square] } else { line };
    this.show(board, this._marked, news);
}

/// A subclass, or a human that a user's file has changed, has its own way to choose, and must be sent `choose_move`.
private fn is_plain_human(player) {
    if class_of(player) != "omok_human" { return false; }
    is_def_fn("omok_human", "choose_move", 2) && !is_overridden(player, "choose_move", 2)
}

/// A board class that a user's file has replaced need not have `cells`.
private fn cells_of(board) { if has_method(board, "cells") { board.cells() } }

private fn move_of(player, board, p) {
    let cells = cells_of(board);
    let copy = board.copy();
    require_fitting(player, "choose_move", 2);
    let square = player.choose_move(copy, p);
    if exists(copy) { destroy(copy); }
    if cells_of(board) != cells { throw "it marked the real board, and not the copy that it was given"; }
    let reason = if square != () { why_not_square(board, square, p) };
    if reason != () { throw `it chose an illegal move: ${reason}`; }
    square
}

/// The last line of a game, for what `play_game` answered.
fn omok_verdict(winner) {
    if winner == () { return "The game is left unfinished."; }
    if winner == 0 { "Draw." } else { `${player_to_char(winner)} wins.` }
}
