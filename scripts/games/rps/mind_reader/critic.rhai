//! Keeps score of some advisers, and knows which is doing best.
//!
//! Older games count for less, by the factor `memory` each. Raising the `stake` does that without touching every
//! score. A critic that is not `forgiving` wipes an adviser's score at the first loss.

class("rps_critic", "object", #{ memory: 1.0, forgiving: true, scores: [], stake: 1.0, favourite: () });

const HIGHEST_STAKE = 1e100;

/// Takes in the numbers of the advisers that would have won the latest game, and of those that would have lost it.
fn rps_critic.review(winners, losers) {
    let scores = this.scores;
    let stake = this.stake / this.memory;
    scores.pad(3 * winners.len(), 0.0);
    if stake > global::HIGHEST_STAKE {
        for i in 0..scores.len() { scores[i] /= stake; }
        stake = 1.0;
    }
    for i in winners { scores[i] += stake; }
    if this.forgiving { for i in losers { scores[i] -= stake; } } else { for i in losers { scores[i] = 0.0; } }
    this.scores = scores;
    this.stake = stake;
    if this.favourite == () || this.favourite !in winners { this.favourite = leader(scores); }
}

/// The favourite's move, or a random one if nobody is ahead. Adviser `3 * i + n` plays `n` steps on from `moves[i]`.
fn rps_critic.choose(moves) {
    let favourite = this.favourite;
    if favourite == () { roll(0, 2) } else { (moves[favourite / 3] + favourite) % 3 }
}

/// The numbers of the advisers that would have won against `theirs`, and of those that would have lost.
fn rps_verdicts(moves, theirs) {
    let winning_steps = [(theirs + 1) % 3, theirs, (theirs + 2) % 3];
    let losing_steps = [(theirs + 2) % 3, (theirs + 1) % 3, theirs];
    let winners = [];
    let losers = [];
    let first = 0;
    for move in moves {
        winners += first + winning_steps[move];
        losers += first + losing_steps[move];
        first += 3;
    }
    #{ winners: winners, losers: losers }
}

private fn leader(scores) {
    let best = 0.0;
    for score in scores { if score > best { best = score; } }
    if best > 0.0 { scores.index_of(best) }
}
