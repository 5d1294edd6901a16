//! A person who reaches a goal with the world's own verbs, one action a tick. `planner/` has the search.
//!
//! A goal is `#{ holds: thing }`, `#{ at: place }`, both in one map, or the name of a method that answers true or
//! false. `holds` may be a list, and `at` a person or a thing to be with.

import "planner/search";

/// `effort` is how many steps of script a planner may spend on thinking in one tick.
class("planner", "person", #{ effort: 300000, _goal: (), _plan: (), _search: (), _block: (), _watch: () });

// A stuck planner thinks again when something in its way changes, but waits longer each time, up to this many ticks.
const LONGEST_WAIT = 16;
const MILLION = 1000000;

/// Works towards `goal` from the next tick on, in place of any other. `()` gives up.
fn planner.pursue(goal) {
    if goal != () { this._check_goal(goal); }
    this._goal = goal;
    this._block = ();
    this._drop_plan();
}

/// What the planner is working towards, or `()`.
fn planner.goal() { this._goal }

/// Whether `goal` is so now.
fn planner.has_reached(goal) {
    if type_of(goal) == "string" { return ask(this, goal) == true; }
    for thing in things_wanted_by(goal) {
        if !exists(thing) || !is_within(thing, this) { return false; }
    }
    goal.at == () || exists(goal.at) && this.location() == this._place_of(goal.at)
}

/// Whether no way to the goal has been found.
fn planner.is_stuck() { this._block != () }

/// Answer `false` to rule out an `action`, which is as a rule gets it. That gives a character scruples.
fn planner.is_willing(action) { true }

/// The phrases of the verbs that a plan may use, besides walking and whatever has a rule.
fn planner.verbs_to_try() {
    let idle = ["examine", "go", "inventory", "look", "talk_to", "wait"];
    let is_useful = |it| if it.is_from_library { it.is_listed && it.message !in idle } else { true };
    sole_instance("command_reader").usable_by(this, verbs()).filter(is_useful)
}

/// A hook: the goal has just been reached, and there is no goal now.
fn planner.on_success(goal) {}

/// A hook: no way to the goal can be found. `reason` is text. The planner keeps the goal, and waits for a change.
fn planner.on_stuck(goal, reason) {}

/// The steps that are left, one to a line, or else what blocks them. It thinks the plan out if need be.
fn planner.plan() {
    if this._goal == () { return "There is no goal."; }
    if this.has_reached(this._goal) { return "The goal is reached."; }
    let outlook = this._outlook();
    if outlook.steps == () { return `Stuck: ${outlook.reason}`; }
    joined(step_lines(outlook.steps).map(|line, i| `${i + 1}. ${line}`), "\n")
}

/// Takes one action towards the goal, if there is one.
fn planner.clock_tick() {
    super.clock_tick();
    if exists(this) && this._goal != () && !is_played(this) && !this._is_detained() { this._work_towards(this._goal); }
}

/// Someone with a goal does not wander.
fn planner.wander() { this._goal == () && super.wander() }

fn planner._check_goal(goal) {
    if type_of(goal) == "string" {
        if !has_method(this, goal) { throw `the goal "${goal}" must be the name of a method of ${this.name()}'s`; }
        return;
    }
    let shapes = "#{ holds: thing }, #{ at: place } or a method's name";
    if type_of(goal) != "map" || goal.is_empty() { throw `a goal is ${shapes}, not ${in_words(goal)}`; }
    let stranger = goal.keys().find(|it| it !in ["holds", "at"]);
    if stranger != () { throw `a goal has no "${stranger}"; it is ${shapes}`; }
    for thing in things_wanted_by(goal) {
        if !instance_of(thing, "thing") { throw `a goal holds a thing, and ${not_one(thing)}`; }
    }
    if "at" in goal && !instance_of(goal.at, "place") && !instance_of(goal.at, "physical_object") {
        throw `a goal is at a place, a person or a thing, and ${not_one(goal.at)}`;
    }
    if "holds" in goal && goal.holds == () { throw "a goal holds a thing, and () is not one"; }
}

fn planner._work_towards(goal) {
    if !this.has_reached(goal) {
        this._reconsider(goal);
        if this._search != () { this._think(goal); }
        if this._plan != () && this._goal == goal { this._take_action(); }
    }
    if exists(this) && this._goal == goal && this.has_reached(goal) {
        this.pursue(());
        this.on_success(goal);
    }
}

// Starts a search, unless one is under way or nothing that matters has changed.
fn planner._reconsider(goal) {
    if this._search != () { return; }
    if this._block != () && this._block.wait > 0 {
        this._block.wait -= 1;
        return;
    }
    if this._watch != () && this._watch.fingerprint == this._fingerprint(this._watch.facts) { return; }
    let steps = this._plan ?? [];
    this._drop_plan();
    this._search = make_plan_search(#{ planner: this, goal: goal, steps: steps });
}

// A thing that has just been made may be just what a stuck planner needs.
fn planner._fingerprint(facts) { [fingerprint(facts), if this._block != () { objects("thing").len() }] }

fn planner._keep_watch(facts) { this._watch = #{ facts: facts, fingerprint: this._fingerprint(facts) }; }

fn planner._think(goal) {
    let search = this._search;
    let effort = min(this.effort, steps_left() / 3);
    // A round number of steps makes the thinking the same whatever came before it in the turn, so it can be reused.
    let steps = steps_left();
    if steps > 2 * global::MILLION { steps -= steps % global::MILLION; }
    let outlook = with_steps(steps, || reusing(search, "advance", effort));
    if outlook == () { return; }
    this._drop_plan();
    if outlook.steps != () {
        this._block = ();
        this._plan = outlook.steps;
        return this._keep_watch(outlook.facts);
    }
    let earlier = this._block;
    let wait = if earlier == () { 0 } else { min(2 * earlier.last_wait + 1, global::LONGEST_WAIT) };
    this._block = #{ reason: outlook.reason, wait: wait, last_wait: wait };
    this._keep_watch(outlook.facts);
    if earlier == () { this.on_stuck(goal, outlook.reason); }
}

// Walks through one exit of the first step's route, or at its end, makes its send.
fn planner._take_action() {
    let step = this._plan.get(0);
    if step == () { return this._drop_plan(); }
    let plan = this._plan;
    let is_done = if step.route.is_empty() { this._make_send(step) } else { this._walk(step.route[0]) };
    // A hook may have given the planner another goal.
    if !exists(this) || this._plan != plan { return; }
    if !is_done { return this._drop_plan(); }
    let is_finished = step.route.len() <= if step.send == () { 1 } else { 0 };
    if is_finished { this._plan.shift(); } else { this._plan[0].route.shift(); }
    if this._plan.is_empty() { return this._drop_plan(); }
    // The dice may not have fallen as they were imagined to.
    if is_finished && step.is_chancy { this._watch = (); } else { this._keep_watch(this._watch.facts); }
}

fn planner._walk(hop) {
    if this.location() != hop.from { return false; }
    this._attempt(this._send_for_hop(hop));
    exists(this) && this.location() == hop.to
}

fn planner._send_for_hop(hop) { #{ receiver: this, message: "go", args: [hop.way], nouns: #{ way: hop.way } } }

fn planner._make_send(step) {
    let send = real_send(step.send);
    send != () && this.location() == step.place && this._attempt(send)
}

fn planner._drop_plan() {
    if this._search != () { destroy(this._search); }
    this._search = ();
    this._plan = ();
    this._watch = ();
}

// The plan or the reason for there being none, as it is or as it would be once thought out.
fn planner._outlook() {
    let is_current = this._watch != () && this._watch.fingerprint == this._fingerprint(this._watch.facts);
    if is_current { return #{ steps: this._plan, reason: this._block?.reason }; }
    let facts = #{ planner: this, goal: this._goal, steps: this._plan ?? [] };
    hypothetically(|| {
        let search = make_plan_search(facts);
        let outlook = ();
        while outlook == () { outlook = search.advance(steps_left() / 3); }
        outlook
    })
}

private fn step_lines(steps) {
    let lines = [];
    for step in steps {
        if !step.route.is_empty() { lines.push(`go to ${name_of(step.place)}`); }
        if step.send != () { lines.push(step.command); }
    }
    lines
}

fn planner._word_goal(goal) {
    if type_of(goal) != "map" { return goal ?? "none"; }
    let parts = things_wanted_by(goal).map(|thing| `hold ${name_of(thing)}`);
    let preposition = if instance_of(goal.at, "place") { "at" } else { "with" };
    if goal.at != () { parts.push(`be ${preposition} ${name_of(goal.at)}`); }
    joined(parts, ", and ")
}

fn planner._mind() {
    let sections = [["goal", this._word_goal(this._goal)]];
    if this._goal != () { sections.push(["plan"] + this.plan().split("\n")); }
    sections + super._mind()
}

// For the search, which shares these.
fn planner._things_wanted_by(goal) { things_wanted_by(goal) }

private fn things_wanted_by(goal) {
    if goal.holds == () { [] } else if type_of(goal.holds) == "array" { goal.holds } else { [goal.holds] }
}

fn planner._place_of(object) { if instance_of(object, "place") { object } else { holder_of(object, "place") } }

private fn real_send(send) { sole_instance("stand_ins").real_send(send) }
