//! Keeps score of some advisers, and lets those that are doing best outvote the rest.
//!
//! Each move in a list stands for three advisers: number `3 * i + n` plays `n` steps on from `moves[i]`.
//! A vote weighs the adviser's score to the power `sharpness`. Older games count for less, by the factor `memory`
//! each; raising the `stake` does that without touching every score.

import "model";

class("rps_critic", "object", #{ memory: 1.0, sharpness: 4.0, scores: [], stake: 1.0 });

const HIGHEST_STAKE = 1e9;

/// Takes in the `rps_verdicts` on the latest game.
fn rps_critic.review(verdicts) {
    let scores = this.scores;
    let stake = this.stake / this.memory;
    scores.pad(3 * verdicts.winners.len(), 0.0);
    if stake > global::HIGHEST_STAKE {
        for i in 0..scores.len() { scores[i] /= stake; }
        stake = 1.0;
    }
    for i in verdicts.winners { scores[i] += stake; }
    for i in verdicts.losers { scores[i] -= stake; }
    this.scores = scores;
    this.stake = stake;
}

/// The move that the advisers who are ahead vote for, or a random one if there are none.
fn rps_critic.choose(moves) {
    let sharpness = this.sharpness;
    let votes = [0.0, 0.0, 0.0];
    for (score, i) in this.scores {
        if score > 0.0 { votes[(moves[i / 3] + i) % 3] += score ** sharpness; }
    }
    // A vote for a move is a bet that the opponent plays the one before it.
    (rps_best_bet(votes[1], votes[2], votes[0]) + 1) % 3
}

/// The numbers of the advisers that would have won against `theirs`, and of those that would have lost.
fn rps_verdicts(moves, theirs) {
    let winning_steps = [(theirs + 1) % 3, theirs, (theirs + 2) % 3];
    let losing_steps = [(theirs + 2) % 3, (theirs + 1) % 3, theirs];
    let winners = [];
    let losers = [];
    for (move, i) in moves {
        winners += 3 * i + winning_steps[move];
        losers += 3 * i + losing_steps[move];
    }
    #{ winners: winners, losers: losers }
}
