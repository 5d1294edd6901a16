//! Reads a line of plain English against the verbs that classes have declared. The work is done in `parser/`.

import "nouns";
import "pronouns";
import "ways";
import "parser/parser";

/// What `line` means from `player`. `context` has the `pronouns`, and the objects already `chosen` for blanks.
///
/// Answers `#{ sends, subjects }`, or `#{ choices, blank }` if a name fits several objects, or `#{ problem }`.
fn read_command(player, line, context) {
    let facts = #{
        actor: player, speaker: player, line: line, pronouns: context.pronouns ?? #{}, chosen: context.chosen ?? #{},
    };
    hypothetically(|| make_parser_of_line(facts).reading().summary())
}

/// Those of `phrases` that `player` may type.
fn usable_by(player, phrases) { phrases.filter(|it| it.is_on_noun || instance_of(player, it.class)) }

/// Whether any verb's phrase starts with `word`.
fn is_verb(word) { (verbs(word) + everyday_verbs(word)).some(|it| it.words[0] == word) }

/// Whether one of a phrase's words is a blank to fill.
fn is_blank(word) { type_of(word) == "map" }

/// Whether the receiver has no `why_not_` reason against a send.
fn makes_sense(send) {
    let question = "why_not_" + send.message;
    if "is_everyday" in send || !has_method(send.receiver, question) { return true; }
    ask_with(send.receiver, question, send.args) == ()
}
