//! What a narrator calls things: articles, plurals, pronouns and lists.

import "narrator";
import "word_forms";

// These stay in front of a name where any other article gives way to "the".
const LASTING_ARTICLES = ["", "my", "your", "his", "her", "its", "our", "their"];
// One is on a place whose name ends in one of these, and in any other.
const SURFACES = ["balcony", "beach", "bridge", "deck", "landing", "lawn", "moor", "pier", "roof", "stairs", "terrace"];

/// What the reader calls `object`.
fn narrator.called(object) { this.reader()?.word_for(object) ?? narrator_of(()).word_for(object) }

/// What to call `object`, unless the reader's own `word_for` is overridden.
fn narrator.word_for(object) { if is_object(object) { this.definite_name(object) } else { spoken(object) } }

/// What to call `object` in a blank such as `{a thing}`.
fn narrator.word_for_any(object) { this.indefinite_name(object) }

/// "the lamp", "Excalibur" or "your hat".
fn narrator.definite_name(object) {
    let article = this.article_of(object);
    with_article(if article in global::LASTING_ARTICLES { article } else { "the" }, object.name())
}

/// "a lamp", "some water", "Excalibur" or "your hat".
fn narrator.indefinite_name(object) {
    let name = object.name();
    with_article(this.article_of(object) ?? if this.is_plural(object) { "some" } else { article_for(name) }, name)
}

/// "" if the name of `object` stands alone, and `()` if it takes the usual articles.
fn narrator.article_of(object) { consult(object, "article", ["string", "()"]) }

/// Whether one such object is spoken of as several.
fn narrator.is_plural(object) { consult(object, "is_plural", ["bool"]) }

/// The name for several such objects.
fn narrator.plural_name_of(object) { consult(object, "plural_name", ["string"]) }

/// "he", "she", "it" or "they"; or `()` for a person who has not been given a `pronoun`.
fn narrator.pronoun_of(object) {
    let own = consult(object, "pronoun", ["string", "()"]);
    if own in ["he", "she", "it", "they"] { return own; }
    if this.is_plural(object) { "they" } else if !instance_of(object, "person") { "it" }
}

/// The `items` as a blank lists them. Its `form` is "", "a", "or" or "bare".
fn narrator.word_list(items, form) {
    if form == "bare" { return joined(items.map(|it| spoken(it)), ", "); }
    let me = this;
    let names = if items.all(|it| is_object(it)) {
        this.counted_names(items, |it| me._name_in_form(it, form))
    } else {
        items.map(|it| spoken(it))
    };
    this.word_series(names, if form == "or" { "or" } else { "and" })
}

/// "a, b and c", with `conjunction` before the last of the `names`.
fn narrator.word_series(names, conjunction) { in_series(names, conjunction) }

/// Things as a sentence lists them, each called by `name_for`. Those of one name and class are counted: "two coins".
fn narrator.counted_names(things, name_for) {
    let counts = table();
    let firsts = [];
    for thing in things {
        let kind = [class_of(thing), thing.name()];
        if kind !in counts { firsts.push(thing); }
        counts[kind] = (counts[kind] ?? 0) + 1;
    }
    let names = [];
    for thing in firsts {
        let count = counts[[class_of(thing), thing.name()]];
        if count == 1 {
            names.push(name_for.call(thing));
        } else {
            names.push(`${number_word(count)} ${this.plural_name_of(thing)}`);
        }
    }
    names
}

// "in the Hall" or "on the Landing", unless the place has a `preposition` of its own.
fn narrator._place_phrase(place) {
    let own = if exists(place) && has_users_method(place, "preposition", 0) { place.preposition() };
    let name = this._place_called(place);
    let usual = if !is_story() { "at" } else if words_in(name).pop() in global::SURFACES { "on" } else { "in" };
    `${own ?? usual} ${name}`
}

// "the Hall", though its name has a capital; but "Ann's Room", and whatever a place's own `article` says.
fn narrator._place_called(place) {
    if !exists(place) { return if is_object(place) { name_of(place) } else { "some place" }; }
    let name = this.word_for(place);
    let is_bare = is_story() && name == place.name() && !has_users_method(place, "article", 0);
    if is_bare && "'" !in name && !place._has_article_in_name() { `the ${name}` } else { name }
}

fn narrator._name_in_form(object, form) {
    switch form {
        "bare" => object.name(),
        "a" => this.word_for_any(object),
        _ => this.called(object),
    }
}

// What a protagonist says, as prose: a thing gets its article, and a list within the sentence gets its commas.
fn narrator._prose(stuff) {
    if type_of(stuff) != "array" { return spoken(stuff); }
    let me = this;
    joined(stuff.map(|part| me._mention(part)), " ")
}

fn narrator._mention(part) {
    let me = this;
    if type_of(part) == "array" { return this.word_series(part.map(|it| me._mention(it)), "and"); }
    if instance_of(part, "thing") { this.definite_name(part) } else { spoken(part) }
}

private fn with_article(article, name) { if article == "" { name } else { `${article} ${name}` } }
