//! Expects history to repeat itself: finds the last time that the match looked most like this, and what came next.

import "model";

class("rps_history_model", "rps_model", #{ span: 1000, longest: 20, matched: 0, games: "" });

/// Also keeps both moves of each game, as a digit, whatever the view shows.
fn rps_history_model.learn(mine, theirs) {
    super.learn(mine, theirs);
    let games = `${3 * mine + theirs}${this.games}`;
    games.truncate(this.span);
    this.games = games;
    this.matched = min(this.matched + 1, this.longest);
}

/// The game that followed the longest earlier run like the latest. A run grows by one game at most, so few are tried.
fn rps_history_model.forecast() {
    let past = this.past;
    let run = past;
    while this.matched > 0 {
        run.truncate(this.matched);
        let games_ago = past.index_of(run, 1);
        if games_ago > 0 {
            let game = parse_int(`${this.games[games_ago - 1]}`);
            return [game / 3, game % 3];
        }
        this.matched -= 1;
    }
    [roll(0, 2), roll(0, 2)]
}
