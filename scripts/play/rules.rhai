//! Rules: what a thing, a place or the world does before, instead of or after an action.
//!
//! A rule is a method of a thing or a place, or else a plain function, with one parameter called `action`.

const MOMENTS = ["before", "instead_of", "after"];
// Verbs that are another's under other words, so that one rule covers both.
const SAME_ACTION = #{
    take_from: "take", take_out: "take", take_down: "take", lose_on_purpose: "drop", try_keys: "unlock", sell: "buy",
};
// These take no turn of their own, so a rule for every action passes them over.
const NO_ACTIONS = ["about", "exits", "go_back", "go_to", "hint", "score"];

/// What a rule is told about a send: its `verb`, `actor` and `place`; the `thing` and the `other`; and each blank.
fn action_for(actor, send) {
    let nouns = send.nouns ?? #{};
    let things = [nouns.thing, nouns["this"]] + nouns.values();
    let thing = things.find(|it| is_object(it));
    nouns + #{
        verb: global::SAME_ACTION[send.message] ?? send.message, actor: actor, place: actor.location(),
        thing: thing, other: things.find(|it| is_object(it) && it != thing),
    }
}

/// The rules of one `moment` that bear on `action`. Those for every action come first; then the nearest first.
fn rules_at(moment, action) {
    let holders = [];
    for holder in [action.thing, action.other, action.place] {
        if exists(holder) && holder !in holders { holders.push(holder); }
    }
    let books = (holders + [()]).map(|holder| rules_of(holder));
    let verbs = if action.verb in global::NO_ACTIONS { [action.verb] } else { ["action", action.verb] };
    let rules = [];
    for verb in verbs { rules += books.map(|book| book[`${moment}_${verb}`]).filter(|rule| rule != ()); }
    rules
}

/// The verbs that `holder` has rules for, or with `()` the world. "action" stands for them all.
fn verbs_ruled_by(holder) {
    let verbs = [];
    for name in rules_of(holder).keys() {
        for moment in global::MOMENTS.filter(|it| name.starts_with(it + "_")) {
            verbs.push(name.sub_string(moment.len() + 1));
        }
    }
    verbs
}

/// Whether any rule at all bears on `action`.
fn is_ruled(action) { global::MOMENTS.some(|moment| !rules_at(moment, action).is_empty()) }

/// Has `actor` make a send, under the rules. Answers `#{ result, is_done, takes_time }`.
fn attempt_action(actor, send) {
    if !has_rules(global::SAME_ACTION[send.message] ?? send.message) { return plain_outcome(actor, send); }
    let action = action_for(actor, send);
    let is_watched = is_ruled(action);
    for rule in rules_at("before", action) { follow(rule, action); }
    if !can_go_on(action) || rules_at("instead_of", action).some(|rule| follow(rule, action)) {
        return #{ is_done: can_go_on(action), takes_time: action.verb !in global::NO_ACTIONS };
    }
    let outcome = plain_outcome(actor, send);
    if outcome.is_done && !is_waiting_for_line() {
        for rule in rules_at("after", action) { follow(rule, action); }
    }
    outcome.takes_time |= is_watched && action.verb !in global::NO_ACTIONS;
    outcome
}

/// A rule may have ended the game, or done away with a party to the action.
private fn can_go_on(action) {
    [action.actor, action.thing, action.other].all(|it| it == () || exists(it)) && fate_of(action.actor) == ()
}

/// Tells what the rule answers, if that is text. Answers whether it answered anything but `false`.
private fn follow(rule, action) {
    let answer = rule.call(action);
    if type_of(answer) == "string" && answer !in ["", "nuf-said"] { narrate(answer); }
    answer !in [(), false, ""]
}

private fn plain_outcome(actor, send) {
    if "is_everyday" in send { return everyday_outcome(action_for(actor, send)); }
    let result = ask_with(send.receiver, send.message, send.args);
    #{ result: result, is_done: result != false, takes_time: true }
}

/// Has the person who was `ordered` make a send, if they will. Their `why_not_obey(action)` allows it with `()`.
fn attempt_order(player, send) {
    let listener = send.ordered;
    let reason = sentence("will_not_obey", player, listener);
    let objection = rules_of(listener).why_not_obey;
    if objection != () { reason = objection.call(action_for(listener, send)); }
    if refused(reason, player) { return #{ is_done: false, takes_time: true }; }
    attempt_action(listener, send) + #{ result: (), takes_time: true }
}
