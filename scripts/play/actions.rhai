//! The commands that make sense now, for Tab, for programs that play, and for `askworld explore`.

import "commands";

/// Every command that the person could type now and that nothing objects to.
fn person.actions() { this.possible_sends().map(|send| send.command) }

/// Each of the `actions` as `#{ command, receiver, message, args }`.
fn person.possible_sends() {
    if this.fate != () { return []; }
    let scope = this.reachable();
    let names = unique_names(scope + [this]);
    let choices = words_for_blanks(this, scope);
    let sends = [];
    for send in unopposed_sends(this, scope, choices, "why_not_") {
        let words = send.remove("words");
        let nouns = send.remove("nouns");
        if choices.topic.is_empty() || is_known_topic(words, nouns) {
            send.command = worded(words, nouns, names);
            sends.push(send);
        }
    }
    sends
}

/// Every send that the parser could make of a line now, whether or not it makes sense, each once.
/// `any_text` stands for words of the player's own.
fn conceivable_sends(player, any_text) {
    let scope = player.reachable() + [player];
    let names = unique_names(scope);
    let choices = words_for_blanks(player, scope);
    choices.way += compass_points();
    for kind in choices.keys() { choices[kind].push(any_text); }
    let seen = table();
    let sends = [];
    for phrase in usable_by(player, verbs()) {
        let candidates = #{};
        for blank in phrase.words.filter(|word| type_of(word) == "map") {
            candidates[blank.name] = choices[blank.kind] ?? instances_among(scope, blank.kind);
        }
        for send in sends_for(phrase, player, candidates) {
            let nouns = send.remove("nouns");
            if send in seen { continue; }
            seen[send] = true;
            sends.push(send + #{
                command: worded(phrase.words, nouns, names), has_noun: nouns.values().some(|it| is_object(it)),
            });
        }
    }
    sends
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
        if type_of(word) == "map" && word.kind == "topic" {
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
