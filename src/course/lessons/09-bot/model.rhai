import "games/rps";

class("my_bot", "rps_player", #{ seen: [] });

/// Answers "R", "P" or "S".
fn my_bot.make_move() {
    if this.seen.is_empty() { return "P"; }
    counter_to(this.guess())
}

/// The move that beats `move`.
fn counter_to(move) {
    switch move {
        "R" => "P",
        "P" => "S",
        "S" => "R",
    }
}

/// Remembers the rival's move.
fn my_bot.observe(mine, theirs) { this.seen.push(theirs); }

/// What the rival did next, the last time that it threw its latest two moves.
fn my_bot.guess() {
    let guess = this.seen[-1];
    for i in 1..this.seen.len() - 1 {
        if this.seen[i] == this.seen[-1] && this.seen[i - 1] == this.seen[-2] { guess = this.seen[i + 1]; }
    }
    guess
}
