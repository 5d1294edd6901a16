//! What a sentence calls things: articles, plurals, pronouns and lists.
//! In a story, a thing's `article`, `is_plural`, `plural_name` and `pronoun` slots overrule what its name suggests.

const DETERMINERS = ["the", "a", "an", "some", "my", "your", "his", "her", "its", "our", "their"];
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ODD_PLURALS = #{
    child: "children", foot: "feet", goose: "geese", knife: "knives", leaf: "leaves", loaf: "loaves", man: "men",
    mouse: "mice", sheep: "sheep", shelf: "shelves", tooth: "teeth", wolf: "wolves", woman: "women", fish: "fish",
};
const PRONOUNS = #{
    I: #{ they: "I", them: "me", their: "my", themselves: "myself" },
    you: #{ they: "you", them: "you", their: "your", themselves: "yourself" },
    he: #{ they: "he", them: "him", their: "his", themselves: "himself" },
    she: #{ they: "she", them: "her", their: "her", themselves: "herself" },
    it: #{ they: "it", them: "it", their: "its", themselves: "itself" },
    they: #{ they: "they", them: "them", their: "their", themselves: "themselves" },
};

/// "the lamp", "Excalibur" or "your hat".
fn definite_name(object) {
    let article = article_of(object);
    let is_possessive = article in global::DETERMINERS && article !in ["a", "an", "some"];
    with_article(if article == "" || is_possessive { article } else { "the" }, object.name())
}

/// "a lamp", "some water", "Excalibur" or "your hat".
fn indefinite_name(object) {
    let name = object.name();
    let usual = if is_plural_noun(object) { "some" } else if starts_with_vowel(name) { "an" } else { "a" };
    with_article(article_of(object) ?? usual, name)
}

/// The name for several such things.
fn plural_name_of(object) {
    let own = story_slot(object, "plural_name");
    if own != () { return own; }
    let words = object.name().split(" ");
    let head = head_of(words);
    words[head] = plural_word(words[head]);
    joined(words, " ")
}

/// Whether one such object is spoken of as several, as trousers are.
fn is_plural_noun(object) {
    if !is_story() { return false; }
    let own = slot_of(object, "is_plural");
    if own != () { return own == true; }
    let words = object.name().split(" ");
    let head = words[head_of(words)];
    let looks_plural = head.ends_with("s") && !["ss", "us", "is", "as"].some(|ending| head.ends_with(ending));
    looks_plural && head == head.to_lower() && !instance_of(object, "person")
}

/// "he", "she", "it" or "they"; or `()` for a person who has not been given a `pronoun`.
fn pronoun_of(object) {
    let own = slot_of(object, "pronoun");
    if own in ["he", "she", "it", "they"] { return own; }
    if is_plural_noun(object) { "they" } else if !instance_of(object, "person") { "it" }
}

/// A pronoun in the `form` of "they", "them", "their" or "themselves".
fn pronoun_form(pronoun, form) { global::PRONOUNS[pronoun][form] }

/// Things as a sentence lists them, each called by `name_for`. Those of one name and class are counted: "two coins".
fn counted_names(things, name_for) {
    let counts = table();
    let firsts = [];
    for thing in things {
        let kind = [class_of(thing), thing.name()];
        if kind !in counts { firsts.push(thing); }
        counts[kind] = (counts[kind] ?? 0) + 1;
    }
    firsts.map(|thing| {
        let count = counts[[class_of(thing), thing.name()]];
        if count == 1 { name_for.call(thing) } else { `${number_word(count)} ${plural_name_of(thing)}` }
    })
}

/// "a, b and c", with `conjunction` before the last.
fn in_series(items, conjunction) {
    let last = items.pop() ?? "";
    if items.is_empty() { `${last}` } else { `${joined(items, ", ")} ${conjunction} ${last}` }
}

/// The number that a word such as "two" or "2" stands for, or `()`.
fn number_meant(word) {
    if word in global::NUMBERS { return global::NUMBERS.index_of(word) + 1; }
    if word.len() in 1..7 && word.to_chars().all(|c| c in "0123456789") { parse_int(word) }
}

private fn number_word(number) { global::NUMBERS.get(number - 1) ?? `${number}` }

private fn story_slot(object, slot) { if is_story() { slot_of(object, slot) } }

/// "" if the name stands alone, and `()` if it takes the usual ones.
private fn article_of(object) {
    let own = story_slot(object, "article");
    if own != () { return own; }
    let name = object.name();
    let words = name.split(" ");
    let has_own = words.len() > 1 && words[0].to_lower() in global::DETERMINERS;
    let is_proper = is_story() && name[0] != name[0].to_lower();
    if has_own || is_proper { "" }
}

private fn with_article(article, name) { if article == "" { name } else { `${article} ${name}` } }

/// By sound, as far as spelling tells.
private fn starts_with_vowel(name) {
    let name = name.to_lower();
    if ["hour", "honest", "heir"].some(|start| name.starts_with(start)) { return true; }
    name[0] in "aeiou" && !["uni", "use", "eu", "one ", "one-"].some(|start| name.starts_with(start))
}

/// Which word takes the plural: the last, but "cups of tea".
private fn head_of(words) {
    let at = words.index_of(|word| word in ["of", "in", "with"]);
    if at > 0 { at - 1 } else { words.len() - 1 }
}

private fn plural_word(word) { global::ODD_PLURALS[word] ?? with_s(word) }

/// A word with the ending of a plural, or of a verb after "it".
fn with_s(word) {
    if ["s", "x", "z", "ch", "sh"].some(|ending| word.ends_with(ending)) { return word + "es"; }
    let loses_y = word.len() > 1 && word[-1] == 'y' && word[-2] !in "aeiou";
    if loses_y { word.sub_string(0, word.len() - 1) + "ies" } else { word + "s" }
}
