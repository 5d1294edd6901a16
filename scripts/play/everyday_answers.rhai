//! Answers an everyday verb that no class has taken up: with a thing's own reply, or else a stock answer.

import "everyday";
import "journeys";
import "score";

// The answers to these do not say who was asked.
const IMPERSONAL = [
    "about", "answer", "ask_for", "buy", "exits", "follow", "hint", "no", "score", "set", "show", "sleep", "talk_to",
    "thank", "touch", "unlock", "use", "yes",
];

class("everyday_responder", "inner_object");

/// A map from everyday verbs to the object's own answers. Each is a text, or a list of texts that take turns.
fn object.replies() { optional_slot("replies") }

// `plot/hints` gives a person some.
fn object._has_hints() { false }

fn object._answer_hint(number) {}

/// The `replies` of `holder`, which may be `()`, as a map.
fn everyday_responder.replies_of(holder) {
    let replies = if holder != () { consult(holder, "replies", ["map", "()"]) };
    if type_of(replies) == "map" { replies } else { #{} }
}

/// Answers `action`, as `#{ is_done, takes_time }`. A stock answer changes nothing, so it takes no time.
fn everyday_responder.respond(action) {
    let reply = this.reply_to(action);
    if reply != () {
        privately(action.actor, || narrate(reply, action.actor));
        return #{ is_done: true, takes_time: action.thing != () };
    }
    this.as_another_verb(action) ?? #{ is_done: this.answer(action) != false, takes_time: false }
}

/// The text under the verb's name in the `replies` of the thing, or of the place if no thing was named.
private fn everyday_responder.reply_to(action) {
    let reply = this.replies_of(action.thing ?? action.place)[action.verb];
    if type_of(reply) == "array" { by_turns(reply) } else { reply }
}

/// The outcome of an action that comes to the same as a class's verb, such as `stand` on a seat; or `()`.
private fn everyday_responder.as_another_verb(action) {
    let actor = action.actor;
    let thing = action.thing;
    if action.verb == "search" && instance_of(thing, "container") { return search_container(action); }
    let is_shown = action.verb == "show" && instance_of(action.other, "person");
    if is_shown && action.other._unlisted_answer(thing.name()) != () { return ask_about_thing(action); }
    if action.verb == "use" && action.other != () { return use_together(action); }
    let way = if action.verb == "follow" && instance_of(thing, "scenery") { action.place?._way_through(thing) };
    if way != () { return as_own_verb(action, "go", #{ way: way }); }
    if action.verb == "search" || action.verb == "look_under" && current_narrator()._examines_what_is_looked_under() {
        return as_own_verb(action, "examine", #{ object: thing });
    }
    let is_held = thing != () && holder_of(thing) == actor;
    if action.verb == "leave" && is_held { return as_own_verb(action, "drop", #{ thing: thing }); }
    if action.verb == "lock" && action.other == () { return lock_with_own_key(action); }
    if thing != () { return; }
    if action.verb in ["sit_on", "lie_on"] { return take_only_seat(action); }
    let seat = if action.verb in ["stand", "leave"] { seat_under(actor) };
    if seat != () { return sole_instance("rulebook")._get_off_for(action, seat); }
    let company = if action.verb == "hello" { instances_among(actor.surroundings(), "person") };
    if company?.len() == 1 { as_own_verb(action, "talk_to", #{ person: company[0] }) }
}

private fn as_own_verb(action, message, nouns) {
    let send = #{ receiver: action.actor, message: message, args: nouns.values(), nouns: nouns };
    sole_instance("rulebook")._attempt_for(action, send)
}

private fn ask_about_thing(action) {
    as_own_verb(action, "ask_about", #{ person: action.other, topic: action.thing.name() })
}

private fn search_container(action) {
    let box = action.thing;
    let outcome = as_own_verb(action, "examine", #{ object: box });
    let is_bare = exists(box) && box.shows_contents() && contents_of(box).is_empty();
    let is_untold = is_bare && "empty" !in box.description() && !sole_instance("rulebook").is_ruled(action + #{
        verb: "examine",
    });
    if is_untold { narrate_privately(action.actor, sentence("is_empty", action.actor, box)); }
    outcome
}

/// "Use the key on the door" is the first verb for the two that nothing objects to.
private fn use_together(action) {
    for verb in ["unlock", "put_on", "put_in"] {
        let nouns = if verb == "unlock" { [action.other, action.thing] } else { [action.thing, action.other] };
        let send = action.actor._send_for(verb, nouns);
        if send == () || "is_everyday" in send || !sole_instance("command_reader").makes_sense(send) { continue; }
        return sole_instance("rulebook")._attempt_for(action, send);
    }
}

private fn lock_with_own_key(action) {
    let lock = action.thing;
    if !instance_of(lock, "lockable") || !has_method(lock, "fits") { return; }
    let key = with_visible_contents(action.actor.get_possessions()).find(|it| lock.fits(it));
    let send = if key != () { action.actor._send_for("lock", [lock, key]) };
    if send != () && "is_everyday" !in send { sole_instance("rulebook")._attempt_for(action, send) }
}

private fn take_only_seat(action) {
    let actor = action.actor;
    let seats = instances_among(actor.surroundings(), "seat");
    let seat = seat_under(actor) ?? if seats.len() == 1 { seats[0] };
    let send = if seat != () { actor._send_for(action.verb, [seat]) };
    if send != () && "is_everyday" !in send { sole_instance("rulebook")._attempt_for(action, send) }
}

// As `respond`, but the reply is about the one who was ordered.
fn everyday_responder._respond_to_order(action) {
    let listener = action.actor;
    let player = player_of(current_player());
    if this.reply_to(action) != () { return this.respond(action); }
    if action.verb == "follow" && instance_of(action.thing, "person") && action.thing != listener {
        player._have_follow(listener, action.thing);
        recount(listener, "follow_as_told", action.thing);
        return #{ is_done: true, takes_time: true };
    }
    if action.verb == "stay" { player._have_stay(listener); }
    if action.verb in global::IMPERSONAL { recount(listener, "shrug"); }
    this.respond(action)
}

/// A journey takes its own turns, one for each step.
private fn everyday_responder.answer(action) {
    let me = this;
    let actor = action.actor;
    let navigator = sole_instance("navigator");
    switch action.verb {
        "go_to" => navigator.travel_to(actor, action.thing),
        "go_back" => navigator.travel_back(actor),
        "enter" if action.thing == () => navigator.step_towards(actor, "in"),
        "leave" if action.thing in [(), action.place] => this.leave_place(actor),
        "who_am_i" => actor.examine(actor),
        _ => privately(actor, || me.answer_in_words(action)),
    }
}

private fn everyday_responder.answer_in_words(action) {
    let narrator = narrator_of(action.actor);
    switch action.verb {
        "exits" => narrator._answer_exits(action.actor),
        "score" => narrator.tell_score(action.actor),
        "about" => narrator.tell_about(action.actor),
        "walkthrough" => narrator.tell_walkthrough(action.actor),
        "hint" if action.actor._has_hints() => action.actor._answer_hint(action.number),
        _ => this.tell_stock_answer(action),
    }
    return;
}

private fn everyday_responder.tell_stock_answer(action) {
    for hearer in hearers(action.actor) {
        let text = narrator_of(hearer).word_stock_answer(action);
        if text != "" { narrate_to(hearer, text, action.actor); }
    }
}

private fn everyday_responder.leave_place(person) {
    let ways = person.location()?.exits() ?? [];
    let way = if "out" in ways { "out" } else if ways.len() == 1 { ways[0] };
    if way != () { return sole_instance("navigator").step_towards(person, way); }
    privately(person, || narrator_of(person)._answer_exits(person));
    return;
}

sole_instance("everyday_responder");
