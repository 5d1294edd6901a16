//! A theory of how a match will go on. Moves are numbers here: 0 is rock, 1 paper and 2 scissors.
//!
//! A model sees each game as one symbol, at `3 * mine + theirs` in its `view`. The view "RPSRPSRPS" thus shows only
//! the opponent's move. `past` holds the latest `span` symbols, newest first.

class("rps_model", "object", #{ view: "abcdefghi", span: 1, past: "" });

/// Remembers one more game.
fn rps_model.learn(mine, theirs) {
    let past = this.view[3 * mine + theirs] + this.past;
    past.truncate(this.span);
    this.past = past;
}

/// The moves that it expects next, as `[mine, theirs]`.
fn rps_model.forecast() { throw `${this.class()} must define forecast()`; }

/// The move that it pays best to expect, given how likely each is; a random one if they are level.
/// To expect rock is to play paper, which wins against rock but loses to scissors; and so on round.
fn rps_best_bet(rock, paper, scissors) {
    let on_rock = rock - scissors;
    let on_paper = paper - rock;
    let on_scissors = scissors - paper;
    if on_rock > on_paper && on_rock > on_scissors { return 0; }
    if on_paper > on_scissors { 1 } else if on_scissors > 0.0 { 2 } else { roll(0, 2) }
}
