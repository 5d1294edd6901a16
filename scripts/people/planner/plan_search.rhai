//! All that a search for a plan knows. It is kept in slots, so the search can stop at any tick, be saved, and go on.

class("plan_search", "inner_object", #{
    planner: (), goal: (), steps: [], stage: "checking", visited: table(), notes: table(), phrases: (),
    reasons: [], facts: table(), spent: 0, next_to_shorten: 0,
    agenda: [], asked: table(), tier: 0, stop_at: 0, has_learnt: false, portable: (), obstacles_met: [],
});

// Whether anyone might carry it.
fn _is_portable(object) { instance_of(object, "thing") && !instance_of(object, "scenery") }
