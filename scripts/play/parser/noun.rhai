//! A blank that takes objects: a name, a pronoun, a plural, a number of things, or all of them.

import "blanks";

const LINKS = ["with", "using"];
const PREPOSITIONS = [
    "around", "at", "back", "behind", "down", "for", "from", "in", "inside", "into", "off", "on", "onto", "out", "over",
    "through", "to", "under", "up", "using", "with",
];
// These are there whether or not a description says so.
const EVER_PRESENT = [
    "air", "ceiling", "corner", "corners", "floor", "ground", "shadows", "sky", "wall", "walls",
];

class("parser_noun", "parser_blank", #{ wanted: 1 });

/// Finds the objects.
fn parser_noun.init() {
    let found = this.named() ?? this.several() ?? this.place_named();
    if this.objection != () { return; }
    if found == () { return this.complain_of(this.words); }
    this.meanings = instances_among(found, this.kind);
    if this.meanings.is_empty() && !this.is_all() {
        let problem = sentence("wrong_kind", this.parser.actor(), found[0]);
        this.objection = make_parser_complaint(#{ doubt: "wrong_kind", problem: problem });
    }
}

/// How many of the objects the player wants. `()` is as many as make sense.
fn parser_noun.wanted() { this.wanted }

/// The object itself.
fn parser_noun.subject_of(meaning) { meaning }

/// Whether it is `all`, perhaps with exceptions.
fn parser_noun.is_all() {
    this.words[0] in ["all", "everything"] && this.words.get(1) in [(), "but", "except"]
}

private fn parser_noun.named() {
    if this.is_all() { return; }
    if this.words == ["them"] && this.parser.them().len() > 1 { return this.all_of(this.parser.them()); }
    let found = this.parser.named(this.words, this.label(), this.parser.scope());
    if !found.is_empty() { found }
}

private fn parser_noun.all_of(objects) {
    this.wanted = ();
    objects
}

/// "all but the pen", "coins", "both keys" or "two coins".
private fn parser_noun.several() {
    let scope = this.parser.scope();
    let words = without_articles(this.words).filter(|word| word != "of");
    if this.is_all() { return this.all_of(this.without_exceptions(scope)); }
    if words.is_empty() { return; }
    let count = if words.len() > 1 { number_meant(words[0]) };
    if count != () || words.len() > 1 && words[0] in ["all", "both", "every"] { words.shift(); }
    let finder = sole_instance("noun_finder");
    let found = finder.objects_named_in_plural(words, scope);
    if found.is_empty() && (count == 1 || this.words[0] == "every") { found = finder.objects_named(words, scope); }
    if found.is_empty() || count == 0 { return; }
    this.wanted = count;
    found
}

private fn parser_noun.without_exceptions(objects) {
    for words in runs_between_ands(this.words.extract(2)) {
        let spared = this.parser.named(words, "except", objects);
        if words == ["them"] { spared += this.parser.them(); }
        spared += sole_instance("noun_finder").objects_named_in_plural(words, objects);
        if spared.is_empty() { this.complain_of(words); }
        objects.retain(|it| it !in spared);
    }
    objects
}

/// A verb that is about places reaches all that the player knows. Of the others, the library's reach this one.
private fn parser_noun.place_named() {
    let actor = this.parser.actor();
    let here = actor.location();
    let is_about_places = this.kind in classes("place");
    if here == () || !is_about_places && !(this.kind == "object" && this.phrase.is_from_library) { return; }
    if without_articles(this.words) in [["here"], ["room"], ["place"]] { return [here]; }
    let places = if is_about_places { sole_instance("navigator").places_known_to(actor) } else { [here] };
    let found = this.parser.named(this.words, this.label(), places);
    if found.is_empty() { return; }
    // In the South Gate, "gate" is a thing to look at, and not the place.
    let is_part = without_articles(this.words) != plain_words(here.name()) && this.words != ["it"];
    if is_part && this.phrase.message == "examine" {
        let words = without_articles(this.words);
        let is_detail = is_among(words, here.description()) || words[-1] != words_in(here.name())[-1];
        let problem = if is_detail { this.scenery_answer(words) } else { sentence("all_round", actor) };
        this.objection = make_parser_complaint(#{ doubt: "scenery", problem: problem });
    }
    found
}

private fn is_among(words, text) {
    let described = words_in(text);
    words.all(|word| word in described || word + "s" in described)
}

/// Whether `words` name no object, but something that the player has been told of, or may take for granted.
private fn parser_noun.is_scenery(words) {
    let here = this.parser.actor().location();
    if !(here?.is_lit() ?? false) || this.kind in classes("place") { return false; }
    if words.len() == 1 && words[0] in global::EVER_PRESENT { return true; }
    if words in [["lock"], ["keyhole"]] && !instances_among(this.parser.scope(), "lockable").is_empty() { return true; }
    if words[-1].len() <= 3 || words.some(|word| word in ["them", "this", "that"]) { return false; }
    if is_among(words, here.description()) { return true; }
    // A description may speak of a key that is elsewhere, and that is no scenery.
    instances_among(this.parser.scope(), "scenery").some(|it| is_among(words, it.description()))
        && sole_instance("noun_finder").objects_named(words, objects("physical_object")).is_empty()
}

private fn parser_noun.scenery_answer(words) {
    let phrase = this.phrase;
    let is_simple = phrase.is_from_library && phrase.words.filter(|word| is_blank(word)).len() == 1;
    let verb = if phrase.words[0] == "read" { "read" } else if phrase.words[1] == "in" && phrase.message == "examine" {
        "search"
    } else {
        phrase.message
    };
    current_narrator()._word_scenery(this.parser.actor(), if is_simple { verb }, words)
}

/// The complaint about `words` that name nothing here. The player may have met someone so called.
private fn parser_noun.absence_of(words) {
    let actor = this.parser.actor();
    let player = if is_story() && actor == current_player() { actor._player() };
    let met = instances_among(player?._things_seen() ?? [], "person");
    let people = if words in [["him"], ["her"]] {
        met.filter(|it| it in (player.pronouns()[words[0]] ?? []))
    } else {
        sole_instance("noun_finder").objects_named(words, met)
    };
    let is_gone = people.len() == 1 && people[0].location() != actor.location();
    if is_gone { return sentence("not_here", actor, people[0]); }
    sentence("unseen", actor, #{ words: joined(words, " ") })
}

/// The names that `words` hold between their prepositions.
private fn names_among(words) {
    let runs = [[]];
    for (word, i) in words {
        let is_link = word in global::PREPOSITIONS || word == "of" && i > 0 && words[i - 1] in ["out", "off"];
        if is_link { runs.push([]); } else { runs[-1].push(word); }
    }
    runs.filter(|run| !run.is_empty())
}

private fn parser_noun.complain_of(words) {
    let words = without_articles(words);
    let actor = this.parser.actor();
    if this.phrase.message == "go_to" && current_narrator()._hides_unknown_places() {
        this.objection = make_parser_complaint(#{ doubt: "scenery", problem: sentence("no_route", actor) });
        return;
    }
    if this.is_scenery(words) {
        this.objection = make_parser_complaint(#{ doubt: "scenery", problem: this.scenery_answer(words) });
        return;
    }
    let is_dark = !(actor.location()?.is_lit() ?? true);
    if is_dark && words.len() == 1 && words[0] in global::EVER_PRESENT + ["dark", "darkness"] {
        this.objection = make_parser_complaint(#{ doubt: "scenery", problem: sentence("darkness", actor) });
        return;
    }
    // In "ring bell with stick", the bell is here; it is the rest that the verb does not take.
    let link = words.index_of(|word| word in global::LINKS);
    let finder = sole_instance("noun_finder");
    let has_extra = link > 0 && !finder.objects_named(words.extract(0, link), this.parser.scope()).is_empty();
    let parser = this.parser;
    let names = names_among(words);
    let known = parser.scope() + sole_instance("navigator").places_known_to(actor);
    let missing = names.find(|name| parser.named(name, "part", known).is_empty());
    let problem = if has_extra {
        sentence("extra_words", actor, #{ words: joined(words.extract(link), " ") })
    } else if missing == () && names != [words] {
        sentence("not_understood", actor, #{ words: joined(words_in(parser.line()), " ") })
    } else if missing != () && missing != words && this.is_scenery(missing) {
        sentence("only_scenery", actor)
    } else {
        this.absence_of(missing ?? words)
    };
    let slip = finder.unknown_word(words, this.parser.scope());
    this.objection = make_parser_complaint(#{ doubt: "unseen", problem: problem, slip: slip });
}

/// A blank for each name between the `and`s.
fn parser_noun.items() {
    if this.is_all() || "and" !in this.words { return []; }
    let facts = #{ parser: this.parser, phrase: this.phrase, name: this.name, kind: this.kind };
    let item = |words, i| make_parser_noun(facts + #{ words: words, label: `${facts.name} ${i}` });
    runs_between_ands(this.words).map(item)
}

private fn runs_between_ands(words) {
    let runs = [[]];
    for word in words {
        if word == "and" { runs.push([]); } else { runs[-1].push(word); }
    }
    runs.filter(|run| !run.is_empty())
}
