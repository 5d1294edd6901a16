//! The voice of the assignment, which a world has unless it declares a `story`.
//! It reports the whole world like a log, and people say aloud what they do: "At green: ben says -- I take key".

import "game_reports";
import "plain_sentences";
import "scene";

const THIRD_PERSON = #{
    am: "is", are: "is", were: "was", have: "has", "do": "does", "don't": "doesn't",
    see: "sees", need: "needs", know: "knows", want: "wants", keep: "keeps", get: "gets",
};

class("assignment_narrator", "narrator");

/// Only for a `protagonist`, which may be a world's own class of that name.
fn assignment_narrator.is_prose() { instance_of(this.reader(), "protagonist") }

/// The whole world is heard.
fn assignment_narrator.tells_everything() { true }

/// "I" in prose, and otherwise "you".
fn assignment_narrator.reader_pronoun() { if this.is_prose() { "I" } else { "you" } }

/// Only the actor is ever "you". With nobody played, that is whoever acts.
fn assignment_narrator.is_reader(part, name) {
    if name != "actor" { return false; }
    let reader = this.reader();
    part == () || reader == () || part == reader
}

/// The name alone.
fn assignment_narrator.word_for(object) { spoken(object) }

/// No different from any other blank.
fn assignment_narrator.word_for_any(object) { this.called(object) }

/// It goes by the name alone.
fn assignment_narrator.article_of(object) { if object._has_article_in_name() { "" } }

/// Nothing is.
fn assignment_narrator.is_plural(object) { false }

/// It goes by the name alone.
fn assignment_narrator.plural_name_of(object) { object._usual_plural_name() }

/// Names the place and the speaker.
fn assignment_narrator.word_speech(person, stuff) {
    `At ${place_name(person.location())}: ${person.name()} says -- ${spoken(stuff)}`
}

/// Names both ends of the move.
fn assignment_narrator.word_move(mover, from, to) { `${mover.name()} moves from ${place_name(from)} to ${to.name()}` }

/// A reason is written with the player in mind, so one that is given to someone else is put in the third person.
fn assignment_narrator.word_refusal(reason, who) {
    let is_someone_else = this.reader() !in [(), who] && instance_of(who, "person");
    if is_someone_else { reason = this._in_third_person(spoken(reason), who.name()); }
    super.word_refusal(reason, who)
}

/// A reason is left as it is.
fn assignment_narrator.retell(reason) { reason }

/// The person says it aloud.
fn assignment_narrator.tell_deed(person, name, thing, other) {
    person._say_as("recounting", sentence_as_list(name, person, thing, other));
}

/// The person lists them aloud.
fn assignment_narrator.tell_topics(person, topics) { person.say(`Ask me about ${joined(topics, ", ")}.`); }

/// Has no heading, and lists scenery too.
fn assignment_narrator.tell_scene(person) {
    this.tell_description(person);
    let seen = person.surroundings();
    let names = names_of(seen);
    this.tell_things(person, seen);
    person.look_closer();
    this.tell_exits(person);
    names
}

/// A person who is nowhere sees no description.
fn assignment_narrator.tell_description(person) { if person.location() != () { super.tell_description(person); } }

/// The person names them aloud.
fn assignment_narrator.tell_things(person, things) {
    person._say_as("recounting", ["I see", if things.is_empty() { "nothing" } else { names_of(things) }]);
}

/// The person names them aloud.
fn assignment_narrator.tell_exits(person) {
    person._say_as("recounting", ["I can go"] + (person.location()?.exits() ?? []));
}

/// The person greets whoever is there.
fn assignment_narrator.tell_arrival(person, from, to) {
    let others = other_people_at_place(person, to);
    if !others.is_empty() { person._say_as("recounting", ["Hi", others]); }
}

/// The person lists it aloud.
fn assignment_narrator.tell_inventory(person) {
    let things = person.get_possessions();
    person._say_as("recounting", ["I carry", if things.is_empty() { "nothing" } else { things }]);
}

/// Play starts without a word.
fn assignment_narrator.tell_opening(person) {}

/// The tick says it all.
fn assignment_narrator.tell_wait(person) {}

/// Shows the result, if there is one, except in a published story.
fn assignment_narrator.tell_result(person, result) {
    if result != () && !is_published() { narrate(`< Result: ${in_words(result)}>`); }
}

/// Leaves out the score.
fn assignment_narrator.tell_ending(person, outcome) { this.tell(person, outcome, #{}); }

// A look ends with the exits said aloud, but the command `exits` gets the stock sentence.
fn assignment_narrator._answer_exits(person) { this._list_exits(person); }

fn assignment_narrator._uses_plain_sentences() { true }
fn assignment_narrator._knows_plurals() { false }
fn assignment_narrator._examines_what_is_looked_under() { true }
fn assignment_narrator._hides_unknown_places() { false }

// In "I will not let you pass", the two are different people, and there is no telling which is refused.
fn assignment_narrator._has_i_and_you(reason) {
    let words = words_in(reason);
    words.some(|word| word in ["i", "me", "my"]) && words.some(|word| word in ["you", "your"])
}

// Puts `name` for each "I" or "you". A reason that still does not say who is meant gets the name in front.
fn assignment_narrator._in_third_person(reason, name) {
    if this._has_i_and_you(reason) { return reason; }
    let pronouns = #{ i: name, you: name, me: name, my: `${name}'s`, your: `${name}'s` };
    let words = reason.split(" ");
    let told = words;
    for (word, i) in words {
        let bare = word;
        for mark in ".,;:!?" { bare.remove(mark); }
        if bare.to_lower() !in pronouns { continue; }
        told[i] = pronouns[bare.to_lower()] + word.sub_string(bare.len());
        let verb = if words.get(i + 1) == "already" { i + 2 } else { i + 1 };
        let agreed = global::THIRD_PERSON[words.get(verb) ?? ""];
        if agreed != () && word in ["I", "You", "you"] { told[verb] = agreed; }
    }
    let text = joined(told, " ");
    let is_named = ` ${text} `.to_lower().contains(` ${name} `.to_lower());
    if told != words || is_named { text } else { `${name} is refused: ${text}` }
}

sole_instance("assignment_narrator");
