//! Finds what a player's words name, and names things so that a player can find them.

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// The objects in `scope` that `words` name. `coin 2` and `second coin` choose between twins.
fn objects_named(words, scope) {
    let words = without_articles(words);
    let found = best_matches(words, scope);
    if !found.is_empty() || words.len() < 2 { return found; }
    let number = position_in(words[-1]);
    let rest = if number == () { words.extract(1) } else { words.extract(0, words.len() - 1) };
    nth(best_matches(rest, scope), number ?? position_in(words[0]))
}

/// A whole name beats a whole alias, which beats some of the words of either.
private fn best_matches(words, scope) {
    let ranks = [[], [], []];
    for object in scope {
        let name = plain_words(object.name());
        let aliases = if instance_of(object, "physical_object") { object.aliases() } else { [] };
        aliases = aliases.map(|it| plain_words(it));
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
fn is_number(line) { words_in(line).len() == 1 && position_in(words_in(line)[0]) != () }

private fn position_in(word) {
    if word in global::ORDINALS { return global::ORDINALS.index_of(word) + 1; }
    if word.len() < 7 && word.to_chars().all(|c| c in "0123456789") { parse_int(word) }
}

private fn nth(list, number) { if number != () && number in 1..=list.len() { [list[number - 1]] } else { [] } }

/// For each object in `scope`, words that name it and no other.
fn unique_names(scope) {
    let unique = table();
    let firsts = #{};
    for object in scope {
        let name = object.name();
        let words = joined(plain_words(name), " ");
        let first = firsts[words];
        if first == () {
            firsts[words] = #{ object: object, count: 1 };
            unique[object] = name;
        } else {
            firsts[words].count += 1;
            unique[first.object] = `${first.object.name()} 1`;
            unique[object] = `${name} ${first.count + 1}`;
        }
    }
    unique
}

/// The question to ask about several objects that a name fits.
fn which_one(choices) {
    let offers = choices.map(|it, i| `${i + 1}) ${it.name()}${whereabouts(it)}`);
    `Which do you mean: ${joined(offers, ", ")}?`
}

private fn whereabouts(object) {
    let holder = holder_of(object);
    if holder == current_player() { return " (carried)"; }
    if instance_of(holder, "physical_object") { ` (${holder.name()})` } else { "" }
}

/// The one of `choices` that `answer` picks, by number or by name, or `()`.
fn choice_among(choices, answer) {
    let words = plain_words(answer).filter(|word| word != "one");
    if words.is_empty() || !choices.all(|it| exists(it)) { return; }
    let number = if words.len() == 1 { position_in(words[0]) };
    let picked = if number == () { objects_named(words, choices) } else { nth(choices, number) };
    if picked.len() == 1 { picked[0] }
}
