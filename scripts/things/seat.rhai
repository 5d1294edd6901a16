//! Scenery to sit, lie or stand on; or in, if it is made with `preposition: "in"`. It takes one person.
//! Whoever is on it is still in its place, and gets off by leaving.

import "scenery";

class("seat", "scenery", #{ preposition: "on", occupant: (), posture: () });

/// "on" or "in".
fn seat.preposition() { this.preposition }

/// Who is on it, or `()`.
fn seat.occupant() { if exists(this.occupant) && this.occupant.location() == this.location() { this.occupant } }

/// "sit", "lie" or "stand"; or `()` while nobody is on it.
fn seat.posture() { if this.occupant() != () { this.posture } }

/// Whether `person` is on it.
fn seat.seats_person(person) { this.occupant() == person }

/// Has `person` sit on it.
fn seat.sit_on(person) { this.receive(person, "sit") }
verb("seat.sit_on", [
    "sit on {this}", "sit in {this}", "sit down on {this}", "sit down in {this}", "enter {this}", "board {this}",
    "get on {this}", "get in {this}", "get into {this}", "get onto {this}", "climb in {this}", "climb into {this}",
]);

/// Why `person` cannot sit on it, or `()`.
fn seat.why_not_sit_on(person) { this.why_not_receive(person, "sit") }

/// Has `person` lie on it.
fn seat.lie_on(person) { this.receive(person, "lie") }
verb("seat.lie_on", ["lie on {this}", "lie in {this}", "lie down on {this}", "lie down in {this}"]);

/// Why `person` cannot lie on it, or `()`.
fn seat.why_not_lie_on(person) { this.why_not_receive(person, "lie") }

/// Has `person` stand on it.
fn seat.stand_on(person) { this.receive(person, "stand") }
verb("seat.stand_on", ["stand on {this}", "stand in {this}", "climb on {this}", "climb onto {this}"]);

/// Why `person` cannot stand on it, or `()`.
fn seat.why_not_stand_on(person) { this.why_not_receive(person, "stand") }

private fn seat.receive(person, posture) {
    if refused(ask(this, `why_not_${posture}_on`, person), person) { return false; }
    let former = seat_under(person);
    if former !in [(), this] && !former.get_off(person) { return false; }
    this.occupant = person;
    this.posture = posture;
    recount(person, `${posture}_on`, #{ thing: this, preposition: this.preposition });
    person.report(posture, #{ thing: this });
    true
}

private fn seat.why_not_receive(person, posture) {
    let occupant = this.occupant();
    if occupant == person && posture == this.posture { return sentence("already_there", person); }
    let is_shut = this.preposition == "in" && !this.shows_contents();
    person.why_not_reach(this) ?? if is_shut { sentence("closed", person, this) }
        ?? if occupant !in [(), person] { sentence("seat_taken", person, this, occupant) }
}

/// Has `person` get off it.
fn seat.get_off(person) {
    if refused(this.why_not_get_off(person), person) { return false; }
    this.vacate();
    recount(person, if this.preposition == "in" { "get_out" } else { "get_off" }, this);
    person.report("get_off", #{ thing: this });
    true
}
verb("seat.get_off", ["get off {this}", "get out of {this}", "get down from {this}", "leave {this}", "exit {this}"]);

/// Why `person` cannot get off it, or `()`.
fn seat.why_not_get_off(person) {
    if !this.seats_person(person) { sentence("not_seated", person, #{ thing: this, preposition: this.preposition }) }
}

/// It is free again when its occupant walks away.
fn seat.notice(event) { if event.what == "leave" && event.who == this.occupant { this.vacate(); } }

private fn seat.vacate() {
    this.occupant = ();
    this.posture = ();
}
