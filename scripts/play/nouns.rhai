//! Finds what a player's words name, and names things so that a player can find them.

import "core/inner_object";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

class("noun_finder", "inner_object");

/// The objects in `scope` that `words` name. `coin 2` and `second coin` choose between twins.
fn noun_finder.objects_named(words, scope) {
    let words = without_articles(words);
    let found = this.best_matches(words, scope);
    if !found.is_empty() || words.len() < 2 { return found; }
    let number = position_in(words[-1]);
    let rest = if number == () { words.extract(1) } else { words.extract(0, words.len() - 1) };
    found = this.best_matches(rest, scope);
    // `ticket 2` is not `ticket 9`, even if that is the second.
    let is_misnumbered = number_meant(words[-1]) != () && found.some(|it| has_other_number(it, rest));
    // And `2 coins` counts them.
    let is_counted = number == () && number_meant(words[0]) != ();
    if is_misnumbered || is_counted { [] } else { nth(found, number ?? position_in(words[0])) }
}

private fn has_other_number(object, words) {
    words_in(object.name()).some(|word| word !in words && word[0] in "0123456789")
}

/// The objects in `scope` of which `words` are the plural: `coins`, or `gold coins`.
fn noun_finder.objects_named_in_plural(words, scope) {
    let words = without_articles(words);
    let narrator = current_narrator();
    let found = [];
    for object in scope {
        let known = this.words_for(object);
        if words.all(|word| word in known) { continue; }
        let plurals = known.map(|word| with_s(word)) + words_in(narrator.plural_name_of(object));
        if words.all(|word| word in known || word in plurals) { found.push(object); }
    }
    found
}

/// The first of `words` that names nothing in `scope`, or else the last.
fn noun_finder.unknown_word(words, scope) {
    let known = [];
    for object in scope { known += this.words_for(object); }
    words.find(|word| word !in known) ?? words[-1]
}

private fn noun_finder.words_for(object) {
    let known = plain_words(object.name());
    for alias in this.aliases_of(object) { known += alias; }
    known
}

private fn noun_finder.aliases_of(object) {
    if instance_of(object, "physical_object") { object.aliases().map(|it| plain_words(it)) } else { [] }
}

/// A whole name beats a whole alias, which beats some of the words of either.
private fn noun_finder.best_matches(words, scope) {
    let ranks = [[], [], []];
    for object in scope {
        let name = plain_words(object.name());
        let aliases = this.aliases_of(object);
        let known = name;
        for alias in aliases { known += alias; }
        if name == words {
            ranks[0].push(object);
        } else if words in aliases {
            ranks[1].push(object);
        } else if words[0] in known && words.all(|word| word in known) {
            ranks[2].push(object);
        }
    }
    ranks.find(|rank| !rank.is_empty()) ?? []
}

/// Whether a line is just a number, or a word such as "second".
fn noun_finder.is_number(line) { words_in(line).len() == 1 && position_in(words_in(line)[0]) != () }

private fn position_in(word) {
    if word in global::ORDINALS { return global::ORDINALS.index_of(word) + 1; }
    let has_suffix = word.len() > 2 && word.sub_string(word.len() - 2) in ["st", "nd", "rd", "th"];
    if word[0] in "0123456789" { number_meant(if has_suffix { word.sub_string(0, word.len() - 2) } else { word }) }
}

private fn nth(list, number) { if number != () && number in 1..=list.len() { [list[number - 1]] } else { [] } }

/// For each object in `scope`, words that name it and no other.
fn noun_finder.unique_names(scope) {
    let unique = table();
    let namesakes = #{};
    let twinned = [];
    for object in scope {
        let name = object.name();
        let words = joined(plain_words(name), " ");
        unique[object] = name;
        if words !in namesakes { namesakes[words] = []; } else if namesakes[words].len() == 1 { twinned.push(words); }
        namesakes[words].push(object);
    }
    for words in twinned {
        for (twin, i) in namesakes[words] {
            let is_taken = `${words} ${i + 1}` in namesakes;
            let ordinal = global::ORDINALS.get(i) ?? `${i + 1}th`;
            unique[twin] = if is_taken { `${ordinal} ${twin.name()}` } else { `${twin.name()} ${i + 1}` };
        }
    }
    unique
}

/// The question to ask about several objects that a name fits.
fn noun_finder.which_one(choices) {
    sentence("which", (), #{ choices: choices.map(|it, i| `${i + 1}) ${it.name()}${whereabouts(it)}`) })
}

private fn whereabouts(object) {
    let holder = holder_of(object);
    if holder == current_player() { return " (carried)"; }
    if instance_of(holder, "physical_object") { ` (${holder.name()})` } else { "" }
}

/// The one of `choices` that `answer` picks, by number or by name, or `()`.
fn noun_finder.choice_among(choices, answer) {
    let words = plain_words(answer).filter(|word| word != "one");
    if words.is_empty() || !choices.all(|it| exists(it)) { return; }
    let number = if words.len() == 1 { position_in(words[0]) };
    let picked = nth(choices, number);
    // A number that is no place in the list may be part of a name, as in "ticket 9".
    if picked.is_empty() { picked = this.objects_named(words, choices); }
    if picked.len() == 1 { picked[0] }
}

sole_instance("noun_finder");
