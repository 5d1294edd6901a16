//! A blank in a phrase, with the words that the player put there. Each kind finds what its words may mean.

import "readings";

const PLACING_WORDS = ["across", "down", "in", "inside", "on", "onto", "over", "under", "up"];

class("parser_blank", "inner_object", #{
    parser: (), phrase: (), name: "", kind: "", words: [], label: (), meanings: [], objection: (),
});

/// The parameter that it fills.
fn parser_blank.parameter() { this.name }

/// A class, "way", "topic" or "text".
fn parser_blank.kind() { this.kind }

/// What the answer to a question about it is filed under. Each thing in a list has its own.
fn parser_blank.label() { this.label ?? this.name }

/// The values that its words may stand for.
fn parser_blank.meanings() { this.meanings }

/// The reading that says why its words will not do, or `()`.
fn parser_blank.objection() { this.objection }

/// How many of its meanings the player wants. `()` is as many as make sense.
fn parser_blank.wanted() { 1 }

/// The object that a pronoun may stand for once the blank means `meaning`, or `()`.
fn parser_blank.subject_of(meaning) {}

/// A blank for each of the things that it lists, if it may be a list.
fn parser_blank.items() { [] }

/// The doubt that is left when its meaning is used.
fn parser_blank.doubt() { "none" }

/// Any words at all, as a topic.
class("parser_topic", "parser_blank");

/// They mean themselves.
fn parser_topic.init() { this.meanings = [joined(this.words, " ")]; }

/// Any words at all, as text.
class("parser_text", "parser_topic");

/// Right after a verb of one word, the text keeps its capitals and its punctuation.
fn parser_text.init() {
    super.init();
    let typed = this.parser.line().split().extract(1);
    if this.phrase.message == "say_to" && this.phrase.is_from_library {
        while !typed.is_empty() && words_in(joined(typed, " ")).len() > this.words.len() { typed.pop(); }
    } else if this.phrase.words.len() != 2 {
        return;
    }
    this.meanings = [joined(typed, " ")];
}

/// An exit, named by its direction, by the place beyond it, or by a door or a ladder.
class("parser_way", "parser_blank", #{ through: (), doubt: "none" });

/// Finds the exit.
fn parser_way.init() {
    let actor = this.parser.actor();
    let navigator = sole_instance("navigator");
    let way = navigator.way_named(this.words, actor);
    if way != () && !this.hides_a_verb(way, actor) { return this.mean(way); }
    // Alone, a word that is no direction is just not understood.
    if this.phrase.words.len() == 1 { return this.give_up(); }
    let has_preposition = this.words.len() > 1 && this.words[0] in ["to", "into", "through"];
    let words = without_articles(this.words.extract(if has_preposition { 1 } else { 0 }));
    way = navigator.way_named(words, actor);
    if way != () { return this.mean(way); }
    if this.find_passage(words) { return; }
    // In "climb down the rope", the direction says it all.
    let is_a_place = has_preposition || !sole_instance("noun_finder").objects_named(words, objects("place")).is_empty();
    way = if !is_a_place { navigator.way_named([words[0]], actor) };
    let is_exit = way in (actor.location()?.exits() ?? []);
    if "is_spare" in this.phrase && (!is_exit || this.phrase.message != "go") { return this.give_up(); }
    if !is_exit {
        let is_placed = words.len() > 1 && words[0] in global::PLACING_WORDS;
        let is_along = is_placed && words[0] in ["up", "down", "in", "inside"];
        if is_along && this.find_level_passage(words.extract(1)) { return; }
        this.doubt = "unknown_way";
        let is_about_thing = this.phrase.words[0] in ["climb", "enter"] || this.words[0] in ["into", "through"];
        if is_placed || is_about_thing { this.seek_thing(words.extract(if is_placed { 1 } else { 0 })); }
    }
    this.mean(way ?? joined(words, "-"));
}

/// "Down the lane" or "up the steps" may lead north, but "down the ladder" never leads up.
private fn parser_way.find_level_passage(words) {
    let ways = sole_instance("navigator").passages_from(this.parser.actor());
    let level = ways.keys().filter(|it| ways[it] !in ["up", "down"]);
    !this.parser.named(words, this.label(), level).is_empty() && this.find_passage(words)
}

/// In "climb on mule" the words are for a thing, so it is the mule that may be missing, and not an exit.
private fn parser_way.seek_thing(words) {
    if !this.phrase.is_from_library { return; }
    let facts = #{ parser: this.parser, phrase: this.phrase, words: words };
    this.objection = this.parser.blank_for(#{ name: this.name, kind: "object" }, facts).objection();
}

/// A guest's exit called "take apple" must not take that command over in another's place.
private fn parser_way.hides_a_verb(way, actor) {
    this.phrase.words.len() == 1 && (actor.location()?._is_guests_exit(way) ?? false)
        && sole_instance("command_reader").is_verb(this.words[0])
}

private fn parser_way.give_up() { this.objection = make_parser_complaint(#{ doubt: "baffled" }); }

private fn parser_way.mean(way) { this.meanings = [way]; }

private fn parser_way.find_passage(words) {
    let ways = sole_instance("navigator").passages_from(this.parser.actor());
    let found = this.parser.named(words, this.label(), ways.keys());
    if found.is_empty() { return false; }
    if found.some(|it| !same_name(ways[it], ways[found[0]])) {
        this.objection = make_parser_choice(#{ choices: found, blank: this.label() });
    }
    this.through = found[0];
    this.mean(ways[found[0]]);
    true
}

/// The door or the place that was named.
fn parser_way.subject_of(meaning) { this.through }

/// Words that name no exit are tried as one only if nothing else fits them.
fn parser_way.doubt() { this.doubt }
