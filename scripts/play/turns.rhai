//! A turn of play: the command's sends, the tick, and the end of the game.

import "rules";
import "everyday_answers";

/// Makes the sends that one command stands for, and lets the clock tick.
/// A send that asks a question with `after_line` leaves the turn open, until `end_turn`.
fn person.take_turn_with(sends) {
    let takes_time = sends.is_empty();
    let is_done = true;
    for send in sends {
        if !is_in_play(this) { return; }
        let light = light_around(this);
        let outcome = if "ordered" in send { attempt_order(this, send) } else { attempt_action(this, send) };
        if is_waiting_for_line() || !exists(this) { return; }
        tell_change_of_light(this, light);
        this.tell_result(outcome.result);
        takes_time |= outcome.takes_time;
        is_done &= outcome.is_done;
    }
    if takes_time { pass_time(this); }
    is_done
}

/// Has `player` take a turn, and answers whether it all went through, so that the next command can follow.
fn play_turn(player, sends) { player.take_turn_with(sends) != false && is_in_play(player) && !is_waiting_for_line() }

/// Ends a turn that a question left open: shows `result` as the command's, and lets the clock tick.
fn person.end_turn(result) {
    this.tell_result(result);
    pass_time(this);
}

/// Shows what a command answered, as the assignment does. A story shows nothing.
fn person.tell_result(result) {
    if result != () && !is_story() { narrate(`< Result: ${in_words(result)}>`); }
}

private fn pass_time(player) {
    if !is_in_play(player) { return; }
    let light = light_around(player);
    tick();
    if is_in_play(player) { tell_change_of_light(player, light); }
}

private fn light_around(person) {
    let here = person.location();
    [here, here?.is_lit()]
}

private fn tell_change_of_light(person, before) {
    let now = light_around(person);
    if now[0] != before[0] || now[1] == before[1] { return; }
    if now[1] { person.look(); } else { tell_sentence(sentence("darkness_falls", person), person); }
}

/// "won", "lost", or `()` while the game goes on.
fn fate_of(person) { kept(person, "fate") }

private fn is_in_play(person) { exists(person) && kept(person, "fate") == () }

/// Ends the game in a win for this person.
fn person.win_game(text) { end_game(this, "won", text); }

/// Ends the game in a loss for this person.
fn person.lose_game(text) { end_game(this, "lost", text); }

/// Whether the person has won.
fn person.has_won() { fate_of(this) == "won" }

/// Whether the person has lost.
fn person.has_lost() { fate_of(this) == "lost" }

private fn end_game(person, fate, text) {
    if fate_of(person) != () { return; }
    keep(person, "fate", fate);
    narrate(text);
    if person != current_player() { return; }
    if is_story() && keeps_score() { tell_score(person); }
    tell_sentence(sentence(fate, person), person);
    fall_silent(true);
}
