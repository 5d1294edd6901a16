//! The commands that make sense now, for Tab, for programs that play, and for `askworld explore`.

import "commands";

/// Every command that the person could type now and that nothing objects to.
fn person.actions() { this.possible_sends().map(|send| send.command) }

/// Each of the `actions` as `#{ command, receiver, message, args }`.
fn person.possible_sends() {
    if this.fate != () { return []; }
    let scope = this.reachable();
    let names = unique_names(scope + [this]);
    let sends = [];
    for phrase in listed_verbs() {
        if !phrase.is_on_noun && !instance_of(this, phrase.class) { continue; }
        let candidates = candidates_for(phrase, this, scope);
        if [] in candidates.values() { continue; }
        for send in sends_for(phrase, this, candidates) {
            if makes_sense(send) && is_known_topic(phrase, send) {
                send.command = worded(phrase, send.remove("nouns"), names);
                sends.push(send);
            }
        }
    }
    sends
}

/// Every send that the parser could make of a line now, whether or not it makes sense, each once.
/// `any_text` stands for words of the player's own.
fn conceivable_sends(player, any_text) {
    let scope = player.reachable() + [player];
    let names = unique_names(scope);
    let seen = table();
    let sends = [];
    for phrase in usable_by(player, verbs()) {
        let candidates = candidates_for(phrase, player, scope);
        let blanks = phrase.words.filter(|word| type_of(word) == "map");
        for blank in blanks {
            if blank.kind == "way" { candidates[blank.name] += compass_points(); }
            if blank.kind in ["way", "text", "topic"] { candidates[blank.name].push(any_text); }
        }
        for send in sends_for(phrase, player, candidates) {
            let nouns = send.remove("nouns");
            if send in seen { continue; }
            seen[send] = true;
            sends.push(send + #{
                command: worded(phrase, nouns, names), has_noun: nouns.values().some(|it| is_object(it)),
            });
        }
    }
    sends
}

private fn candidates_for(phrase, player, scope) {
    let candidates = #{};
    for word in phrase.words {
        if type_of(word) == "string" { continue; }
        candidates[word.name] = switch word.kind {
            "way" => player.location()?.exits() ?? [],
            "text" => [],
            "topic" => topics_among(scope),
            _ => instances_among(scope, word.kind),
        };
    }
    candidates
}

private fn topics_among(objects) {
    let topics = [];
    for object in objects {
        if has_method(object, "topics") { topics += object.topics().filter(|it| it !in topics); }
    }
    topics
}

/// A topic is offered only together with someone who knows of it.
private fn is_known_topic(phrase, send) {
    for word in phrase.words {
        if type_of(word) == "map" && word.kind == "topic" {
            return send.nouns[word.name] in topics_among(send.nouns.values().filter(|it| is_object(it)));
        }
    }
    true
}

private fn worded(phrase, nouns, names) {
    let words = [];
    for word in phrase.words {
        let noun = if type_of(word) == "string" { word } else { nouns[word.name] };
        words.push(if is_object(noun) { names[noun] } else { noun });
    }
    joined(words, " ")
}
