//! Finds a plan by imagining it: take a move that helps, go on from there, and back out of a dead end.
//!
//! A step is `#{ place, route, send, command, luck }`: walk to a place, and there make a send.
//! `obstacles` finds the moves that help, `ideas` what can be done with each thing, and `rehearsal` tries them.

import "ideas";
import "obstacles";
import "reasons";
import "rehearsal";
import "shortening";
import "stand_ins";

const MOST_STEPS_IN_A_PLAN = 40;
// A goal that takes more steps of script than this to reach is taken to be impossible.
const MOST_EFFORT = 8000000;

/// Thinks for about `effort` steps. Answers `()` if it needs longer; or else `#{ steps, facts }`, where the facts are
/// those that the plan counts on; or `#{ reason, facts }`, where they are those that stand in the way.
fn plan_search.advance(effort) {
    let start = steps_left();
    this.stop_at = start - effort;
    loop {
        switch this.stage {
            "checking" => this.check_old_plan(),
            "searching" => this.search(),
            "shortening" => this._shorten(),
        }
        if this.stage == "found" { return #{ steps: this.steps, facts: this._facts_counted_on() }; }
        let is_hopeless = this.stage == "searching" && this.spent + start - steps_left() > global::MOST_EFFORT;
        if this.stage == "stuck" || is_hopeless { return #{ reason: this.reason(), facts: this.facts.keys() }; }
        if steps_left() <= this.stop_at { break; }
    }
    this.spent += start - steps_left();
    return;
}

/// When the world has changed under a plan, most of it may still do.
private fn plan_search.check_old_plan() {
    let rerouted = if !this.steps.is_empty() { this._rehearse_plan(this.steps) };
    this.steps = rerouted ?? [];
    this.stage = if rerouted == () { "searching" } else { "shortening" };
}

/// The world is put back afterwards, the search's slots with it, so what was learnt is carried out by hand.
private fn plan_search.search() {
    let me = this;
    if this.phrases == () { this.phrases = this._distinct_phrases(this.planner.verbs_to_try()); }
    let learnt = imagine(|| {
        me.go_deeper();
        me.knowledge()
    });
    this.steps = learnt.steps;
    this.stage = learnt.stage;
    this.visited = learnt.visited;
    this.notes = learnt.notes;
    this.reasons = learnt.reasons;
    this.facts = learnt.facts;
}

private fn plan_search.knowledge() {
    #{
        steps: this.steps, stage: this.stage, visited: this.visited, notes: this.notes, reasons: this.reasons,
        facts: this.facts,
    }
}

private fn plan_search.go_deeper() {
    this.visited[fingerprint()] = true;
    for (step, i) in this.steps {
        // The real world has moved on since the last tick.
        if !this._perform(step) { return this.steps.truncate(i); }
    }
    this.has_learnt = false;
    while !this._is_goal_reached() {
        let move = if this.steps.len() < global::MOST_STEPS_IN_A_PLAN { this._next_move() };
        if move == () { return this.back_out(); }
        if "is_postponed" in move { return; }
        this.visited[move.remove("state")] = true;
        if !this._perform(move) { return; }
        this.steps.push(move);
        this.has_learnt = true;
    }
    this.stage = "shortening";
}

/// The first dead end is as far as the likeliest plan gets, so it tells best what is in the way.
private fn plan_search.back_out() {
    if this.reasons.is_empty() { this.reasons = this._word_obstacles(); }
    if this.steps.is_empty() { this.stage = "stuck"; } else { this.steps.pop(); }
}

private fn plan_search.reason() {
    if this.reasons.is_empty() { "Nothing that can be done brings the goal nearer." } else { joined(this.reasons, " ") }
}

// The search stops only when it has got somewhere, or it would start from the same place at every tick.
fn plan_search._is_out_of_effort() { this.has_learnt && steps_left() <= this.stop_at }

fn plan_search._is_goal_reached() { this.planner.has_reached(this.goal) }
