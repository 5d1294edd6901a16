//! Runs a game of Omok between any two players, and shows it on the console.

import "console";

class("omok_referee");

/// Plays on `board`, with `first` as `O`. Answers the winning player, 0 for a draw, or `()` if someone left.
fn omok_referee.play_game(board, first, second) {
    let p = mk_player();
    this.show(board, [], ());
    while !board.is_game_over() {
        // An attempt has a budget of its own, so a long game between computers does not run out of steps.
        let result = attempt(this, "conduct_turn", if p == mk_player() { first } else { second }, board, p);
        if !result.ok { rethrow(); }
        if result.value == "left" { return; }
        if result.value == "stuck" { break; }
        p = opponent_of(p);
    }
    [mk_player(), mk_opponent()].find(|it| board.is_won_by(it)) ?? 0
}

/// A hook: shows the position, with the squares to mark and the news of the last move, if any.
fn omok_referee.show(board, marked, news) {
    if news != () { print(news); }
    print_board(board, marked);
}

/// Answers "moved", "left", or "stuck": under the korean rule a player can run out of moves on a board with room.
private fn omok_referee.conduct_turn(player, board, p) {
    if board.rule() == "korean" && board.legal_moves(p).is_empty() { return "stuck"; }
    let square = this.move_of(player, board, p);
    if square == () { return "left"; }
    let line = board.mark(square[0], square[1], p).winning_line(p);
    let news = `${player_to_char(p)} plays ${joined(square, " ")}.`;
    this.show(board, if line.is_empty() { [square] } else { line }, news);
    "moved"
}

private fn omok_referee.move_of(player, board, p) {
    let copy = board.copy();
    let square = player.choose_move(copy, p);
    destroy(copy);
    if square == () { return; }
    let is_square = type_of(square) == "array" && square.len() == 2;
    let reason = if is_square { board.why_not_mark(square[0], square[1], p) } else { `${square} is not an [x, y]` };
    if reason != () { throw `${player.name()} chose an illegal move: ${reason}`; }
    square
}

/// The last line of a game, for what `play_game` answered.
fn omok_verdict(winner) {
    if winner == () { return "The game is left unfinished."; }
    if winner == 0 { "Draw." } else { `${player_to_char(winner)} wins.` }
}
