//! A planner whose goals go by the time of day. Something urgent comes first, and then the routine goes on.

import "planner";
import "places/time_of_day";

/// The `routine` maps times such as "8:00" to goals. Each holds until the next, and `()` is time off.
class("routine_keeper", "planner", #{ routine: #{}, _is_urgent: false, _entry: (), _is_entry_done: false });

/// Gives the person a goal for a time of day.
fn routine_keeper.schedule(time, goal) {
    minutes_in(time);
    if goal != () { this._check_goal(goal); }
    this.routine[time] = goal;
}

/// The goal that the routine has for now, or `()`.
fn routine_keeper.routine_goal() { this.routine[this._time_in_force() ?? ""] }

/// A goal that comes before the routine for as long as this answers it, or `()`. It is asked at each tick.
fn routine_keeper.urgent_goal() {}

/// Puts the routine aside until `goal` is reached, or is found to be impossible.
fn routine_keeper.pursue(goal) {
    super.pursue(goal);
    this._is_urgent = goal != ();
}

/// Takes up the goal that is due, and works towards it.
fn routine_keeper.clock_tick() {
    if !is_played(this) { this._choose_goal(); }
    super.clock_tick();
}

fn routine_keeper._choose_goal() {
    if this._is_urgent && this.is_stuck() { this.pursue(()); }
    let urgent = this.urgent_goal();
    if this._is_urgent && urgent == () { return; }
    let goal = urgent ?? this._due_goal();
    if goal != () && this.has_reached(goal) {
        if urgent == () { this._is_entry_done = true; }
        goal = ();
    }
    if goal != this.goal() { super.pursue(goal); }
    this._is_urgent = false;
}

// Being somewhere lasts, so the person goes back there. Any other goal is reached once.
fn routine_keeper._due_goal() {
    let time = this._time_in_force();
    let now = the("clock").time();
    let is_new_day = now > 0 && this.routine.len() == 1 && has_just_struck(time, now);
    if time != this._entry || is_new_day {
        this._entry = time;
        this._is_entry_done = false;
    }
    let goal = this.routine_goal();
    if !this._is_entry_done || type_of(goal) == "map" && goal.holds == () { goal }
}

private fn has_just_struck(time, tick) { minutes_since(time, tick) < minutes_since(time, tick - 1) }

private fn minutes_since(time, tick) { (minute_of_day(tick) - minutes_in(time) + 1440) % 1440 }

// The latest time in the routine that has come. Before the first of the day, yesterday's last still holds.
fn routine_keeper._time_in_force() {
    let now = the("clock").time();
    let latest = ();
    let least = 0;
    for time in this.routine.keys() {
        let since = minutes_since(time, now);
        if latest == () || since < least {
            latest = time;
            least = since;
        }
    }
    latest
}

fn routine_keeper._mind() {
    let me = this;
    let routine = this.routine;
    let in_force = this._time_in_force();
    let times = routine.keys();
    times.sort(|a, b| minutes_in(a) - minutes_in(b));
    let mark = |time| if time == in_force { " (now)" } else { "" };
    let lines = times.map(|time| `${time} ${me._word_goal(routine[time])}${mark.call(time)}`);
    super._mind() + [[`routine, at ${time_of_day()}`] + lines]
}
