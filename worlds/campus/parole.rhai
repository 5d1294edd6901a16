//! The officer will play a prisoner at Rock, Paper, Scissors, through the hatch in the jail's door.

import "games/rps";
import "things/scenery";
import "cast";

class("campus_hatch", "scenery", #{ referee: (), prisoner: (), officer: () });

/// Seats the referee and the two sides.
fn campus_hatch.init() {
    this.referee = make_referee("custody-referee");
    this.prisoner = make_human_player("prisoner-hand");
    this.officer = make_crescendo("officer-hand");
}

/// Plays one game for `person`, who goes free on a win.
fn campus_hatch.play_for_release(person, move) {
    if refused(this.why_not_play_for_release(person, move), person) { return false; }
    this.prisoner.read_moves(`1 ${move}`);
    let outcome = this.referee.ref_game(this.prisoner, this.officer);
    narrate(`Officer Krumpke's hand comes through the hatch: ${move_name(this.referee.last_moves()[1])}.`);
    narrate(switch outcome {
        "W" => "\"Fair and square,\" he sighs, and marches you out. "
            + "\"Get dressed. Your things are in the lost-and-found.\"",
        "L" => "\"The long arm of the law,\" he says. He seems a creature of habit.",
        _ => "\"Hung jury. Again?\"",
    });
    if outcome == "W" { person.move_to(the("green")); }
    outcome == "W"
}

/// For a prisoner: the latest throws, and a button for each move.
fn campus_hatch.picture() {
    if current_player() == () || !current_player().can_reach(this) { return; }
    let hands = hands_picture(["You", "Officer"], this.referee.last_moves());
    [#{ heading: "One win sets you free" }, hands, throw_buttons()]
}

/// Why `person` cannot play that move, or `()`.
fn campus_hatch.why_not_play_for_release(person, move) {
    if !person.can_reach(this) { return "The officer plays only with prisoners"; }
    if move !in ["rock", "paper", "scissors"] { "The officer knows only rock, paper and scissors" }
}

/// Shows rock to the officer, from jail.
fn person.show_rock() { the("door-hatch").play_for_release(this, "rock") }
verb("person.show_rock", ["throw rock", "play rock", "rock"]);

/// Why the person cannot show rock, or `()`.
fn person.why_not_show_rock() { the("door-hatch").why_not_play_for_release(this, "rock") }

/// Shows paper to the officer, from jail.
fn person.show_paper() { the("door-hatch").play_for_release(this, "paper") }
verb("person.show_paper", ["throw paper", "play paper", "paper"]);

/// Why the person cannot show paper, or `()`.
fn person.why_not_show_paper() { the("door-hatch").why_not_play_for_release(this, "paper") }

/// Shows scissors to the officer, from jail.
fn person.show_scissors() { the("door-hatch").play_for_release(this, "scissors") }
verb("person.show_scissors", ["throw scissors", "play scissors", "scissors"]);

/// Why the person cannot show scissors, or `()`.
fn person.why_not_show_scissors() { the("door-hatch").why_not_play_for_release(this, "scissors") }

install_object(make_campus_hatch("door-hatch", #{
    description: "A notice says that prisoners may play the officer for their release: throw rock, paper or scissors.",
    aliases: ["notice", "officer"],
}), the("jail"));
offer_picture(the("door-hatch"));
the("officer-krumpke").learn_topic("parole", "Beat me at Rock, Paper, Scissors through the hatch, and you walk.");
