//! Applies rules: what a thing, a place or the world does before, instead of or after an action.
//!
//! A rule is a method of a thing or a place, or else a plain function, with one parameter called `action`.

import "core/inner_object";

const MOMENTS = ["before", "instead_of", "after"];
// Verbs that are another's under other words, so that one rule covers both.
const SAME_ACTION = #{
    take_from: "take", take_out: "take", take_down: "take", lose_on_purpose: "drop", try_keys: "unlock", sell: "buy",
    fill_from: "fill", pour_on: "pour",
};
// These take no turn of their own, so a rule for every action passes them over.
const NO_ACTIONS = ["about", "exits", "go_back", "go_to", "hint", "score", "walkthrough", "who_made"];
// Where one of these is no exit, it may well mean one of those that there are.
const VAGUE_WAYS = ["ahead", "away", "forward", "home", "in", "left", "out", "right", "straight"];

class("rulebook", "inner_object");

/// What a rule is told about a send: its `verb`, `actor` and `place`; the `thing` and the `other`; and each blank.
fn rulebook.action_for(actor, send) {
    let nouns = send.nouns ?? #{};
    let things = [nouns.thing, nouns["this"]] + nouns.values();
    let thing = things.find(|it| is_object(it));
    nouns + #{
        verb: global::SAME_ACTION[send.message] ?? send.message, actor: actor, place: actor.location(),
        thing: thing, other: things.find(|it| is_object(it) && it != thing),
    }
}

/// The messages whose verbs a rule knows as `verb`.
fn rulebook.messages_for(verb) { [verb] + global::SAME_ACTION.keys().filter(|it| global::SAME_ACTION[it] == verb) }

/// The rules of one `moment` that bear on `action`. Those for every action come first; then the nearest first.
fn rulebook.rules_at(moment, action) { this._rules_at(moment, action, ()) }

// `outer` is the action that turned out to mean this one, or `()`. A rule for every action runs once for the two.
fn rulebook._rules_at(moment, action, outer) {
    let holders = [];
    for holder in [action.thing, action.other, action.place] {
        if exists(holder) && holder !in holders { holders.push(holder); }
    }
    let books = holders.map(|holder| rules_of(holder)) + [guests_rules_in(action.place), rules_of(())];
    let general = if action.verb in global::NO_ACTIONS { [] } else { books };
    if outer != () { general = holders.filter(|it| it !in outer.values()).map(|it| rules_of(it)); }
    let rules = general.map(|book| book[`${moment}_action`]) + books.map(|book| book[`${moment}_${action.verb}`]);
    rules.filter(|rule| rule != ())
}

/// The verbs that `holder` has rules for, or with `()` the world. "action" stands for them all.
fn rulebook.verbs_ruled_by(holder) {
    let verbs = [];
    let names = rules_of(holder).keys();
    if instance_of(holder, "place") { names += guests_rules_in(holder).keys(); }
    for name in names {
        for moment in global::MOMENTS.filter(|it| name.starts_with(it + "_")) {
            verbs.push(name.sub_string(moment.len() + 1));
        }
    }
    verbs
}

/// Whether any rule at all bears on `action`.
fn rulebook.is_ruled(action) {
    for moment in global::MOMENTS {
        if !this.rules_at(moment, action).is_empty() { return true; }
    }
    false
}

/// Attempts what `person` typed, which is a send of their own or an order.
fn rulebook.attempt_command(person, send) {
    if "ordered" in send { this.attempt_order(person, send) } else { this.attempt_action(person, send) }
}

/// Has `actor` make a send, under the rules. Answers `#{ result, is_done, takes_time }`.
fn rulebook.attempt_action(actor, send) {
    if holder_of(actor, "place")?._onlookers()?.is_empty() ?? true { return this.apply_rules(actor, send); }
    let me = this;
    actor._act_in_view(this.action_for(actor, send), || me.apply_rules(actor, send))
}

// Does the send that the `outer` action comes to, as `stand` comes to `get_off`, under that send's own rules.
fn rulebook._attempt_for(outer, send) {
    let outcome = this.apply_rules(outer.actor, send + #{ outer: outer });
    #{ is_done: outcome.is_done, takes_time: true }
}

// Gets the actor off `seat` as part of the `outer` action.
fn rulebook._get_off_for(outer, seat) {
    this._attempt_for(outer, #{ receiver: seat, message: "get_off", args: [outer.actor], nouns: #{ "this": seat } })
}

// `things/distant` has a say here.
fn inner_object._why_out_of_reach(actor, send) {}

private fn rulebook.apply_rules(actor, send) {
    if refused(this._why_out_of_reach(actor, send), actor) { return #{ is_done: false, takes_time: true }; }
    if !has_rules(global::SAME_ACTION[send.message] ?? send.message) { return this.carry_out(actor, send); }
    let action = this.action_for(actor, send);
    let is_watched = this.is_ruled(action);
    for rule in this._rules_at("before", action, send.outer) { this.follow(rule, action); }
    if !this.can_go_on(action) || this.is_replaced(action, send.outer) {
        return #{ is_done: this.can_go_on(action), is_replaced: true, takes_time: action.verb !in global::NO_ACTIONS };
    }
    let outcome = this.carry_out(actor, send);
    if outcome.is_done && !is_waiting_for_line() {
        for rule in this._rules_at("after", action, send.outer) { this.follow(rule, action); }
    }
    outcome.takes_time |= is_watched && action.verb !in global::NO_ACTIONS;
    outcome
}

/// Has the person who was `ordered` make a send, if they will. Their `why_not_obey(action)` allows it with `()`.
fn rulebook.attempt_order(person, send) {
    let listener = send.ordered;
    let reason = sentence("will_not_obey", person, listener);
    // Only its own player speaks and acts for a character.
    let objection = if !is_served() || !is_played(listener) { rules_of(listener).why_not_obey };
    if objection != () { reason = objection.call(this.action_for(listener, send)); }
    if refused(reason, person) { return #{ is_done: false, takes_time: true }; }
    let player = if this.action_for(listener, send).verb == "take" { person._player() };
    player?._set_ordering(true);
    let outcome = this.attempt_action(listener, send);
    if exists(player) { player._set_ordering(false); }
    outcome + #{ result: (), takes_time: true }
}

/// A rule may have ended the game, or done away with a party to the action.
private fn rulebook.can_go_on(action) {
    [action.actor, action.thing, action.other].all(|it| it == () || exists(it)) && action.actor._fate() == ()
}

/// Follows the `instead_of` rules until one of them takes the action's place.
private fn rulebook.is_replaced(action, outer) {
    for rule in this._rules_at("instead_of", action, outer) {
        if this.follow(rule, action) { return true; }
    }
    false
}

/// Tells the player what the rule answers, if that is text. Answers whether it answered anything but `false`.
private fn rulebook.follow(rule, action) {
    let answer = rule.call(action);
    if type_of(answer) == "string" && answer !in ["", "nuf-said"] { narrate_privately(current_player(), answer); }
    answer !in [(), false, ""]
}

private fn rulebook.carry_out(actor, send) {
    if "is_everyday" in send {
        let responder = sole_instance("everyday_responder");
        let action = this.action_for(actor, send);
        return if "ordered" in send { responder._respond_to_order(action) } else { responder.respond(action) };
    }
    let seat = this.seat_to_leave(actor, send);
    if seat != () {
        let outcome = this._get_off_for(this.action_for(actor, send), seat);
        if send.message == "go" { return outcome; }
        if !exists(actor) || seat_under(actor) != () { return #{ is_done: false, takes_time: true }; }
    }
    if "ordered" in send { this.acknowledge(actor, send); }
    if refused(clearer_refusal(actor, send), actor) { return #{ result: false, is_done: false, takes_time: true }; }
    let result = ask_with(send.receiver, send.message, send.args);
    #{ result: result, is_done: result != false, takes_time: true }
}

/// What to tell the player of a story where the stock refusal of a send would mislead; or `()`.
private fn clearer_refusal(actor, send) {
    if send.message !in ["go", "take"] || send.args.len() != 1 || send.receiver != actor { return; }
    if actor != current_player() || !is_story() || has_users_method(actor, send.message, 1) { return; }
    let noun = send.args[0];
    if send.message == "go" {
        let ways = actor.location()?.exits() ?? [];
        if noun !in global::VAGUE_WAYS || noun in ways || ways.is_empty() { return; }
        let is_stock = actor.why_not_go(noun) == sentence("no_way", actor, #{ way: noun, place: actor.location() });
        return if is_stock { sentence("which_way", actor, #{ ways: ways }) };
    }
    // The alias of a piece of scenery is often one of its details, as a kettle is of a stove.
    if !instance_of(noun, "scenery") { return; }
    let typed = words_in(actor._player()?.last_command() ?? "");
    let is_typed = |name| plain_words(name).some(|word| word in typed);
    if is_typed.call(noun.name()) || !noun.aliases().some(is_typed) { return; }
    if actor.why_not_take(noun) == sentence("cannot_take", actor, noun) { sentence("cannot_take_that", actor) }
}

/// The seat that `actor` gets off by this send: by `out` where there is no such exit, or by taking another seat.
private fn rulebook.seat_to_leave(actor, send) {
    if send.message == "go" {
        let is_out = send.receiver == actor && send.args == ["out"];
        return if is_out && actor.location()?.neighbor_towards("out") == () { seat_under(actor) };
    }
    if send.message !in ["sit_on", "lie_on", "stand_on"] || !has_method(send.receiver, "seats_person") { return; }
    let seat = seat_under(actor);
    if seat != send.receiver && sole_instance("command_reader").makes_sense(send) { seat }
}

/// An order needs a reply, and some verbs tell nothing of who does them. To wait or to go is to stop following.
private fn rulebook.acknowledge(listener, send) {
    if send.receiver != listener { return; }
    switch send.message {
        "wait" => {
            current_player()._player()?._release(listener);
            recount(listener, "wait_as_told");
        }
        "go" => current_player()._player()?._release(listener),
        "examine" => recount(listener, "look_as_told", send.args[0]),
        "name" => recount(listener, "say", #{ words: listener.name() }),
    }
}

sole_instance("rulebook");
