//! A game that `askworld match` can run. A subclass answers `player_class` and `play`.
//! The game and each entrant have worlds of their own, and only data passes between them.

import "console";
import "match/seat";
import "match/standings";

class("match_game", "object", #{ log: vector(), _names: [], _verdict: "" });

/// The class that every entrant's player inherits from.
fn match_game.player_class() { throw `${this.class()} must define player_class()`; }

/// Plays one game between two seats, which pass any message on to their players. Answers the winner, or `()`.
fn match_game.play(first, second) { throw `${this.class()} must define play(first, second)`; }

/// The classes of the players that come with the game, by their short names.
fn match_game.short_names() { #{} }

/// The names of the built-in players that the workbench plays a bot against.
fn match_game.sparring_partners() { [] }

/// The names of the two entrants, by seat.
fn match_game.entrants() { this._names }

/// Once the game is over, its result as a sentence.
fn match_game.verdict() { this._verdict }

/// The game as it stands, for a replay. It is asked before each message to a seat, and at the end.
fn match_game.picture() { if this.log.is_empty() { "The start." } else { `${this.log[this.log.len() - 1]}` } }

/// In an entrant's world: hands a seat's message to the player. Override it to turn data into objects.
fn match_game.deliver(player, message, args) {
    require_fitting(player, message, args.len());
    ask_with(player, message, args)
}

/// In an entrant's world: sends a question to `hear`, in the game's own world.
fn match_game.ask_referee(message, args) {
    let reply = relay(0, message, args);
    if "error" in reply { throw reply.error; }
    reply.value
}

/// Answers `ask_referee` for the player in seat `number`, 0 or 1. A cheat can send it anything.
fn match_game.hear(number, message, args) { throw `the referee does not answer ${message}`; }

/// Adds a line to the usual record.
fn match_game.note(line) { this.log.push(line); }

/// The text of the game's record. `forfeits` has a reason or `()` for each of the two `names`.
fn match_game.record(names, forfeits) {
    let lines = [`# ${names[0]} against ${names[1]}`] + this.log.to_array();
    for (reason, i) in forfeits {
        if reason != () { lines.push(`# ${names[i]} forfeits: ${reason}`); }
    }
    joined(lines + [`# ${this.verdict()}`], "\n")
}

/// How the name of a record's file ends.
fn match_game.record_extension() { "txt" }

/// The games of a round robin, as `[first, second, opening]`. Each opening is played twice, with the seats swapped.
/// In an odd last game, each entrant has the first seat against half of its rivals.
fn match_game.fixtures(entrants, games) {
    let lots = if games % 2 == 1 { drawn_lots(entrants) };
    let fixtures = [];
    for a in 0..entrants {
        for b in a + 1..entrants {
            for opening in 0..games / 2 { fixtures += [[a, b, opening], [b, a, opening]]; }
            if lots == () { continue; }
            fixtures.push(if moves_first(lots[a], lots[b]) { [a, b, games / 2] } else { [b, a, games / 2] });
        }
    }
    fixtures
}

/// As `fixtures`, but each entrant meets only that many `rivals`: its neighbours in a ring that the dice arrange.
/// If both numbers are odd, one entrant meets one fewer.
fn match_game.sampled_fixtures(entrants, games, rivals) {
    let lots = drawn_lots(entrants);
    this.fixtures(entrants, games).filter(|it| {
        let gap = abs(lots[it[0]] - lots[it[1]]);
        min(gap, entrants - gap) <= rivals / 2 || rivals % 2 == 1 && gap == (entrants + 1) / 2
    })
}

/// An odd number of rivals cannot be halved, so the dice, and not the names, decide who gains by it.
private fn drawn_lots(entrants) {
    let lots = [];
    for lot in 0..entrants { lots.push(lot); }
    shuffled(lots)
}

/// The lower lot moves first if the two are an odd distance apart, and the higher if not.
private fn moves_first(lot, rivals_lot) { (lot < rivals_lot) == (abs(lot - rivals_lot) % 2 == 1) }

/// Each entrant's line of the table, the best first.
fn match_game.standings(names, results) { match_standings(names, results) }

/// The class of the game's own player of that name.
fn match_game.class_called(name) { class_of_kind(name, this.player_class(), this.short_names()) }

/// Plays one game, and answers `#{ winner, forfeits, record }`. `forfeits` has why each entrant did not load, or `()`.
fn match_game.conduct(names, forfeits) {
    let game = this;
    this._names = names;
    let seats = names.map(|name, number| make_match_seat(name, #{ game: game, number: number }));
    let winner = ();
    if forfeits == [(), ()] {
        try {
            winner = this.play(seats[0], seats[1]);
        } catch (error) {
            if seats.all(|seat| forfeit_of(seat) == ()) { throw; }
        }
        forfeits = seats.map(|seat| forfeit_of(seat));
        show_frame(this);
    }
    if forfeits != [(), ()] { winner = seats.find(|seat, i| forfeits[i] == ()); }
    if winner != () && winner !in seats { throw `${this.class()}.play must answer a seat or (), not ${winner}`; }
    let without_winner = if forfeits == [(), ()] { "A draw." } else { "Nobody wins." };
    this._verdict = if winner == () { without_winner } else { `${name_of(winner)} wins.` };
    #{ winner: if winner != () { seats.index_of(winner) }, forfeits: forfeits, record: this.record(names, forfeits) }
}
