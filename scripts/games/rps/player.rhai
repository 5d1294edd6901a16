//! The base of every Rock, Paper, Scissors player. A subclass overrides `make_move`.

class("rps_player");

/// Answers `"R"`, `"P"` or `"S"`.
fn rps_player.make_move() { throw `${this.class()} must define make_move()`; }

/// Is told both moves, after each game.
fn rps_player.observe(mine, theirs) {}
