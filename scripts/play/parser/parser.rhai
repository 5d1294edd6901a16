//! Reads one command against the verbs. Its objects last only while a line is read.
//! `parser/advice` and `parser/rephrasing` have the rest of its methods.

import "attempt";

// Matching tries every way to share a line's words out, so a line of prose must not reach it.
const MOST_WORDS = 30;
// Said to someone, these are no orders.
const OPENING_WORDS = ["hello", "hi", "who are you", "how are you", "what is your name"];

/// `actor` would do what the `line` says, at the word of the `speaker`. `chosen` has the answers to its questions.
class("parser_of_line", "inner_object", #{
    actor: (), speaker: (), line: "", pronouns: #{}, chosen: #{}, scope: (), is_idiom: false,
});

/// Who would act.
fn parser_of_line.actor() { this.actor }

/// The line as it was typed.
fn parser_of_line.line() { this.line }

/// What the actor can name.
fn parser_of_line.scope() {
    if this.scope == () { this.scope = this.actor.reachable() + [this.actor]; }
    this.scope
}

/// Those of the things last spoken of that are still at hand.
fn parser_of_line.them() {
    let scope = this.scope();
    (this.pronouns.them ?? []).filter(|it| it in scope)
}

/// Those of `objects` that `words` name, as a name or a pronoun; or the one that was chosen for this `label`.
fn parser_of_line.named(words, label, objects) {
    let meant = this.chosen[label] ?? if words.len() == 1 { this.referent(words[0], objects) };
    if meant != () { return objects.filter(|it| it == meant); }
    sole_instance("noun_finder").objects_named(words, objects)
}

private fn parser_of_line.referent(word, objects) {
    let speaker = this.speaker;
    let finder = sole_instance("noun_finder");
    switch word {
        "me" | "myself" | "self" => speaker,
        "yourself" => this.actor,
        "there" | "this" | "that" => this.pronouns.it?.get(0),
        "it" | "him" | "her" | "them" => finder.referent_of(word, this.pronouns, objects.filter(|it| it != speaker)),
    }
}

/// The best reading of the line.
fn parser_of_line.reading() {
    let reading = this.read(words_in(this.line));
    if reading.is_clear() { return reading; }
    let order = this.order();
    if order != () { return order; }
    reading = this.with_commas(reading);
    let is_settled = reading.is_surer_than("scenery") || words_in(this.line).len() > global::MOST_WORDS;
    if is_settled { reading } else { this.rephrased(reading) }
}

/// Commas may have stood between the things in a list.
private fn parser_of_line.with_commas(reading) {
    if reading.is_surer_than("nothing_to_do") || "," !in this.line { return reading; }
    let listed = this.read(words_in(joined(this.line.split(","), " and ")));
    if listed.is_surer_than("baffled") { listed.explaining(reading.fullness()).or_better(reading) } else { reading }
}

/// An everyday verb has its say only when no class's verb fits.
private fn parser_of_line.read(words) {
    let best = make_parser_complaint(#{ doubt: "baffled" });
    let tried = [];
    if words.len() in 1..=global::MOST_WORDS {
        for phrases in [verbs(words[0]), everyday_verbs(words[0])] {
            let usable = sole_instance("command_reader").usable_by(this.actor, phrases);
            tried += usable;
            best = best.or_better(this.best_of(in_order_of_claim(usable), words));
            if best.is_surer_than("scenery") { return best; }
        }
    }
    if best.is_surer_than("incomplete") && words != ["go", "to"] { return best; }
    let question = this.question_for_gap(tried, words);
    question ?? if best.is_surer_than("baffled") { best } else { this.bafflement(tried, words) }
}

/// Of two phrases that fit, the world's own wins, and then that of a class which refines the library's verb.
private fn in_order_of_claim(phrases) {
    let own = phrases.drain(|it| !it.is_from_library && "is_from_guest" !in it);
    own + phrases.drain(|it| "is_specific" in it) + phrases
}

private fn parser_of_line.best_of(phrases, words) {
    let best = make_parser_complaint(#{ doubt: "baffled" });
    for phrase in phrases {
        for blanks in this.fillings(phrase, phrase.words, words) {
            // A phrase that starts with a noun fits any line, and has no complaint until that noun is found.
            if is_blank(phrase.words[0]) && !(blanks[0].objection()?.is_surer_than("scenery") ?? true) { continue; }
            let reading = make_parser_attempt(#{ actor: this.actor, phrase: phrase, blanks: blanks }).reading();
            if reading.is_clear() { return reading; }
            best = best.or_better(reading.explaining(phrase.words.len()));
        }
    }
    best
}

/// Every way to share `words` out among the blanks of `pattern`, which is a part of `phrase`.
fn parser_of_line.fillings(phrase, pattern, words) {
    let me = this;
    let facts = #{ parser: this, phrase: phrase };
    let blanks = |shares| shares.map(|share| me.blank_for(share.slot, facts + #{ words: share.words }));
    shares_of(pattern, words).map(blanks)
}

/// Makes the blank that `slot`, one of a phrase's words, calls for.
fn parser_of_line.blank_for(slot, facts) {
    let kind = if slot.kind in ["way", "topic", "text"] { slot.kind } else { "noun" };
    make(`parser_${kind}`, facts + #{ name: slot.name, kind: slot.kind })
}

/// "grum, push the boulder" or "tell grum to push the boulder"; or `()` if the line is no order.
private fn parser_of_line.order() {
    let halves = halves_of_order(this.line);
    if halves == () || this.actor != this.speaker { return; }
    let actor = this.actor;
    let people = instances_among(this.scope(), "person").filter(|it| it != actor);
    // Someone who has been sent away still carries out the rest of the order.
    let listeners = this.named(halves.name, "listener", people);
    if exists(this.chosen.addressee) { listeners = [this.chosen.addressee]; }
    if listeners.is_empty() { return this.absent_listener(halves); }
    if listeners.len() > 1 { return make_parser_choice(#{ choices: listeners, blank: "listener" }); }
    if joined(words_in(halves.command), " ") in global::OPENING_WORDS { return this.greeting(halves.name); }
    let reading = make_parser_of_line(#{
        actor: listeners[0], speaker: actor, line: halves.command, pronouns: this.pronouns, chosen: this.chosen,
    }).reading();
    reading.address_to(listeners[0], joined(halves.name, " "), words_in(halves.command));
    reading
}

private fn parser_of_line.absent_listener(halves) {
    let reader = sole_instance("command_reader");
    if this.is_padding(halves.name) { return; }
    let navigator = sole_instance("navigator");
    let actor = this.actor;
    let is_command = |words| !words.is_empty() && (reader.is_verb(words[0]) || navigator.way_named(words, actor) != ());
    if is_command.call(halves.name) || !is_command.call(words_in(halves.command)) { return; }
    let problem = sentence("nobody_so_called", this.actor, #{ words: joined(halves.name, " ") });
    make_parser_complaint(#{ doubt: "unseen", problem: problem, slip: halves.name[-1] })
}

private fn parser_of_line.greeting(name) { this.read(["talk", "to"] + name) }

private fn halves_of_order(line) {
    let words = words_in(line);
    let to = words.index_of("to");
    if words.get(0) in ["tell", "ask", "order"] && to > 1 {
        return #{ name: words.extract(1..to), command: joined(words.extract(to + 1), " ") };
    }
    let halves = line.split(",", 2);
    let name = words_in(halves[0]);
    if halves.len() == 2 && !name.is_empty() { #{ name: name, command: halves[1] } }
}

private fn shares_of(pattern, words) {
    if pattern.is_empty() || words.is_empty() { return if pattern.len() == words.len() { [[]] } else { [] }; }
    let first = pattern.shift();
    if !is_blank(first) { return if first == words[0] { shares_of(pattern, words.extract(1)) } else { [] }; }
    if pattern.is_empty() { return [[#{ slot: first, words: words }]]; }
    let found = [];
    for count in 1..words.len() {
        let share = #{ slot: first, words: words.extract(0, count) };
        for rest in shares_of(pattern, words.extract(count)) { found.push([share] + rest); }
    }
    found
}
