//! A knockout of eight, in which neighbours meet over five games and the earlier entrant advances on a tie.

import "games/console";
import "player";
import "referee";

class("rps_tournament", "object", #{ entrants: 8, games: 5 });

/// Answers the winner among `kinds`, the names of player classes.
fn rps_tournament.run(referee, kinds) {
    if kinds.len() != this.entrants {
        wrong_call(`a tournament needs ${this.entrants} names, not ${kinds.len()}`);
    }
    while kinds.len() > 1 {
        let winners = [];
        for i in range(0, kinds.len(), 2) { winners.push(this.winner_of(referee, kinds[i], kinds[i + 1])); }
        kinds = winners;
    }
    kinds[0]
}

/// Each match has new players, so that every sequence starts again.
private fn rps_tournament.winner_of(referee, first, second) {
    let players = [first, second].map(|kind| admit_player(class_of_kind(kind, "rps_player", #{}), kind));
    let outcomes = referee.ref_match(players[0], players[1], this.games);
    for player in players { destroy(player); }
    if outcomes.filter(|it| it == "L").len() > outcomes.filter(|it| it == "W").len() { second } else { first }
}
