//! Rock, Paper, Scissors for `askworld match`. A game is `throws` throws, and goes to whoever wins more of them.

import "games/match";
import "games/rps";

class("rps_match", "match_game", #{ throws: 100, pairs: vector(), _wins: [0, 0] });

/// An `rps_player`.
fn rps_match.player_class() { "rps_player" }

/// From a fixed habit to one that learns yours.
fn rps_match.sparring_partners() { ["avalanche", "crescendo", "paper_doll", "random_computer", "mind_reader"] }

/// The latest throw, and the score.
fn rps_match.picture() {
    let names = this.entrants();
    let moves = if this.pairs.is_empty() { [] } else { this.pairs[this.pairs.len() - 1].split() };
    let score = `Throw ${this.pairs.len()}: ${names[0]} ${this._wins[0]}, ${names[1]} ${this._wins[1]}`;
    let hands = hands_picture(names, moves);
    [score, hands.grid[0].map(|hand, i| #{ row: [#{ tiles: [hand], label: names[i] }, names[i]] })]
}

/// Plays the throws.
fn rps_match.play(first, second) {
    let referee = make_referee();
    this._wins = [0, 0];
    for throw_number in 0..this.throws {
        let mine = throw_of(first, referee);
        let theirs = throw_of(second, referee);
        this.pairs.push(`${mine} ${theirs}`);
        let outcome = referee.judge(mine, theirs);
        if outcome != "T" { this._wins[if outcome == "W" { 0 } else { 1 }] += 1; }
        first.observe(mine, theirs);
        second.observe(theirs, mine);
    }
    let lead = this._wins[0] - this._wins[1];
    if lead > 0 { first } else if lead < 0 { second }
}

/// The throws, which `askworld run rps replay` reads.
fn rps_match.record(names, forfeits) {
    let key = `# Each line is ${names[0]}'s throw, and then ${names[1]}'s. A replay's W is a win for ${names[0]}.`;
    let score = `# Throws won: ${names[0]} ${this._wins[0]}, ${names[1]} ${this._wins[1]}.`;
    this.log = vector([key] + this.pairs.to_array() + [score]);
    super.record(names, forfeits)
}

private fn throw_of(seat, referee) {
    let move = seat.make_move();
    let reason = referee.why_not_move(move);
    if reason != () { seat.forfeit(reason); }
    `${move}`.to_upper()
}
