//! Shows an `inner` model how far each side stepped from its last move, so that R P S and P S R look alike.

import "model";

class("rps_step_model", "rps_model", #{ inner: (), mine: 0, theirs: 0 });

/// Passes on the steps that led to these moves.
fn rps_step_model.learn(mine, theirs) {
    this.inner.learn((3 + mine - this.mine) % 3, (3 + theirs - this.theirs) % 3);
    this.mine = mine;
    this.theirs = theirs;
}

/// The moves that the expected steps lead to.
fn rps_step_model.forecast() {
    let steps = this.inner.forecast();
    [(this.mine + steps[0]) % 3, (this.theirs + steps[1]) % 3]
}
