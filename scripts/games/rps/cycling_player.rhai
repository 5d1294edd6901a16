//! A player who goes through its `moves` in order, round and round.

import "player";

class("cycling_player", "rps_player", #{ moves: ["R"], next: 0 });

/// The next move of the cycle.
fn cycling_player.make_move() {
    let move = this.moves[this.next];
    this.next = (this.next + 1) % this.moves.len();
    move
}
