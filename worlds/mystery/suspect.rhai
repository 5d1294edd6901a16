//! Someone who might be the thief. The guilty one is given a goal, and works out the rest alone.

import "people/routine_keeper";
import "resident";

class("suspect", ["routine_keeper", "resident"], #{ hiding_place: () });

/// Sets out to steal the sapphire, and to hide it in `hiding_place`.
fn suspect.turn_thief(hiding_place) { this.hiding_place = hiding_place; }

/// Whether this is the thief.
fn suspect.is_guilty() { this.hiding_place != () }

/// The theft comes before the routine.
fn suspect.urgent_goal() { if this.is_guilty() && !the("case").is_theft_done() { "has_hidden_sapphire" } }

/// The thief's goal.
fn suspect.has_hidden_sapphire() { holder_of(the("sapphire")) == this.hiding_place }

/// The thief shuts the lid, and gets rid of the tools.
fn suspect.on_success(goal) {
    if goal != "has_hidden_sapphire" { return; }
    this.try_to("close", this.hiding_place);
    for tool in this.get_possessions() { this.try_to("drop", tool); }
    the("case").note_theft();
}

/// The innocent tell all, and the thief leaves things out.
fn suspect.will_tell(event, hearer) { !this.is_guilty() || event.who != this && !is_clue(event) }

/// What anyone says when asked for an alibi is no proof, so the thief says it too.
fn suspect.alibi(reply) { #{ text: "Where have you been this evening?", reply: reply, when: "knows_of_theft" } }
