//! Rock, Paper, Scissors for `askworld match`. A game is `throws` throws, and goes to whoever wins more of them.

import "games/match";
import "games/rps";

class("rps_match", "match_game", #{ throws: 100, pairs: vector() });

/// An `rps_player`.
fn rps_match.player_class() { "rps_player" }

/// Plays the throws.
fn rps_match.play(first, second) {
    let referee = make_referee();
    let lead = 0;
    for throw_number in 0..this.throws {
        let mine = throw_of(first, referee);
        let theirs = throw_of(second, referee);
        this.pairs.push(`${mine} ${theirs}`);
        lead += #{ W: 1, L: -1, T: 0 }[referee.judge(mine, theirs)];
        first.observe(mine, theirs);
        second.observe(theirs, mine);
    }
    if lead > 0 { first } else if lead < 0 { second }
}

/// The throws, which `askworld run rps replay` reads.
fn rps_match.record(names, forfeits) {
    this.log = this.pairs;
    super.record(names, forfeits)
}

private fn throw_of(seat, referee) {
    let move = seat.make_move();
    let reason = referee.why_not_move(move);
    if reason != () { seat.forfeit(reason); }
    `${move}`.to_upper()
}
