//! Stands for an entrant's player, who is in another world. If that player fails, it forfeits and the game stops.

import "games/fair_play";

class("match_seat", "object", #{ game: (), number: 0, _forfeit: () });

/// Passes a message on to the player, and answers what it does.
fn match_seat.no_method(message, args) {
    show_frame(this.game);
    let reply = relay(this.number, message, args);
    if "error" in reply { this.forfeit(reply.error); }
    this.game.note(`${this.name()}: ${message} ${args} => ${in_brief(reply.value)}`);
    reply.value
}

/// Ends the game as a loss for this seat.
fn match_seat.forfeit(reason) {
    this._forfeit = this._forfeit ?? joined(`${reason}`.split(), " ");
    throw reason;
}

/// Why a seat has forfeited, or `()`.
fn forfeit_of(seat) { seat._reason_for_forfeit() }

fn match_seat._reason_for_forfeit() { this._forfeit }
