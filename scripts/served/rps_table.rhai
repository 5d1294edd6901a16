//! Rock, Paper, Scissors between two players of a served world. A throw stays secret until both are in.

import "games/rps/picture";
import "games/rps/referee";
import "table_game";

const WINS_NEEDED = 2;

class("rps_table_game", "table_game", #{ _throws: [(), ()], shown: [], wins: [0, 0] });

/// "Rock, Paper, Scissors".
fn rps_table_game.title() { "Rock, Paper, Scissors" }

/// Asks for the first throws.
fn rps_table_game.begin() {
    for seat in 0..2 { this.confide(seat, `Type rock, paper or scissors. The first to ${global::WINS_NEEDED} wins.`); }
}

/// A move's name, perhaps after "throw" or "play".
fn rps_table_game.is_move(line) { throw_in(line) != () }

private fn throw_in(line) {
    let words = words_in(line);
    if words.get(0) in ["throw", "play"] { words.shift(); }
    ["R", "P", "S"].find(|move| words == [move_name(move)])
}

/// Keeps a throw, and judges the round once it has both.
fn rps_table_game.take_move(seat, line) {
    if this._throws[seat] != () { return this.confide(seat, "You have thrown. Now wait for your rival."); }
    this._throws[seat] = throw_in(line);
    if () in this._throws { return this.announce(`${this.name_at(seat)} has a throw ready.`); }
    let throws = this._throws;
    this.shown = throws;
    this._throws = [(), ()];
    let outcome = hypothetically(|| make_referee().judge(throws[0], throws[1]));
    if outcome != "T" { this.wins[if outcome == "W" { 0 } else { 1 }] += 1; }
    let told = this.players.map(|person, seat| `${name_of(person)} throws ${move_name(throws[seat])}`);
    this.announce(`${joined(told, ", and ")}. ${this.score_line()}.`);
    let winner = this.wins.index_of(global::WINS_NEEDED);
    if winner >= 0 { this.finish(winner); }
}

/// Each player's name and wins.
fn rps_table_game.score_line() { `${this.name_at(0)} ${this.wins[0]}, ${this.name_at(1)} ${this.wins[1]}` }

/// The score and the latest round, and buttons for a player who has yet to throw.
fn rps_table_game.picture_for(seat) {
    let parts = [#{ heading: this.score_line() }, hands_picture([this.name_at(0), this.name_at(1)], this.shown)];
    if seat == () { return parts; }
    let move = if this._throws[seat] == () { throw_buttons() } else { `Waiting for ${this.name_at(1 - seat)}.` };
    parts + [move, #{ row: [this.resign_button()] }]
}
