//! Improves a plan that works. The search tries whatever might help, and meets obstacles one at a time,
//! so its plan may have needless steps, and may go back to a place where it has been.

import "plan_search";

// Deals with one step, from the last to the first.
fn plan_search._shorten() {
    let at = this.steps.len() - 1 - this.next_to_shorten;
    if at < 0 || this.steps.len() == 1 {
        this.stage = "found";
        return;
    }
    let without = this.steps;
    let step = without.remove(at);
    // The last step has just been seen to reach the goal.
    let shorter = if this.next_to_shorten > 0 { this._rehearse_plan(without) ?? this.without_undoing(step, without, at) };
    if shorter != () {
        this.steps = shorter;
        return;
    }
    this.next_to_shorten += 1;
    this.try_on_earlier_visit(step, without, at);
}

/// To put out a candle and later light it again is needless too, though neither step can go alone.
private fn plan_search.without_undoing(step, others, at) {
    let undoing = others.index_of(|it| it.send != () && it.changed == step.changed, at);
    if undoing < 0 { return; }
    others.remove(undoing);
    this._rehearse_plan(others)
}

private fn plan_search.try_on_earlier_visit(step, others, at) {
    let visit = at - 1;
    while visit >= 0 && others[visit].place != step.place { visit -= 1; }
    if step.route.is_empty() || visit < 0 && this.planner.location() != step.place { return; }
    others.insert(visit + 1, step);
    let sooner = this._rehearse_plan(others);
    if sooner != () && ticks_for(sooner) < ticks_for(this.steps) {
        this.steps = sooner;
        this.next_to_shorten -= 1;
    }
}

private fn ticks_for(steps) { steps.reduce(|ticks, step| ticks + step.route.len() + 1, 0) }

// Where the things in the plan are, and all that it is to change. If anyone else changes one, the plan is checked.
fn plan_search._facts_counted_on() {
    let facts = table();
    for step in this.steps {
        for fact in step.changed { facts[fact] = true; }
        let site = step.site;
        while exists(site) && !instance_of(site, "place") {
            facts[[site, "@holder"]] = true;
            site = holder_of(site);
        }
    }
    facts[[this.planner, "@holder"]] = true;
    facts.keys().filter(|fact| fact[1] != "@contents" && exists(fact[0]))
}
