//! A person's turn of play: the command's sends, the tick, and the end of the game.

import "following";
import "rules";
import "everyday_answers";

/// Makes the sends that one command stands for, and lets the clock tick.
/// A send that asks a question with `after_line` leaves the turn open, until `end_turn`.
fn person.take_turn_with(sends) {
    let turn = this._make_sends(sends);
    if turn.takes_time { this._pass_time(); }
    turn.is_done
}

// Answers `#{ is_done, takes_time }`. If a question or the game's end cuts the turn short, `is_done` is `()`.
fn person._make_sends(sends) {
    let takes_time = sends.is_empty();
    let is_done = true;
    for send in sends {
        if !is_in_play(this) { return #{ takes_time: false }; }
        let light = this._light();
        let outcome = sole_instance("rulebook").attempt_command(this, send);
        if is_waiting_for_line() || !exists(this) { return #{ takes_time: false }; }
        this._notice_changes(light);
        this.tell_result(outcome.result);
        takes_time |= outcome.takes_time;
        is_done &= outcome.is_done;
    }
    #{ is_done: is_done, takes_time: takes_time && is_in_play(this) }
}

/// Ends a turn that a question left open: shows `result` as the command's, and lets the clock tick.
fn person.end_turn(result) {
    this._notice_outcome();
    this.tell_result(result);
    if is_in_play(this) { this._pass_time(); }
}

/// Shows what a command answered, as the assignment does. A story shows nothing.
fn person.tell_result(result) {
    if hearers().is_empty() { return; }
    let me = this;
    privately(me, || me._narrator().tell_result(me, result));
}

/// Ends the game in a win for this person.
fn person.win_game(text) { this._end_game("won", text); }

/// Ends the game in a loss for this person.
fn person.lose_game(text) { this._end_game("lost", text); }

/// Whether the person has won. Override it, and the game ends as soon as it is true after a command or a tick.
fn person.has_won() { this._fate == "won" || this.fate == "won" && is_library_slot("fate") }

/// Whether the person has lost. An override ends the game, as one of `has_won` does.
fn person.has_lost() { this._fate == "lost" || this.fate == "lost" && is_library_slot("fate") }

// Takes a turn, and answers whether it all went through, so that the next command can follow.
fn person._play_turn(sends) {
    let is_refused = this.take_turn_with(sends) == false;
    if is_refused && is_in_play(this) { note_slip(true); }
    !is_refused && is_in_play(this) && !is_waiting_for_line()
}

fn person._pass_time() {
    let light = this._light();
    // A served world's clock goes by the wall.
    if !is_served() { tick(); }
    if is_in_play(this) { this._player()?._lead_followers(); }
    if is_in_play(this) { this._notice_changes(light); }
}

// Where the person is, and whether there is light there.
fn person._light() {
    let here = this.location();
    [here, here?.is_lit()]
}

// Tells each player what a send or a tick has changed for them. `light` is how things were for this person.
fn person._notice_changes(light) {
    this._notice_outcome();
    this._notice_light(light);
    if has_seated_players() { this._tell_fellows(this._fellow_players(light[0])); }
}

fn person._notice_light(before) {
    let here = this.location();
    let is_lit = here?.is_lit();
    if here != before[0] || is_lit == before[1] { return; }
    let me = this;
    if is_lit { this.look(); } else { privately(me, || me._narrator().tell(me, "darkness_falls", #{})); }
}

// Only an override of `has_won` or `has_lost` can be true while no fate is recorded.
fn person._notice_outcome() {
    let fate = if this.has_won() == true { "won" } else if this.has_lost() == true { "lost" };
    if fate == () || this._recorded_fate() != () || !is_played(this) { return; }
    this._set_fate(fate);
    this._tell_ending();
}

fn person._end_game(fate, text) {
    if this._fate() != () || this._recorded_fate() == "won" { return; }
    this._set_fate(fate);
    narrate_privately(this, text);
    if is_played(this) { this._tell_ending(); }
}

fn person._tell_ending() {
    let me = this;
    privately(me, || me._narrator().tell_ending(me, me._recorded_fate()));
    if !is_served() { return fall_silent(true, me); }
    if me._recorded_fate() == "lost" { me._start_again(); }
}

// `served/reception` knows where.
fn object._start_again() {}

// "won" or "lost" once play is over, and until then `()`. In a served world, play goes on.
fn person._fate() { if (this.fate != () || this._fate != ()) && !is_served() { this._recorded_fate() } }

// It is in the slot `fate`, unless a subclass has declared that slot for something else.
fn person._recorded_fate() { if this.fate != () && is_library_slot("fate") { this.fate } else { this._fate } }

fn person._set_fate(fate) { if is_library_slot("fate") { this.fate = fate; } else { this._fate = fate; } }

private fn is_in_play(person) { exists(person) && person._fate() == () }
