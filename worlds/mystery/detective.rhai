//! The player, who is a witness too, and so can accuse someone only on what has been seen or heard.

import "people/witness";
import "case";
import "props";

class("sleuth", "witness", #{ memory_span: 60 });

const UPSTAIRS = ["Landing", "Linen Room"];

/// Until there is a crime, a guest stays downstairs.
fn sleuth.why_not_go(way) {
    let is_upstairs = this.location().neighbor_towards(way)?.name() in global::UPSTAIRS;
    if is_upstairs && !the("case").is_open() { return "Nobody will try for the sapphire with you upstairs. Wait."; }
    super.why_not_go(way)
}

/// Until there is a crime, a guest leaves things where they are.
fn sleuth.why_not_take(thing) {
    super.why_not_take(thing) ?? if !the("case").is_open() { "Better to leave it, and see who comes for it." }
}

/// Clues are the last thing to be forgotten.
fn sleuth.is_news(event) { is_clue(event) && event.who != this }

/// Scores for evidence.
fn sleuth.on_learn(event) {
    if !this.is_news(event) || !instance_of(event.who, "suspect") { return; }
    if event.source != () { award(10, "hearing a clue"); }
    if event.thing == the("sapphire") { award(10, "learning who had the sapphire"); }
}

/// The clues that the detective has against `person`.
fn sleuth.evidence_against(person) { this.recall(#{ who: person }).filter(|event| is_clue(event)) }

/// Ends the game, one way or the other.
fn sleuth.accuse(person) {
    if refused(this.why_not_accuse(person), this) { return false; }
    if !person.is_guilty() {
        this.lose_game(`${person.name()} wanted a light to find the port by, and has the bottle to prove it.`
            + "\nWhile you are apologizing, somebody starts a car in the lane.");
        return true;
    }
    award(50, "naming the thief");
    narrate("You say what you know, in order, and do not raise your voice.");
    person.say(person.confession());
    this.win_game(if is_within(the("sapphire"), this) {
        "Lady Ashcombe has her sapphire back by breakfast. She says that she knew all along."
    } else {
        "The thief will not say where the sapphire is. Lady Ashcombe pays half your fee."
    });
    true
}
verb("sleuth.accuse", ["accuse {person}", "denounce {person}", "arrest {person}"]);

/// Why the detective cannot accuse `person`, or `()`.
fn sleuth.why_not_accuse(person) {
    if person == this { return "You have an excellent alibi."; }
    if !the("case").is_open() { return "So far as anyone knows, nothing has been stolen yet."; }
    if !instance_of(person, "suspect") { return "Lady Ashcombe named three people, and that is not one of them."; }
    if this.evidence_against(person).is_empty() {
        `You have nothing against ${person.name()} but a feeling. Find somebody who saw something.`
    }
}

/// Goes over the clues so far.
fn sleuth.review() {
    let me = this;
    let clues = this.recall().filter(|event| me.is_news(event)).map(|event| me.word_event(event, ()));
    narrate(if clues.is_empty() { "Your notebook is blank so far." } else { joined(["Your notes:"] + clues, "\n  ") });
    true
}
verb("sleuth.review", ["notes", "read notes", "clues", "evidence", "notebook"], #{ listed: false });

/// Why the detective cannot accuse `person` of anything, or `()`.
fn sleuth.why_not_accuse_of(person, crime) { this.why_not_accuse(person) }

/// Whatever the `crime` is called, there is only the one.
fn sleuth.accuse_of(person, crime) { this.accuse(person) }
verb("sleuth.accuse_of", "accuse {person} of {crime:text}", #{ listed: false });

/// Reads Lady Ashcombe's note again.
fn sleuth.reread() {
    narrate("\"*Somebody in my house means to have my sapphire. It is Crane, or the Major, or my niece.*\"");
    true
}
verb("sleuth.reread", [
    "read note", "read the note", "read letter", "x note", "examine note", "examine the note", "look at note",
    "look at the note", "suspects",
], #{ listed: false });

install_object(make_sleuth("detective").describe("Damp about the ankles, and paying attention."), the("Hall"));
