//! Says why a search is stuck.

import "plan_search";

const MOST_REASONS = 3;
// That a door cannot be closed says nothing of why it cannot be passed.
const UNTELLING_VERBS = ["close", "lock", "turn_off"];

// What stood in the way of the latest move, as sentences.
fn plan_search._word_obstacles() {
    let reasons = [];
    for obstacle in this.obstacles_met {
        if obstacle.send?.message in global::UNTELLING_VERBS && !reasons.is_empty() { continue; }
        let reason = this.word_obstacle(obstacle);
        if reason !in reasons { reasons.push(reason); }
        if reasons.len() == global::MOST_REASONS { break; }
    }
    reasons
}

private fn plan_search.word_obstacle(obstacle) {
    if "scruple" in obstacle { return `Is not willing to ${obstacle.scruple}.`; }
    if "out_of_reach" in obstacle { return `No way leads to ${name_of(obstacle.out_of_reach)}.`; }
    let planner = this.planner;
    let in_hand = obstacle.tools.map(|it| [it, planner]);
    let reason = this._supposing(obstacle.place, in_hand, || objection(planner, obstacle.send));
    let ending = if reason == () { "." } else { `: ${with_full_stop(spoken(reason))}` };
    `Cannot ${obstacle.command} at ${name_of(obstacle.place)}${ending}`
}

private fn objection(planner, send) {
    let nouns = instances_among(send.nouns.values().filter(|it| is_object(it)), "physical_object");
    let unreachable = nouns.find(|it| it != planner && !planner.can_reach(it));
    if unreachable != () {
        return if planner.location().is_lit() { `${called(unreachable)} is out of reach` } else { "it is dark" };
    }
    let question = `why_not_${send.message}`;
    let can_ask = "is_everyday" !in send && has_method(send.receiver, question);
    let reason = if can_ask { ask_with(send.receiver, question, send.args) };
    let rulebook = sole_instance("rulebook");
    let action = rulebook.action_for(planner, send);
    reason ?? rulebook.rules_at("instead_of", action).map(|rule| rule.call(action)).find(|it| type_of(it) == "string")
}
