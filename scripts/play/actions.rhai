//! Finds the commands that make sense now, for Tab, for programs that play, and for `askworld explore`.

import "commands";
import "turns";

// Everyday verbs that may do another verb's work.
const ACTING_VERBS = ["hello", "leave", "look_under", "search", "stand", "who_am_i"];

class("action_finder", "inner_object");

/// Every command that the person could type now and that nothing objects to.
fn person.actions() { this.possible_sends().map(|send| send.command) }

/// Each of the `actions` as `#{ command, receiver, message, args, nouns }`.
fn person.possible_sends() { if this._fate() == () { sole_instance("action_finder").sends_of(this) } else { [] } }

/// The sends that `person` could make now and that nothing objects to, each with its `command`.
fn action_finder.sends_of(person) {
    let scope = person.reachable();
    let names = sole_instance("noun_finder").unique_names(scope + [person]);
    let sends = this._listed_sends(person, scope);
    for i in 0..sends.len() {
        let words = sends[i].remove("words");
        if words != () { sends[i].command = this._worded(words, sends[i].nouns, names); }
    }
    if has_rules() { sends + this.ruled_sends(person, scope, names, sends) } else { sends }
}

// The choices of an open menu, and then the unopposed sends of the listed verbs, each with its phrase's `words`.
fn action_finder._listed_sends(person, scope) {
    let choices = this.words_for_blanks(person, scope);
    let sends = unopposed_sends(person, scope, choices, "why_not_");
    if !choices.topic.is_empty() {
        let me = this;
        sends.retain(|send| me.is_known_topic(send.words, send.nouns));
    }
    person._menu_sends() + sends
}

/// The everyday verbs that something here has a rule of its own for, unless they are among the `offered` sends.
private fn action_finder.ruled_sends(person, scope, names, offered) {
    let sends = [];
    for holder in scope + [person.location()] {
        if holder == () { continue; }
        for verb in sole_instance("rulebook").verbs_ruled_by(holder) {
            let things = if holder in scope { [holder] } else { [] };
            // Its simplest phrase that has room for the holder.
            let phrases = everyday_verbs().filter(|it| it.message == verb && "is_everyday" in it);
            let me = this;
            let phrase = phrases.find(|it| me._blanks_in(it).len() == things.len()) ?? phrases.get(0);
            if phrase == () || offered.some(|it| it.message == verb && holder in it.nouns.values()) { continue; }
            let candidates = #{};
            for blank in this._blanks_in(phrase) { candidates[blank.name] = instances_among(scope, blank.kind); }
            for send in sends_for(phrase, person, candidates) {
                let nouns = send.nouns.values();
                send.command = this._worded(phrase.words, send.nouns, names);
                let is_about_it = things.is_empty() || holder in nouns && nouns.get(0) != nouns.get(1);
                if is_about_it && send !in sends { sends.push(send); }
            }
        }
    }
    sends
}

fn action_finder._blanks_in(phrase) { phrase.words.filter(|word| is_blank(word)) }

/// Every send that the parser could make of a line now, whether or not it makes sense, each once.
/// `any_text` stands for words of the player's own. Unless `message` is `()`, they are all sends of that message.
fn action_finder.conceivable_sends(person, any_text, message) {
    let sends = this.conceivable_own_sends(person, any_text, message);
    if message == () { sends += person._menu_sends().map(|send| send + #{ has_noun: false }); }
    let scope = person.reachable();
    let names = sole_instance("noun_finder").unique_names(scope + [person]);
    for listener in instances_among(scope, "person") {
        let orders = this.conceivable_own_sends(listener, any_text, message);
        // With no rule for obeying, every order is refused alike.
        if !this.weighs_orders(listener) { orders.truncate(1); }
        sends += orders.map(|send| send + #{ ordered: listener, command: `${names[listener]}, ${send.command}` });
    }
    sends
}

private fn action_finder.conceivable_own_sends(actor, any_text, message) {
    let scope = actor.reachable() + [actor];
    let navigator = sole_instance("navigator");
    let places = navigator.places_known_to(actor);
    let names = sole_instance("noun_finder").unique_names(scope + places);
    if actor.location() != () { names[actor.location()] = "here"; }
    let choices = this.words_for_blanks(actor, scope);
    choices.way += navigator.compass_points();
    for kind in choices.keys() { choices[kind].push(any_text); }
    let holders = scope + places;
    let seen = table();
    let sends = [];
    let phrases = verbs() + this.everyday_verbs_that_matter(actor, holders);
    phrases.retain(|it| message in [(), it.message]);
    for phrase in sole_instance("command_reader").usable_by(actor, phrases) {
        let candidates = #{};
        for blank in this._blanks_in(phrase) {
            candidates[blank.name] = choices[blank.kind] ?? this.nameable(blank.kind, phrase, actor, scope, places);
        }
        for send in sends_for(phrase, actor, candidates) {
            let nouns = send.nouns;
            let deed = [send.receiver, send.message, if "is_everyday" in send { nouns } else { send.args }];
            if deed in seen || "is_everyday" in send && !this.may_matter(actor, send) { continue; }
            seen[deed] = true;
            send.command = this._worded(phrase.words, nouns, names);
            send.has_noun = nouns.values().some(|it| is_object(it));
            sends.push(send);
        }
    }
    sends
}

/// The objects that the parser would take for a blank of this `kind`.
private fn action_finder.nameable(kind, phrase, actor, scope, places) {
    if kind in classes("place") { return instances_among(places, kind); }
    let takes_here = kind == "object" && phrase.is_from_library && actor.location() != ();
    instances_among(scope, kind) + if takes_here { [actor.location()] } else { [] }
}

private fn action_finder.everyday_verbs_that_matter(actor, holders) {
    let ruled = global::ACTING_VERBS;
    if this.weighs_orders(actor) { ruled.push("action"); }
    for holder in holders + [()] { ruled += sole_instance("rulebook").verbs_ruled_by(holder); }
    for holder in holders { ruled += this.verbs_replied_to_by(holder); }
    everyday_verbs().filter(|it| "is_everyday" in it && (it.message in ruled || "action" in ruled))
}

/// Any other everyday action only gives a stock answer.
private fn action_finder.may_matter(actor, send) {
    let rulebook = sole_instance("rulebook");
    let action = rulebook.action_for(actor, send);
    if this.weighs_orders(actor) || action.verb in global::ACTING_VERBS || rulebook.is_ruled(action) { return true; }
    action.verb in this.verbs_replied_to_by(action.thing ?? action.place)
}

private fn action_finder.weighs_orders(actor) { actor != current_player() && "why_not_obey" in rules_of(actor) }

private fn action_finder.verbs_replied_to_by(holder) {
    sole_instance("everyday_responder").replies_of(holder).keys()
}

/// What is on offer for each kind of blank that takes no object.
private fn action_finder.words_for_blanks(person, scope) {
    #{ way: person.location()?.exits() ?? [], topic: this.topics_among(scope), text: [] }
}

private fn action_finder.topics_among(objects) {
    let topics = [];
    for object in objects {
        if has_method(object, "topics") { topics += object.topics().filter(|it| it !in topics); }
    }
    topics
}

/// A topic is offered only together with someone who knows of it.
private fn action_finder.is_known_topic(words, nouns) {
    for word in words {
        if is_blank(word) && word.kind == "topic" {
            return nouns[word.name] in this.topics_among(nouns.values().filter(|it| is_object(it)));
        }
    }
    true
}

fn action_finder._worded(words, nouns, names) {
    let command = "";
    for (word, i) in words {
        let noun = if type_of(word) == "string" { word } else { nouns[word.name] };
        if i > 0 { command += " "; }
        command += if is_object(noun) { names[noun] } else { noun };
    }
    command
}

sole_instance("action_finder");
