//! The commands that make sense now, for Tab, for programs that play, and for `askworld explore`.

import "commands";

// Everyday verbs that do another verb's work, and so pass by that one's rules.
const ACTING_VERBS = ["hello", "leave", "look_under", "search", "stand", "who_am_i"];

/// Every command that the person could type now and that nothing objects to.
fn person.actions() { this.possible_sends().map(|send| send.command) }

/// Each of the `actions` as `#{ command, receiver, message, args, nouns }`.
fn person.possible_sends() {
    if fate_of(this) != () { return []; }
    let scope = this.reachable();
    let names = unique_names(scope + [this]);
    let choices = words_for_blanks(this, scope);
    let sends = [];
    for send in unopposed_sends(this, scope, choices, "why_not_") {
        let words = send.remove("words");
        if choices.topic.is_empty() || is_known_topic(words, send.nouns) {
            send.command = worded(words, send.nouns, names);
            sends.push(send);
        }
    }
    if has_rules() { sends + ruled_sends(this, scope, names, sends) } else { sends }
}

/// The everyday verbs that something here has a rule of its own for, unless they are among the `offered` sends.
private fn ruled_sends(player, scope, names, offered) {
    let sends = [];
    for holder in scope + [player.location()] {
        for verb in if holder == () { [] } else { verbs_ruled_by(holder) } {
            let things = if holder in scope { [holder] } else { [] };
            // Its simplest phrase that has room for the holder.
            let phrases = everyday_verbs().filter(|it| it.message == verb && "is_everyday" in it);
            let phrase = phrases.find(|it| blanks_in(it).len() == things.len()) ?? phrases.get(0);
            if phrase == () || offered.some(|it| it.message == verb && holder in it.nouns.values()) { continue; }
            let candidates = #{};
            for blank in blanks_in(phrase) { candidates[blank.name] = instances_among(scope, blank.kind); }
            for send in sends_for(phrase, player, candidates) {
                let nouns = send.nouns.values();
                send.command = worded(phrase.words, send.nouns, names);
                let is_about_it = things.is_empty() || holder in nouns && nouns.get(0) != nouns.get(1);
                if is_about_it && send !in sends { sends.push(send); }
            }
        }
    }
    sends
}

private fn blanks_in(phrase) { phrase.words.filter(|word| is_blank(word)) }

/// Every send that the parser could make of a line now, whether or not it makes sense, each once.
/// `any_text` stands for words of the player's own.
fn conceivable_sends(player, any_text) { conceivable_sends(player, any_text, ()) }

/// As `conceivable_sends(player, any_text)`, for one `message` alone unless that is `()`.
fn conceivable_sends(player, any_text, message) {
    let sends = conceivable_own_sends(player, any_text, message);
    let scope = player.reachable();
    let names = unique_names(scope + [player]);
    for listener in instances_among(scope, "person") {
        let orders = conceivable_own_sends(listener, any_text, message);
        // With no rule for obeying, every order is refused alike.
        if !weighs_orders(listener) { orders.truncate(1); }
        sends += orders.map(|send| send + #{ ordered: listener, command: `${names[listener]}, ${send.command}` });
    }
    sends
}

private fn conceivable_own_sends(actor, any_text, message) {
    let scope = actor.reachable() + [actor];
    let places = places_known_to(actor);
    let names = unique_names(scope + places);
    if actor.location() != () { names[actor.location()] = "here"; }
    let choices = words_for_blanks(actor, scope);
    choices.way += compass_points();
    for kind in choices.keys() { choices[kind].push(any_text); }
    let holders = scope + places;
    let seen = table();
    let sends = [];
    let phrases = verbs() + everyday_verbs_that_matter(actor, holders);
    for phrase in usable_by(actor, phrases.filter(|it| message in [(), it.message])) {
        let candidates = #{};
        for blank in blanks_in(phrase) {
            candidates[blank.name] = choices[blank.kind] ?? nameable(blank.kind, phrase, actor, scope, places);
        }
        for send in sends_for(phrase, actor, candidates) {
            let nouns = send.nouns;
            let deed = [send.receiver, send.message, if "is_everyday" in send { nouns } else { send.args }];
            if deed in seen || "is_everyday" in send && !may_matter(action_for(actor, send)) { continue; }
            seen[deed] = true;
            sends.push(send + #{
                command: worded(phrase.words, nouns, names), has_noun: nouns.values().some(|it| is_object(it)),
            });
        }
    }
    sends
}

/// The objects that the parser would take for a blank of this `kind`.
private fn nameable(kind, phrase, actor, scope, places) {
    if kind in classes("place") { return instances_among(places, kind); }
    let takes_here = kind == "object" && phrase.is_from_library && actor.location() != ();
    instances_among(scope, kind) + if takes_here { [actor.location()] } else { [] }
}

private fn everyday_verbs_that_matter(actor, holders) {
    let ruled = global::ACTING_VERBS;
    if weighs_orders(actor) { ruled.push("action"); }
    for holder in holders + [()] { ruled += verbs_ruled_by(holder); }
    for holder in holders { ruled += verbs_replied_to_by(holder); }
    everyday_verbs().filter(|it| "is_everyday" in it && (it.message in ruled || "action" in ruled))
}

/// Any other everyday action only gives a stock answer.
private fn may_matter(action) {
    weighs_orders(action.actor) || action.verb in global::ACTING_VERBS || is_ruled(action)
        || action.verb in verbs_replied_to_by(action.thing ?? action.place)
}

private fn weighs_orders(actor) { actor != current_player() && "why_not_obey" in rules_of(actor) }

private fn verbs_replied_to_by(holder) {
    let replies = if holder != () { slot_of(holder, "replies") };
    if type_of(replies) == "map" { replies.keys() } else { [] }
}

/// What is on offer for each kind of blank that takes no object.
private fn words_for_blanks(player, scope) {
    #{ way: player.location()?.exits() ?? [], topic: topics_among(scope), text: [] }
}

private fn topics_among(objects) {
    let topics = [];
    for object in objects {
        if has_method(object, "topics") { topics += object.topics().filter(|it| it !in topics); }
    }
    topics
}

/// A topic is offered only together with someone who knows of it.
private fn is_known_topic(words, nouns) {
    for word in words {
        if is_blank(word) && word.kind == "topic" {
            return nouns[word.name] in topics_among(nouns.values().filter(|it| is_object(it)));
        }
    }
    true
}

private fn worded(words, nouns, names) {
    let command = "";
    for (word, i) in words {
        let noun = if type_of(word) == "string" { word } else { nouns[word.name] };
        if i > 0 { command += " "; }
        command += if is_object(noun) { names[noun] } else { noun };
    }
    command
}
