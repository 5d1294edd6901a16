//! What a line may turn out to be. Of all the phrases that fit a line, the one with the least doubt answers.

import "core/inner_object";

const DOUBTS = [
    "none", "ambiguous", "nothing_to_do", "scenery", "unknown_way", "incomplete", "wrong_kind", "unseen", "baffled",
];

class("parser_reading", "inner_object", #{ doubt: "none", fullness: 0, address: () });

/// Whether the reading has less doubt than the one called `doubt`.
fn parser_reading.is_surer_than(doubt) { this.rank() < global::DOUBTS.index_of(doubt) }

/// Whether there is no doubt at all.
fn parser_reading.is_clear() { this.doubt == "none" }

/// Its doubt as a number, from 0.
fn parser_reading.rank() { global::DOUBTS.index_of(this.doubt) }

/// How much of the line its phrase explains.
fn parser_reading.fullness() { this.fullness }

/// Sets the fullness, and answers the reading.
fn parser_reading.explaining(fullness) {
    this.fullness = fullness;
    this
}

/// This reading or the `other`, whichever has less doubt, or else explains more.
fn parser_reading.or_better(other) {
    let is_fuller = other.rank() == this.rank() && other.fullness() > this.fullness;
    if other.rank() < this.rank() || is_fuller { other } else { this }
}

/// Makes it the reading of an order to `listener`, who was called `name` and told `words`.
fn parser_reading.address_to(listener, name, words) { this.address = #{ listener: listener, name: name }; }

/// The reading as plain data. That of an order has an `address`.
fn parser_reading.summary() { #{ doubt: this.rank(), address: this.address } }

/// Something to do. `kinds` are those of the blanks that were filled.
class("parser_command", "parser_reading", #{ sends: [], subjects: [], kinds: [] });

/// Takes on what another command does, but for what it does already.
fn parser_command.include(other) {
    let more = other.summary();
    for (send, i) in more.sends {
        if send in this.sends { continue; }
        this.sends.push(send);
        this.subjects += more.subjects.extract(i, 1);
    }
    this.kinds = more.kinds;
}

/// Makes it an order for `listener` to carry out.
fn parser_command.address_to(listener, name, words) {
    super.address_to(listener, name, words);
    this.sends = this.sends.map(|send| send + #{ ordered: listener });
}

/// Adds the `sends`, and the `subjects` that a pronoun may stand for next.
fn parser_command.summary() { super.summary() + #{ sends: this.sends, subjects: this.subjects, kinds: this.kinds } }

/// A name that fits several things.
class("parser_choice", "parser_reading", #{ doubt: "ambiguous", choices: [], blank: "" });

/// Adds the `choices`, and the label of the `blank` that they are for.
fn parser_choice.summary() { super.summary() + #{ choices: this.choices, blank: this.blank } }

/// A line that cannot be carried out.
class("parser_complaint", "parser_reading", #{ problem: "", slip: (), opening: (), aside: () });

/// Adds the `problem`; the word that was a `slip`, if one was; the `opening` that an answer would complete;
/// and the `aside`, if the line is a command about the game itself.
fn parser_complaint.summary() {
    super.summary() + #{ problem: this.problem, slip: this.slip, opening: this.opening, aside: this.aside }
}

/// Makes it a complaint about `listener`, who was told `words`.
fn parser_complaint.address_to(listener, name, words) {
    super.address_to(listener, name, words);
    if this.opening != () { this.opening = `${name}, ${this.opening}`; }
    if this.doubt == "baffled" && !words.is_empty() {
        this.problem = sentence("order_not_understood", (), #{ thing: listener, words: joined(words, " ") });
    } else if this.doubt in ["nothing_to_do", "scenery"] {
        this.problem = sentence("order_in_vain", (), listener);
    }
}
