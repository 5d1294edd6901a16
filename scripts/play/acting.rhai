//! How a character acts as a player would: only on what is within reach, under the rules, and seen by witnesses.

import "commands";
import "rules";

/// Tries a verb that takes no noun, or else a whole command, such as "put the key in the tin".
/// Answers whether it was done.
fn person.try_to(message) {
    let send = this._send_for(message, []);
    if send != () { this._attempt(send) } else { this._try_command(message) }
}

/// Tries a verb on a noun, as in `try_to("open", tin)` or `try_to("go", "north")`.
fn person.try_to(message, noun) { this._try_with(message, [noun]) }

/// Tries a verb on two nouns, in the order that a player would type them: `try_to("unlock", door, key)`.
fn person.try_to(message, noun, other) { this._try_with(message, [noun, other]) }

/// Tries a verb on three nouns.
fn person.try_to(message, noun, other, third) { this._try_with(message, [noun, other, third]) }

fn person._try_with(message, nouns) {
    let send = this._send_for(message, nouns);
    if send == () { throw this._why_no_verb(message, nouns); }
    this._attempt(send)
}

fn person._try_command(line) {
    let reading = sole_instance("command_reader").read(this, line, #{});
    if reading.sends == () {
        if reading.problem != () && !sole_instance("command_reader").is_verb(words_in(line).get(0) ?? "") {
            throw this._why_no_verb(line, []);
        }
        return !refused(reading.problem ?? sole_instance("noun_finder").which_one(reading.choices), this);
    }
    for send in reading.sends {
        let outcome = sole_instance("rulebook").attempt_command(this, send);
        if !was_done(send, outcome) { return false; }
    }
    true
}

// The send of the first phrase for `message` whose blanks the `nouns` fit, or `()`.
fn person._send_for(message, nouns) {
    let phrases = [];
    for it in sole_instance("rulebook").messages_for(joined(words_in(message), "_")) { phrases += phrases_for(it); }
    let everyday = phrases.drain(|it| "is_everyday" in it);
    for phrase in sole_instance("command_reader").usable_by(this, phrases + everyday) {
        let blanks = phrase.words.filter(|word| is_blank(word));
        if blanks.len() != nouns.len() || !blanks.all(|blank, i| fits(nouns[i], blank)) { continue; }
        let candidates = #{};
        for (blank, i) in blanks { candidates[blank.name] = [nouns[i]]; }
        return sends_for(phrase, this, candidates)[0];
    }
}

private fn fits(noun, blank) {
    if blank.kind == "way" { return !is_object(noun); }
    blank.kind in ["text", "topic"] || instance_of(noun, blank.kind)
}

fn person._why_no_verb(message, nouns) {
    let phrases = phrases_for(joined(words_in(message), "_"));
    if phrases.is_empty() {
        let known = (verbs() + everyday_verbs()).map(|it| it.message);
        let near = closest_word(message, known);
        return `there is no verb "${message}"` + if near == () { "" } else { `; did you mean "${near}"?` };
    }
    let shape = phrases[0].words.map(|word| if is_blank(word) { `{${word.kind}}` } else { word });
    `the verb "${message}" is "${joined(shape, " ")}", which does not fit ${in_words(nouns)}`
}

// A player can name only what is at hand, so an author's verb need not check that.
fn person._attempt(send) {
    for noun in send.nouns.values() {
        let is_named = noun == this || !instance_of(noun, "physical_object") || this.can_reach(noun);
        if !is_named { return !refused(sentence("cannot_reach", this, noun), this); }
    }
    was_done(send, sole_instance("rulebook").attempt_action(this, send))
}

/// A rule in place of a class's verb has stopped it. One for an everyday verb is all that there is to that verb.
private fn was_done(send, outcome) { outcome.is_done && ("is_replaced" !in outcome || "is_everyday" in send) }
