//! The base of every Rock, Paper, Scissors player. A subclass overrides `make_move`.

import "games/fair_play";

class("rps_player");

/// Answers `"R"`, `"P"` or `"S"`.
fn rps_player.make_move() { throw `${this.class()} must define make_move()`; }

/// Is told both moves, after each game.
fn rps_player.observe(mine, theirs) {}

for message in ["rps_player.make_move", "rps_player.observe"] {
    requires(message, "only the referee speaks to a rival", || !is_off_limits(this));
}
