//! How a narrator makes a sentence from a template: names for its blanks, and verbs that agree with them.

import "events";
import "names";

const ODD_VERBS = #{ be: "is", have: "has", "do": "does", "go": "goes", can: "can" };

/// For `sentence` and `phrased`: the text that a template's `pieces` make with these `parts`.
private fn composed(pieces, parts, narrator) { (narrator ?? current_narrator())._compose(pieces, parts) }

/// "you" or "I": what the reader is called.
fn narrator.reader_pronoun() { story_voice() ?? "you" }

/// Whether `part`, which fills the blank called `name`, is told as "you" or "I".
fn narrator.is_reader(part, name) { if part == () { name == "actor" } else { part == this.reader() } }

fn narrator._compose(pieces, parts) {
    let text = "";
    for piece in pieces {
        text += switch piece.kind {
            "text" => piece.text,
            "verb" => this._agreeing_verb(piece, parts[piece.subject]),
            _ => this._filled_blank(piece, parts),
        };
    }
    text
}

fn narrator._filled_blank(blank, parts) {
    let part = parts[blank.text];
    let is_reader = this.is_reader(part, blank.text);
    let words = if is_reader {
        pronoun_in(blank, parts, this.reader_pronoun())
    } else if type_of(part) == "array" {
        this.word_list(part, blank.form)
    } else if !is_object(part) {
        spoken(part)
    } else if blank.form in ["they", "them", "their"] {
        pronoun_in(blank, parts, this.pronoun_of(part) ?? "they")
    } else {
        this._name_in_form(part, blank.form)
    };
    if !blank.is_capital { return words; }
    // Outside prose a name keeps its own spelling.
    let keeps_case = !is_reader && blank.form in ["", "a"] && is_object(part) && !this.is_prose();
    if keeps_case { words } else { with_capital(words) }
}

fn narrator._agreeing_verb(verb, subject) {
    let is_reader = this.is_reader(subject, verb.subject);
    let pronoun = if is_reader { this.reader_pronoun() } else { this._third_person(subject, verb) };
    if pronoun in ["he", "she", "it"] { return global::ODD_VERBS[verb.text] ?? with_s(verb.text); }
    if verb.text != "be" { verb.text } else if pronoun == "I" { "am" } else { "are" }
}

fn narrator._third_person(subject, verb) {
    if type_of(subject) == "array" {
        return if subject.len() == 1 { this._third_person(subject[0], verb) } else { "they" };
    }
    if !is_object(subject) { return "it"; }
    if verb.follows_pronoun { return this.pronoun_of(subject) ?? "they"; }
    if this.is_plural(subject) { "they" } else { "it" }
}

private fn pronoun_in(blank, parts, pronoun) {
    if blank.form in ["they", "their"] { return pronoun_form(pronoun, blank.form); }
    if blank.is_subject { return pronoun_form(pronoun, "they"); }
    let is_reflexive = blank.text != "actor" && parts[blank.text] == parts.actor;
    pronoun_form(pronoun, if is_reflexive { "themselves" } else { "them" })
}
