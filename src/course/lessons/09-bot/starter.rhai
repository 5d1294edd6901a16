import "games/rps";

class("my_bot", "rps_player", #{ seen: [] });

/// Answers "R", "P" or "S".
fn my_bot.make_move() {
    "rock"
}

/// The move that beats `move`.
fn counter_to(move) {
    // There are three cases.
}

// Write the bot's other methods here.
