//! Judges games. `beats` maps each move to those that it defeats; a subclass gives it more moves.
//! A player who cheats, fails, loops or answers nonsense forfeits.

import "games/fair_play";

class("referee", "object", #{ beats: #{ R: ["S"], P: ["R"], S: ["P"] }, last_moves: [] });

/// Plays one game, and answers `"W"`, `"L"` or `"T"` for the first player.
fn referee.ref_game(first, second) {
    let me = this;
    let mine = this.consult(first, second, || me.move_of(first));
    let theirs = this.consult(second, first, || me.move_of(second));
    this.last_moves = [mine, theirs];
    if mine != () && theirs != () {
        this.last_moves = [
            this.consult(first, second, || observed(first, mine, theirs)),
            this.consult(second, first, || observed(second, theirs, mine)),
        ];
    }
    let moves = this.last_moves;
    if () !in moves { return this.judge(mine, theirs); }
    if moves[0] != () { "W" } else if moves[1] != () { "L" } else { "T" }
}

/// The outcome for whoever played `mine`.
fn referee.judge(mine, theirs) {
    if theirs in this.beats[mine] { "W" } else if mine in this.beats[theirs] { "L" } else { "T" }
}

/// Plays `games` games, and answers the list of outcomes. A player who forfeits one forfeits the rest.
fn referee.ref_match(first, second, games) {
    let outcomes = [];
    while outcomes.len() < games {
        outcomes.push(this.ref_game(first, second));
        if () in this.last_moves { outcomes.pad(games, outcomes[-1]); }
    }
    outcomes
}

/// The two moves of the latest game, with `()` for a player who forfeited it.
fn referee.last_moves() { this.last_moves }

/// Why a player's `answer` is no move, or `()`.
fn referee.why_not_move(answer) {
    if answer == () { return "it answered nothing; a move is the value of make_move's last statement"; }
    if `${answer}`.to_upper() !in this.beats {
        `it played "${in_brief(answer)}", but the moves are ${joined(this.beats.keys(), ", ")}`
    }
}

/// What `action` answers, or `()` if `player` forfeits.
private fn referee.consult(player, rival, action) {
    // A person's slip is an error to be mended, and costs no game.
    if class_of(player) in ["human_player", "official_human_player"] { return action.call(); }
    let result = consult_player(this, player, rival, action);
    if !result.ok { announce_forfeit(this, player, rival, reason_for_failure(result)); }
    result.value
}

private fn referee.move_of(player) {
    require_fitting(player, "make_move", 0);
    let move = `${player.make_move()}`;
    let reason = this.why_not_move(move);
    if reason != () { throw reason; }
    move.to_upper()
}

private fn observed(player, mine, theirs) {
    require_fitting(player, "observe", 2);
    player.observe(mine, theirs);
    mine
}
