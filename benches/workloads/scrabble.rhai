//! Plays `GAMES` games between two classes, who take turns to start. Any ejection is an error.

import "games/scrabble";

class("quiet_admin", "scrabble_admin");
fn quiet_admin.show(event) {}

/// Answers the two final scores.
fn one_game(kinds, first) {
    let admin = make_quiet_admin();
    for seat in [first, 1 - first] { admin.register_player(make(kinds[seat], `p${seat}`)); }
    admin.play_game();
    if !admin.ejected().is_empty() { throw `${admin.ejected()} broke a rule:${"\n"}${admin.gcg()}`; }
    [admin.scores().p0, admin.scores().p1]
}

fn main(args) {
    let games = parse_int(args[2]);
    let wins = 0;
    let totals = [0, 0];
    for game in 0..games {
        let scores = one_game(args, game % 2);
        if scores[0] > scores[1] { wins += 1; }
        totals = [totals[0] + scores[0], totals[1] + scores[1]];
    }
    let means = `${totals[0] / games} and ${totals[1] / games}`;
    print(`${args[0]} won ${wins} of ${games} against ${args[1]}; mean scores ${means}`);
}
