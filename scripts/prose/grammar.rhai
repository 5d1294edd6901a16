//! Makes a sentence from a template: names for its blanks, and verbs that agree with them.

import "names";

const ODD_VERBS = #{ be: "is", have: "has", "do": "does", "go": "goes", can: "can" };

/// Tells what `person` did, in the stock sentence called `name`. Outside a story the person says it aloud.
fn recount(person, name) { recount(person, name, #{}) }

/// As `recount(person, name)`, about a `thing`, or about the parts in a map.
fn recount(person, name, thing) { recount(person, name, thing, ()) }

/// As `recount(person, name)`, about two things.
fn recount(person, name, thing, other) {
    if !is_story() {
        person.say(sentence_as_list(name, person, thing, other));
    } else if is_heard() {
        tell_sentence(sentence(name, person, thing, other), person);
    }
    return;
}

/// A stock sentence about `thing` for its description to end with, and the space before it.
fn remark(name, thing) { remark(name, thing, #{}) }

/// As `remark(name, thing)`, with more parts in a map.
fn remark(name, thing, parts) {
    let text = sentence(name, (), #{ thing: thing } + parts);
    if text == "" { "" } else { " " + text }
}

/// Narrates `text` where `witness` is, unless it has been reworded to nothing.
fn tell_sentence(text, witness) { if text != "" { narrate(text, witness); } }

/// Text with a capital, and with a full stop unless it has an ending of its own.
fn as_sentence(text) { with_full_stop(capitalised(text)) }

/// Text with a full stop, unless it has an ending of its own.
fn with_full_stop(text) {
    let is_finished = [".", "!", "?", ".\"", "!\"", "?\""].some(|mark| text.ends_with(mark));
    if is_finished || text == "" { text } else { text + "." }
}

private fn capitalised(text) { text.sub_string(0, 1).to_upper() + text.sub_string(1) }

/// For `sentence` and `phrased`: the text that a template's `pieces` make with these `parts`.
private fn composed(pieces, parts) {
    let text = "";
    for piece in pieces {
        text += switch piece.kind {
            "text" => piece.text,
            "verb" => agreeing(piece, parts[piece.subject]),
            _ => filled_blank(piece, parts),
        };
    }
    text
}

private fn filled_blank(blank, parts) {
    let part = parts[blank.text];
    let is_you = is_reader(part, blank.text);
    let words = if is_you || is_object(part) && blank.form in ["they", "them", "their"] {
        pronoun_in(blank, parts, if is_you { reader_pronoun() } else { pronoun_of(part) ?? "they" })
    } else if is_object(part) {
        named(part, blank.form)
    } else if type_of(part) == "array" {
        listed(part, blank.form)
    } else {
        spoken(part)
    };
    // Outside prose a name keeps its own spelling.
    let keeps_case = !is_you && blank.form in ["", "a"] && is_object(part) && !is_prose();
    if blank.is_capital && !keeps_case { capitalised(words) } else { words }
}

/// Whether a part is told as "you" or "I". With nobody played, plain words speak to whoever acts.
private fn is_reader(part, name) {
    if name == "actor" && (part == () || current_player() == () && !is_story()) { return true; }
    is_object(part) && part == current_player() && (name == "actor" || is_story())
}

private fn is_prose() { is_story() || instance_of(current_player(), "protagonist") }

private fn reader_pronoun() { story_voice() ?? if is_prose() { "I" } else { "you" } }

private fn pronoun_in(blank, parts, pronoun) {
    if blank.form in ["they", "their"] { return pronoun_form(pronoun, blank.form); }
    if blank.is_subject { return pronoun_form(pronoun, "they"); }
    let is_reflexive = blank.text != "actor" && parts[blank.text] == parts.actor;
    pronoun_form(pronoun, if is_reflexive { "themselves" } else { "them" })
}

private fn named(object, form) {
    switch form {
        "bare" => object.name(),
        "a" if is_story() => indefinite_name(object),
        _ => called(object),
    }
}

private fn listed(items, form) {
    if form == "bare" { return joined(items.map(|it| spoken(it)), ", "); }
    let are_things = items.all(|it| is_object(it));
    let names = if are_things { counted_names(items, |it| named(it, form)) } else { items.map(|it| spoken(it)) };
    in_series(names, if form == "or" { "or" } else { "and" })
}

private fn agreeing(verb, subject) {
    let person = if is_reader(subject, verb.subject) { reader_pronoun() } else { third_person(subject, verb) };
    if person in ["he", "she", "it"] { return global::ODD_VERBS[verb.text] ?? with_s(verb.text); }
    if verb.text != "be" { verb.text } else if person == "I" { "am" } else { "are" }
}

private fn third_person(subject, verb) {
    if type_of(subject) == "array" { return if subject.len() == 1 { third_person(subject[0], verb) } else { "they" }; }
    if !is_object(subject) { return "it"; }
    if verb.follows_pronoun { pronoun_of(subject) ?? "they" } else if is_plural_noun(subject) { "they" } else { "it" }
}
