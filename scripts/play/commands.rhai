//! Reads a line of plain English against the verbs that classes have declared. The work is done in `parser/`.

import "nouns";
import "pronouns";
import "ways";
import "parser/parser";
import "parser/advice";
import "parser/rephrasing";

const GAME_HELP = "For the game itself: undo, redo, save, restore, restart, quit.";
const SERVED_HELP = `With the others: who, say WORDS, whisper NAME WORDS, emote waves, home (from anywhere), quit.
Games: challenge NAME to omok, scrabble or rps; accept, decline, resign, watch, stop watching.`;

class("command_reader", "inner_object");

/// What `line` means from `person`. `context` has the `pronouns`, and the objects already `chosen` for blanks.
///
/// Answers `#{ sends, subjects }`, or `#{ choices, blank }` if a name fits several objects, or `#{ problem }`.
fn command_reader.read(person, line, context) {
    let facts = #{
        actor: person, speaker: person, line: line, pronouns: context.pronouns ?? #{}, chosen: context.chosen ?? #{},
    };
    hypothetically(|| make_parser_of_line(facts).reading().summary())
}

/// Those of `phrases` that `person` may type.
fn command_reader.usable_by(person, phrases) { phrases.filter(|it| it.is_on_noun || instance_of(person, it.class)) }

/// Those of `phrases` that may be shown. A world's own verb would give its puzzle away unless its noun is in `scope`.
fn command_reader.without_secrets(phrases, scope) {
    phrases.filter(|it| it.is_from_library || !it.is_on_noun || !instances_among(scope, it.class).is_empty())
}

/// Whether any verb's phrase starts with `word`.
fn command_reader.is_verb(word) { (verbs(word) + everyday_verbs(word)).some(|it| it.words[0] == word) }

/// Whether the receiver has no `why_not_` reason against a send.
fn command_reader.makes_sense(send) {
    let question = "why_not_" + send.message;
    if "is_everyday" in send || !has_method(send.receiver, question) { return true; }
    ask_with(send.receiver, question, send.args) == ()
}

/// What the command `help` shows to `person`.
fn command_reader.help_for(person) {
    let phrases = this.without_secrets(this.usable_by(person, listed_verbs()), person.reachable());
    let lines = phrases.map(|it| "  " + joined(it.words.map(|word| shown_word(word)), " "));
    joined(["You can type:"] + lines + [
        "Short forms: n, s, e, w, u, d, l, i, z, x THING.",
        "A thing may be `it`, `all`, or `this and that`.",
        "Everyday verbs are worth a try: listen, push, look under, go back, go to PLACE.",
        "Put `.` or `then` between commands. `oops WORD` mends a slip.",
        if is_served() { global::SERVED_HELP } else { global::GAME_HELP },
        "Also: actions (what makes sense now), again, exits, score, hint.",
    ], "\n")
}

/// Whether one of a phrase's words is a blank to fill.
fn is_blank(word) { type_of(word) == "map" }

private fn shown_word(word) {
    if !is_blank(word) { return word; }
    let noun = if word.name == "this" { words_in(word.kind)[-1] } else { word.name };
    // A class such as `openable` is an ability, which reads badly as a noun.
    if noun in ["openable", "lockable", "wearable", "supporter"] { "THING" } else { noun.to_upper() }
}

sole_instance("command_reader");
