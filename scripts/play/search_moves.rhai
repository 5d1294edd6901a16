//! The moves that `askworld explore` tries in an adventure: the player's `actions`, and more that code could care for.
//!
//! They come in groups, each a `vector` of sends. A group is reused from state to state, and a vector needs no copy.

import "actions";

// The methods through which a character hears the words of `ask`, `tell` and `say`.
const HEARING = ["discuss", "hear_about", "reply_to"];

// The `actions`, and each everyday verb with the nouns that a rule for it could tell apart.
fn action_finder._sensible_groups(person) {
    if has_users_method(person, "possible_sends", 0) { return [person.possible_sends()]; }
    if person._fate() != () { return []; }
    let scope = person.reachable();
    let listed = this._listed_sends(person, scope);
    for i in 0..listed.len() { listed[i].remove("words"); }
    let groups = [vector(listed)];
    let shared_verbs = this.ruled_verbs(person.location()) + this.ruled_verbs(());
    for verb in shared_verbs { groups.push(reusing(this, "_everyday_sends", person, verb.name, [])); }
    for thing in scope {
        for verb in this.ruled_verbs(thing) + shared_verbs {
            if verb.has_method && listed.some(|it| it.message == verb.name && thing in it.nouns.values()) { continue; }
            groups.push(reusing(this, "_sends_about", person, verb, thing, if verb.takes_pairs { scope } else { [] }));
        }
    }
    groups
}

private fn action_finder.ruled_verbs(holder) { reusing(this, "_everyday_verbs_ruled_by", holder) }

// Each as `#{ name, takes_pairs, has_method }`. With `()` they are the world's.
fn action_finder._everyday_verbs_ruled_by(holder) {
    let me = this;
    let verbs = [];
    for name in sole_instance("rulebook").verbs_ruled_by(holder) {
        let phrases = phrases_for(name);
        let sizes = phrases.filter(|it| "is_everyday" in it).map(|it| me._blanks_in(it).len());
        if sizes.is_empty() || verbs.some(|it| it.name == name) { continue; }
        let takes_pairs = 2 in sizes && (1 !in sizes || rules_read_nouns(holder, name));
        verbs.push(#{ name: name, takes_pairs: takes_pairs, has_method: sizes.len() < phrases.len() });
    }
    verbs
}

// The verb with `thing` alone, and with each of the `others` before and after it.
fn action_finder._sends_about(person, verb, thing, others) {
    let sends = reusing(this, "_everyday_sends", person, verb.name, [thing]);
    for other in others {
        if other == thing { continue; }
        sends += reusing(this, "_everyday_sends", person, verb.name, [thing, other]);
        sends += reusing(this, "_everyday_sends", person, verb.name, [other, thing]);
    }
    sends
}

// The send of the verb's first phrase whose blanks the `nouns` fit, if there is one.
fn action_finder._everyday_sends(person, verb, nouns) {
    for phrase in phrases_for(verb).filter(|it| "is_everyday" in it) {
        let blanks = this._blanks_in(phrase);
        if blanks.len() != nouns.len() || !blanks.all(|blank, i| instance_of(nouns[i], blank.kind)) { continue; }
        let candidates = #{};
        for (blank, i) in blanks { candidates[blank.name] = [nouns[i]]; }
        return vector(sends_for(phrase, person, candidates));
    }
    vector()
}

// Orders to whoever might obey, and the verbs that take words, with those that the world's code mentions.
fn action_finder._guess_groups(person) {
    if person._fate() != () { return []; }
    let scope = person.reachable();
    let groups = [reusing(this, "_sends_with_words", person, scope)];
    for listener in instances_among(scope, "person") {
        if "why_not_obey" in rules_of(listener) { groups.push(reusing(this, "_orders_to", listener)); }
    }
    groups
}

fn action_finder._orders_to(listener) {
    let orders = [];
    for group in this._sensible_groups(listener) {
        for send in group {
            if "is_choice" in send { continue; }
            send.remove("command");
            orders.push(send + #{ ordered: listener });
        }
    }
    vector(orders)
}

fn action_finder._sends_with_words(person, scope) {
    let sends = vector();
    for phrase in reusing(this, "_phrases_with_words", person) {
        let candidates = #{};
        let blank_for_words = ();
        for blank in this._blanks_in(phrase) {
            if takes_words(blank) { blank_for_words = blank.name; }
            candidates[blank.name] = if takes_words(blank) { [""] } else { instances_among(scope, blank.kind) };
        }
        for outline in sends_for(phrase, person, candidates) {
            for name in outline.nouns.keys() { candidates[name] = [outline.nouns[name]]; }
            candidates[blank_for_words] = this.words_for(person, outline);
            sends += sends_for(phrase, person, candidates);
        }
    }
    sends
}

private fn takes_words(blank) { blank.kind in ["text", "topic"] }

// One phrase for each verb that has a single blank for words.
fn action_finder._phrases_with_words(person) {
    let phrases = [];
    for phrase in sole_instance("command_reader").usable_by(person, verbs() + everyday_verbs()) {
        let is_new = !phrases.some(|it| it.message == phrase.message && it.class == phrase.class);
        if is_new && this._blanks_in(phrase).filter(|it| takes_words(it)).len() == 1 { phrases.push(phrase); }
    }
    phrases
}

/// The words that any code which the `send` would run is waiting for.
private fn action_finder.words_for(person, send) {
    let verb = send.message;
    let rules = [`before_${verb}`, `instead_of_${verb}`, `after_${verb}`];
    let words = words_awaited_by(send.receiver, [verb, `why_not_${verb}`]);
    words += words_awaited_by((), rules) + words_awaited_by(person.location(), rules);
    for noun in send.nouns.values().filter(|it| is_object(it)) {
        words += words_awaited_by(noun, rules + global::HEARING) + noun._topics_in_slots();
    }
    if verb == "say" {
        for hearer in person.reachable() + [person.location()] { words += words_awaited_by(hearer, ["notice"]); }
    }
    let distinct = [];
    for word in words.map(|it| it.to_lower()) { if word !in distinct { distinct.push(word); } }
    distinct
}

// What a character can be told about, which is never offered.
fn object._topics_in_slots() {
    let reactions = optional_slot("reactions");
    if type_of(reactions) == "map" { reactions.keys() } else { [] }
}

// What `person` would type for a send that has no `command`.
fn action_finder._command_for(person, send) {
    let actor = send.ordered ?? person;
    let me = this;
    let fits = |phrase| {
        let blanks = me._blanks_in(phrase);
        ("is_everyday" in phrase) == ("is_everyday" in send) && instance_of(send.receiver, phrase.class)
            && blanks.len() == send.nouns.len() && blanks.all(|it| it.name in send.nouns)
    };
    let phrases = phrases_for(send.message).filter(fits);
    let phrase = phrases.find(|it| it.is_listed) ?? phrases[0];
    let command = this._worded(phrase.words, send.nouns, this._names_for(actor));
    if actor == person { command } else { `${this._names_for(person)[actor]}, ${command}` }
}

fn action_finder._names_for(person) { sole_instance("noun_finder").unique_names(person.reachable() + [person]) }
