//! The commands that make sense now, for Tab, for programs that play, and for `askworld explore`.

import "commands";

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
fn conceivable_sends(player, any_text) {
    let scope = player.reachable() + [player];
    let names = unique_names(scope);
    let choices = words_for_blanks(player, scope);
    choices.way += compass_points();
    for kind in choices.keys() { choices[kind].push(any_text); }
    let seen = table();
    let sends = [];
    for phrase in usable_by(player, verbs() + everyday_verbs_that_matter(scope + [player.location()])) {
        let candidates = #{};
        for blank in blanks_in(phrase) {
            candidates[blank.name] = choices[blank.kind] ?? instances_among(scope, blank.kind);
        }
        for send in sends_for(phrase, player, candidates) {
            let nouns = send.nouns;
            let deed = [send.receiver, send.message, if "is_everyday" in send { nouns } else { send.args }];
            if deed in seen || "is_everyday" in send && !is_ruled(action_for(player, send)) { continue; }
            seen[deed] = true;
            sends.push(send + #{
                command: worded(phrase.words, nouns, names), has_noun: nouns.values().some(|it| is_object(it)),
            });
        }
    }
    sends
}

/// With no rule to bear on it, an everyday verb does nothing that `wait` or another verb could not.
private fn everyday_verbs_that_matter(holders) {
    let ruled = [];
    for holder in holders + [()] { ruled += verbs_ruled_by(holder); }
    everyday_verbs().filter(|it| "is_everyday" in it && (it.message in ruled || "action" in ruled))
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
