//! Judges games. `beats` maps each move to those that it defeats; a subclass gives it more moves.

class("referee", "object", #{ beats: #{ R: ["S"], P: ["R"], S: ["P"] }, last_moves: [] });

/// Plays one game, and answers `"W"`, `"L"` or `"T"` for the first player.
fn referee.ref_game(first, second) {
    let mine = this.move_of(first);
    let theirs = this.move_of(second);
    this.last_moves = [mine, theirs];
    first.observe(mine, theirs);
    second.observe(theirs, mine);
    this.judge(mine, theirs)
}

/// The outcome for whoever played `mine`.
fn referee.judge(mine, theirs) {
    if theirs in this.beats[mine] { "W" } else if mine in this.beats[theirs] { "L" } else { "T" }
}

/// Plays `games` games, and answers the list of outcomes.
fn referee.ref_match(first, second, games) {
    let outcomes = [];
    for game in 0..games { outcomes.push(this.ref_game(first, second)); }
    outcomes
}

/// The two moves of the latest game.
fn referee.last_moves() { this.last_moves }

private fn referee.move_of(player) {
    let move = `${player.make_move()}`.to_upper();
    if move !in this.beats {
        throw `${player.name()} played "${move}", but the moves are ${joined(this.beats.keys(), ", ")}`;
    }
    move
}
