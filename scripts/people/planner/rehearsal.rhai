//! How a search walks and acts in the imagination. A trial is `#{ value, read, changed }`, with the facts that it
//! read and changed, each `[object, name]`.

import "plan_search";

// Makes a step for the rest of the imagining. Answers whether it went as before.
fn plan_search._perform(step) {
    let planner = this.planner;
    for hop in step.route {
        if !succeeds(|| reusing(planner, "_walk", hop)) { return false; }
    }
    if step.send == () { return true; }
    let send = sole_instance("stand_ins").real_send(step.send);
    let before = fingerprint();
    send != () && succeeds(|| with_luck(step.luck, || attempted(planner, send))) && fingerprint() != before
}

private fn attempted(planner, send) {
    reusing(planner, "_attempt", send);
    true
}

private fn succeeds(action) {
    let answer = false;
    try { answer = action.call(); } catch { answer = false; }
    answer == true
}

// Tries a send where the planner is. If it left things to chance and came to nothing, it is tried with other luck.
// The trial's value is the state that it led to, or `()` if it changed nothing.
fn plan_search._try_send(send) {
    let planner = this.planner;
    let trial = ();
    for luck in ["usual", "high", "low"] {
        trial = rehearse(luck, || attempted(planner, send));
        trial.luck = luck;
        if !trial.has_thrown || !trial.changed.is_empty() { break; }
    }
    trial
}

// Calls `closure` as if the planner were at `place`, and each `[thing, holder]` of `placings` were so.
fn plan_search._supposing(place, placings, closure) {
    let planner = this.planner;
    imagine(|| {
        permitted(|| {
            put_inside(planner, place);
            for placing in placings {
                if !is_within(placing[1], placing[0]) { put_inside(placing[0], placing[1]); }
            }
        });
        closure.call()
    })
}

// Walks to `place` by the shortest way that lets the planner through, and there calls `closure`.
// Answers `#{ route, answer }`, or `#{ barriers }` if there is no such way. Each barrier is an obstacle.
fn plan_search._try_at(place, closure) {
    let me = this;
    let barriers = [];
    let barred = table();
    loop {
        let route = reusing(this, "_route", place, barred);
        if route == () { return #{ barriers: barriers }; }
        let result = imagine(|| me.follow(route) ?? #{ route: route, answer: closure.call() });
        if "hop" !in result { return result; }
        barred[[result.hop.from, result.hop.way]] = true;
        barriers.push(this.barrier_at(route, result.hop));
    }
}

/// Answers `#{ hop }` with the one that failed, or `()`.
private fn plan_search.follow(route) {
    let planner = this.planner;
    for hop in route {
        if !(this.may_walk(hop) && succeeds(|| reusing(planner, "_walk", hop))) { return #{ hop: hop }; }
    }
}

private fn plan_search.may_walk(hop) { this._is_willing(this.planner._send_for_hop(hop)) }

private fn plan_search.barrier_at(route, hop) {
    let me = this;
    let send = this.planner._send_for_hop(hop);
    let trial = this._supposing(hop.from, [], || me._try_send(send));
    let wanted = [[this.planner, "@holder"]];
    #{ place: hop.from, send: send, tools: [], read: trial.read, wanted: wanted, command: `go ${hop.way}` }
}

fn plan_search._is_willing(send) {
    !has_users_method(this.planner, "is_willing", 1)
        || this.planner.is_willing(sole_instance("rulebook").action_for(this.planner, send)) != false
}

// The hops, each `#{ from, way, to }`, of a shortest way to `goal` that avoids the `barred` exits; or `()`.
fn plan_search._route(goal, barred) {
    let start = this.planner.location();
    if start == () || goal == () { return; }
    let arrivals = table();
    arrivals[start] = [];
    let frontier = vector([start]);
    while goal !in arrivals && !frontier.is_empty() {
        let place = frontier.shift();
        for way in place.exits() {
            let next = place.neighbor_towards(way);
            if next in arrivals || !exists(next) || !barred.is_empty() && [place, way] in barred { continue; }
            arrivals[next] = [place, way];
            frontier.push(next);
        }
    }
    if goal !in arrivals { return; }
    let route = [];
    while goal != start {
        route.push(#{ from: arrivals[goal][0], way: arrivals[goal][1], to: goal });
        goal = arrivals[goal][0];
    }
    route.reverse();
    route
}

// The steps with fresh routes, as far as they are needed to reach the goal; or `()` if they do not reach it.
fn plan_search._rehearse_plan(steps) {
    let me = this;
    imagine(|| {
        let rerouted = [];
        for step in steps {
            if me._is_goal_reached() { break; }
            step = me.rerouted(step);
            if step == () || !me._perform(step) { return; }
            if step.send != () || !step.route.is_empty() { rerouted.push(step); }
        }
        if me._is_goal_reached() { rerouted }
    })
}

/// The thing that a step is about may have moved, and with it the place to do the step.
private fn plan_search.rerouted(step) {
    if step.site != () && exists(step.site) { step.place = this._place_of(step.site); }
    let route = step.route;
    let here = this.planner.location();
    let ends = if route.is_empty() { [here, here] } else { [route[0].from, route[-1].to] };
    let still_leads = ends == [here, step.place];
    if still_leads && this.stage == "shortening" { return step; }
    step.route = this._try_at(step.place, || true).route;
    if step.route != () { step }
}

fn plan_search._place_of(object) { this.planner._place_of(object) }
