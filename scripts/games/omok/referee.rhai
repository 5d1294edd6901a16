//! Runs a game of Omok between any two players, and shows it on the console.

import "console";

class("omok_referee");

/// Plays on `board`, with `first` as `O`. Answers the winning player, 0 for a draw, or `()` if someone left.
fn omok_referee.play_game(board, first, second) { this.open_game(board, [first, second], false) }

/// As `play_game`, but asks an `omok_human` through `after_line`, and so may return before `on_game_over`.
fn omok_referee.start_game(board, first, second) { this.open_game(board, [first, second], true) }

/// A hook: a game from `start_game` has ended, with `winner` as `play_game` would answer. This prints the verdict.
fn omok_referee.on_game_over(winner) { print(omok_verdict(winner)); }

/// A hook: shows the position, with the squares to mark and the news of the last move, if any.
fn omok_referee.show(board, marked, news) {
    if news != () { print(news); }
    print_board(board, marked);
}

private fn omok_referee.open_game(board, players, may_ask) {
    this.show(board, [], ());
    this.play_on(#{ board: board, players: players, may_ask: may_ask }, mk_player())
}

/// Plays from `p`'s turn until the game ends, or waits for a line.
private fn omok_referee.play_on(game, p) {
    while !game.board.is_game_over() {
        // An attempt has a budget of its own, so a long game between computers does not run out of steps.
        let result = attempt(this, "conduct_turn", game, p);
        if !result.ok { rethrow(); }
        if result.value == "asked" { return; }
        if result.value == "left" { return this.close_game(game, ()); }
        if result.value == "stuck" { break; }
        p = opponent_of(p);
    }
    this.close_game(game, [mk_player(), mk_opponent()].find(|it| game.board.is_won_by(it)) ?? 0)
}

private fn omok_referee.close_game(game, winner) { if game.may_ask { this.on_game_over(winner) } else { winner } }

/// Answers "moved", "asked", "left", or "stuck": under the korean rule a player can run out of moves with room left.
private fn omok_referee.conduct_turn(game, p) {
    if game.board.rule() == "korean" && game.board.legal_moves(p).is_empty() { return "stuck"; }
    let player = game.players[if p == mk_player() { 0 } else { 1 }];
    // A subclass may have its own way to choose, so it is always sent `choose_move`.
    if game.may_ask && class_of(player) == "omok_human" {
        this.ask_for_square(game, p);
        return "asked";
    }
    let square = this.move_of(player, game.board, p);
    if square == () { return "left"; }
    this.place_stone(game.board, square, p);
    "moved"
}

private fn omok_referee.ask_for_square(game, p) { after_line(xy_prompt(p), this, "hear_square", game, p); }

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
    this.show(board, if line.is_empty() { [square] } else { line }, news);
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
