//! What an everyday verb does when no class has taken it up: a thing's own reply, or else a stock answer.

import "everyday";
import "journeys";
import "score";

const HANDLING = ["blow", "kiss", "knock", "press", "pull", "push", "rub", "shake", "squeeze", "touch", "turn"];

/// Answers `action`, as `#{ is_done, takes_time }`. A stock answer changes nothing, so it takes no time.
fn everyday_outcome(action) {
    let reply = reply_to(action);
    if reply != () {
        narrate(reply, action.actor);
        return #{ is_done: true, takes_time: action.thing != () };
    }
    let actor = action.actor;
    if action.verb == "search" || action.verb == "look_under" && !is_story() {
        actor.examine(action.thing);
        return #{ is_done: true, takes_time: true };
    }
    let seat = if action.verb in ["stand", "leave"] && action.thing == () { seat_under(actor) };
    if seat != () { return #{ is_done: seat.get_off(actor), takes_time: true }; }
    let company = if action.verb == "hello" && action.thing == () { instances_among(actor.surroundings(), "person") };
    if company?.len() == 1 { return #{ is_done: actor.talk_to(company[0]), takes_time: true }; }
    let is_done = switch action.verb {
        "go_to" => travel_to(actor, action.thing),
        "go_back" => travel_back(actor),
        "enter" if action.thing == () => step_towards(actor, "in"),
        "leave" if action.thing in [(), action.place] => leave_place(actor),
        "who_am_i" => actor.examine(actor),
        "exits" => tell_exits(actor),
        "score" => tell_score(actor),
        "about" => tell_about(actor),
        _ => tell_sentence(stock_answer(action), actor),
    };
    #{ is_done: is_done != false, takes_time: false }
}

/// The text under the verb's name in the `replies` of the thing, or of the place if no thing was named.
private fn reply_to(action) {
    let holder = action.thing ?? action.place;
    let replies = if holder != () { slot_of(holder, "replies") };
    let reply = if type_of(replies) == "map" { replies[action.verb] };
    if type_of(reply) == "array" { by_turns(reply) } else { reply }
}

/// The most fitting of the verb's sentences: `kiss_self`, `kiss_person`, `kiss_alone`, or else `kiss_usual`.
private fn stock_answer(action) {
    let verb = action.verb;
    let names = if action.thing == () {
        [`${verb}_alone`]
    } else if action.thing == action.actor {
        [`${verb}_self`, "to_oneself"]
    } else if instance_of(action.thing, "person") {
        [`${verb}_person`] + if verb in global::HANDLING { ["hands_off"] } else { [] }
    } else if action.thing == action.place {
        [`${verb}_alone`]
    } else {
        []
    };
    sentence(names.find(|it| has_sentence(it)) ?? `${verb}_usual`, action.actor, action)
}

private fn leave_place(person) {
    let ways = person.location()?.exits() ?? [];
    if "out" in ways || ways.len() == 1 { return step_towards(person, if "out" in ways { "out" } else { ways[0] }); }
    tell_exits(person)
}

/// The lines that give the title and the author, if the world has a `title_page`.
fn title_lines() {
    let facts = title_page_facts();
    let names = [if facts.title != () { "title" }, if facts.author != () { "byline" }];
    names.filter(|name| name != ()).map(|name| sentence(name, (), facts))
}

private fn tell_about(person) {
    for line in title_lines() { tell_sentence(line, person); }
    tell_sentence(title_page_facts().about ?? sentence("about_usual", person), person);
}
