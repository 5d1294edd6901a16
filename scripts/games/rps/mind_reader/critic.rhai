//! Keeps score of some advisers, and knows which is doing best.
//!
//! Scores fade by the factor `memory` each game. A critic that is not `forgiving` wipes a score at the first loss.

class("rps_critic", "object", #{ memory: 1.0, forgiving: true, scores: [], favourite: 0, lead: 0.0 });

/// Takes in what each adviser would have won in the latest game: 1, 0 or -1.
fn rps_critic.review(payoffs) {
    let scores = this.scores;
    scores.pad(payoffs.len(), 0.0);
    let memory = this.memory;
    let forgiving = this.forgiving;
    let lead = 0.0;
    let favourite = 0;
    for (payoff, i) in payoffs {
        let score = if forgiving || payoff >= 0.0 { scores[i] * memory + payoff } else { 0.0 };
        scores[i] = score;
        if score > lead { lead = score; favourite = i; }
    }
    this.scores = scores;
    this.favourite = favourite;
    this.lead = lead;
}

/// The favourite's move among `advice`, or a random one if no adviser is ahead.
fn rps_critic.choose(advice) { if this.lead > 0.0 { advice[this.favourite] } else { roll(0, 2) } }
