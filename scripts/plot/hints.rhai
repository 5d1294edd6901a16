//! Graded hints. `hint` lists the questions that matter now, and `hint 2` gives one more clue to the second.

import "core/inner_object";

class("hint_book", "inner_object", #{ given: table() });

sentences(#{
    hint_question: "  {number}) {question}",
    hint_question_to_tap: "  {number}) [{question}](<hint {number}>)",
    hint_how: "Type hint and a number.",
    hint_clue: "  ({number}/{last}) {clue}",
    hint_more: "Type hint {number} for more.",
    hint_more_to_tap: "Type [hint {number}]() for more.",
    hint_none: "There is no hint for now.",
    hint_no_such: "There is no such hint. Type hint for the list.",
});

/// The hints that matter now: a list of `#{ question, clues }`, with the gentlest clue first. Override it.
fn person.hints() { [] }

/// Tells `person` the list of questions; or with a `number`, the next clue to that one.
fn hint_book.tell(person, number) {
    let hints = checked(person.hints());
    if hints.is_empty() { return tell_line(person, "hint_none", #{}); }
    if number == () && hints.len() > 1 { return this.tell_questions(person, hints); }
    let number = if number == () { 1 } else { number_meant(spoken(number)) ?? 0 };
    if number !in 1..=hints.len() { return tell_line(person, "hint_no_such", #{}); }
    this.tell_clues(person, hints[number - 1], number);
}

private fn hint_book.tell_questions(person, hints) {
    for (hint, i) in hints { tell_line(person, "hint_question", #{ number: i + 1, question: hint.question }); }
    tell_line(person, "hint_how", #{});
}

private fn hint_book.tell_clues(person, hint, number) {
    let last = hint.clues.len();
    let given = min((this.given[[person, hint.question]] ?? 0) + 1, last);
    this.given[[person, hint.question]] = given;
    narrate_privately(person, hint.question);
    for i in 0..given { tell_line(person, "hint_clue", #{ number: i + 1, last: last, clue: hint.clues[i] }); }
    if given < last { tell_line(person, "hint_more", #{ number: number }); }
}

/// An entry of `()` is left out, so each can be written as an `if`.
private fn checked(hints) {
    let is_hint = |it| type_of(it) == "map" && type_of(it.question) == "string" && type_of(it.clues) == "array";
    if type_of(hints) != "array" || !hints.all(|it| it == () || is_hint.call(it)) {
        throw `hints are a list of maps such as #{ question: "Where is it?", clues: ["Look up."] }`;
    }
    hints.filter(|it| it != () && !it.clues.is_empty())
}

private fn tell_line(person, name, parts) {
    let can_tap = title_page_facts().markdown == true && has_sentence(`${name}_to_tap`);
    narrate_privately(person, sentence(if can_tap { `${name}_to_tap` } else { name }, person, parts));
}

fn person._has_hints() { has_users_method(this, "hints", 0) }

fn person._answer_hint(number) {
    sole_instance("hint_book").tell(this, number);
}
