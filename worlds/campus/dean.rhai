//! Confers a degree, and so the game, on a streaker in a gown who hands in the thesis.

import "things/wearable";

class("campus_dean", "person");

/// Takes the thesis, and only from someone who is ready to graduate.
fn campus_dean.why_not_accept(thing, giver) {
    if thing != the("thesis") { return "The Dean accepts only theses, and gifts large enough to name a building"; }
    if !the("bronze-bart").has_witnessed(giver) {
        return "The Dean finds no streak on your record: undress at the Recursa and run to the statue";
    }
    if giver.responds_to("is_dressed") && !giver.is_dressed() {
        return "The Dean, addressing the ceiling, suggests that you get dressed";
    }
    if !giver.is_wearing(the("gown")) { "The Dean cannot perceive anyone who is not wearing a gown" }
}

/// Graduates the giver.
fn campus_dean.receive(thing, giver) {
    this.say("Yes, that feels about the right weight. Congratulations!");
    if giver.is_wearing(the("traffic-cone")) { this.say("And in the cone, too. Summa cone laude."); }
    giver.win_game("You are a Bachelor of Science. Before you reach the door, the alumni office has asked for money.");
}
