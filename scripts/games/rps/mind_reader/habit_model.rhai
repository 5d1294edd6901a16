//! Counts what each side has played after each run of `span` games. Older counts fade by the factor `memory`.

import "model";

class("rps_habit_model", "rps_model", #{ memory: 1.0, counts: table(), here: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0] });

/// Counts both moves under the run that led to them. `here` has my three counts for that run, and then theirs.
fn rps_habit_model.learn(mine, theirs) {
    let counts = this.here;
    let memory = this.memory;
    if memory < 1.0 { for i in 0..6 { counts[i] *= memory; } }
    counts[mine] += 1.0;
    counts[3 + theirs] += 1.0;
    this.counts[this.past] = counts;
    super.learn(mine, theirs);
    this.here = this.counts[this.past] ?? [0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
}

/// For each side, the move that it pays best to expect after the latest run.
fn rps_habit_model.forecast() {
    let counts = this.here;
    [rps_best_bet(counts[0], counts[1], counts[2]), rps_best_bet(counts[3], counts[4], counts[5])]
}
