//! Reads a line of plain English against the verbs that classes have declared.

import "nouns";
import "ways";

// Matching tries every way to split a line, so a line of prose must not reach it.
const MOST_WORDS = 30;
const MOST_SHAPES = 4;
// How far a reading is from a command. Of all the phrases that fit a line, the least doubtful one answers.
const CLEAR = 0;
const AMBIGUOUS = 1;
const NOTHING_TO_DO = 2;
const WRONG_KIND = 3;
const UNSEEN = 4;
const NOT_UNDERSTOOD = 5;
// The commands about the game itself, which are no class's verbs.
const ASIDES = ["actions", "again", "help", "quit", "redo", "restore", "save", "undo"];

/// What `line` means from `player`. `context` has the `pronouns`, and the objects already `chosen` for blanks.
///
/// Answers `#{ sends, subjects }`, or `#{ choices, blank }` if a name fits several objects, or `#{ problem }`.
fn read_command(player, line, context) {
    context += #{ player: player, line: line };
    let reading = read_words(words_in(line), context);
    if reading.problem == () || "," !in line { return reading; }
    // Commas may have stood between the things in a list.
    let listed = read_words(words_in(joined(line.split(","), " and ")), context);
    if listed.doubt <= reading.doubt && listed.doubt != global::NOT_UNDERSTOOD { listed } else { reading }
}

private fn read_words(words, context) {
    let player = context.player;
    let phrases = usable_by(player, verbs(words.get(0) ?? ""));
    let best = #{ doubt: global::NOT_UNDERSTOOD, length: 0 };
    if words.len() > global::MOST_WORDS { phrases = []; }
    for phrase in phrases {
        for filling in fillings(phrase.words, words) {
            if !filling.is_empty() { context.scope = context.scope ?? player.reachable() + [player]; }
            let reading = read_list(phrase, filling, context);
            if reading.doubt == global::CLEAR { return reading; }
            // Between equal doubts, the phrase that explains more of the line has the better complaint.
            reading.length = phrase.words.len();
            let is_fuller = reading.doubt == best.doubt && reading.length > best.length;
            if reading.doubt < best.doubt || is_fuller { best = reading; }
        }
    }
    if best.doubt == global::NOT_UNDERSTOOD { best.problem = not_understood(words, phrases, player); }
    best
}

/// Those of `phrases` that `player` may type.
fn usable_by(player, phrases) { phrases.filter(|it| it.is_on_noun || instance_of(player, it.class)) }

private fn not_understood(words, phrases, player) {
    let first = words.get(0) ?? "";
    let fitting = phrases.filter(|it| it.words[0] == first && it.words.some(|word| type_of(word) == "map"));
    let meant = fitting.find(|it| it.words.len() > words.len() && starts_like(it.words, words));
    if meant != () { return `That needs more words: ${shape_of(meant)}`; }
    if !fitting.is_empty() && words.len() <= global::MOST_WORDS {
        let shapes = fitting.extract(0, global::MOST_SHAPES).map(|it| shape_of(it));
        return `I do not understand "${joined(words, " ")}". Try: ${joined(shapes, ", or ")}`;
    }
    let known = usable_by(player, verbs()).map(|it| it.words[0]) + (player.location()?.exits() ?? []);
    let near = closest_word(first, known.filter(|word| type_of(word) == "string" && word.len() > 2) + global::ASIDES);
    let advice = if near in [(), first] { "Type help for the verbs." } else { `Did you mean "${near}"?` };
    `I do not understand "${joined(words, " ")}". ${advice}`
}

private fn starts_like(pattern, words) { words.all(|word, i| type_of(pattern[i]) == "map" || pattern[i] == word) }

private fn shape_of(phrase) { joined(phrase.words.map(|word| if type_of(word) == "map" { "..." } else { word }), " ") }

/// Every way to share `words` out among a pattern's blanks, each as a list of blanks with their words.
private fn fillings(pattern, words) {
    if pattern.is_empty() || words.is_empty() { return if pattern.len() == words.len() { [[]] } else { [] }; }
    let first = pattern.shift();
    if type_of(first) == "string" { return if first == words[0] { fillings(pattern, words.extract(1)) } else { [] }; }
    if pattern.is_empty() { return [[first + #{ words: words }]]; }
    let found = [];
    for count in 1..words.len() {
        let blank = first + #{ words: words.extract(0, count) };
        for rest in fillings(pattern, words.extract(count)) { found.push([blank] + rest); }
    }
    found
}

/// Reads `take pen and cup` as `take pen` and `take cup`, unless something is called `pen and cup`.
private fn read_list(phrase, filling, context) {
    let at = filling.index_of(|blank| is_noun(blank) && blank.words == ["them"]);
    if at >= 0 && (context.pronouns.them?.len() ?? 0) > 1 {
        for (object, i) in context.pronouns.them { context.chosen[`${filling[at].name} ${i}`] = object; }
        return read_each(phrase, filling, at, context.pronouns.them.map(|it| ["them"]), context);
    }
    let reading = read_phrase(phrase, filling, context);
    at = filling.index_of(|blank| is_noun(blank) && !means_all(blank) && "and" in blank.words);
    let names = if reading.problem != () && at >= 0 { listed_in(filling[at].words) } else { [] };
    if names.is_empty() { reading } else { read_each(phrase, filling, at, names, context) }
}

/// Reads a phrase once for each of the `names` in the blank `at`.
private fn read_each(phrase, filling, at, names, context) {
    let whole = #{ sends: [], subjects: [], doubt: global::CLEAR };
    for (words, i) in names {
        filling[at] += #{ words: words, label: `${filling[at].name} ${i}` };
        let reading = read_phrase(phrase, filling, context);
        if reading.doubt != global::CLEAR { return reading; }
        whole.sends += reading.sends;
        whole.subjects += reading.subjects;
    }
    whole
}

/// The runs of words between the `and`s.
private fn listed_in(words) {
    let runs = [[]];
    for word in words {
        if word == "and" { runs.push([]); } else { runs[-1].push(word); }
    }
    runs.filter(|run| !run.is_empty())
}

private fn read_phrase(phrase, filling, context) {
    let candidates = #{};
    let worst = #{ doubt: global::CLEAR };
    for blank in filling {
        let found = meanings(blank, phrase, context);
        if type_of(found) != "map" {
            candidates[blank.name] = found;
        } else if found.doubt > worst.doubt {
            worst = found;
        }
    }
    if worst.doubt != global::CLEAR { return worst; }
    let sends = sends_for(phrase, context.player, candidates);
    let is_all = filling.some(|blank| means_all(blank));
    if sends.len() > 1 || is_all {
        let sensible = sends.filter(|send| makes_sense(send));
        if is_all { sensible.retain(|send| is_free_for_all(send, filling, context.player)); }
        if is_all && sensible.is_empty() {
            return #{ problem: "There is nothing here to do that to.", doubt: global::NOTHING_TO_DO };
        }
        // When every choice would be refused, asking which is no help.
        sends = if sensible.is_empty() { [sends[0]] } else { sensible };
    }
    for blank in filling {
        if sends.len() == 1 || means_all(blank) { continue; }
        let choices = without_repeats(sends.map(|send| send.nouns[blank.name]));
        if choices.len() > 1 { return #{ choices: choices, blank: label(blank), doubt: global::AMBIGUOUS }; }
    }
    let blank = filling.find(|blank| is_noun(blank));
    let subjects = if blank == () { [] } else { sends.map(|send| send.nouns[blank.name]) };
    #{ sends: sends, subjects: subjects, doubt: global::CLEAR }
}

private fn without_repeats(items) {
    let seen = table();
    let kept = [];
    for item in items {
        if item !in seen { kept.push(item); }
        seen[item] = true;
    }
    kept
}

/// What the answer to a question about a blank is filed under. Each thing in a list has its own.
private fn label(blank) { blank.label ?? blank.name }

private fn is_noun(blank) { blank.kind !in ["text", "topic", "way"] }

private fn means_all(blank) {
    is_noun(blank) && blank.words[0] in ["all", "everything"] && blank.words.get(1) in [(), "but", "except"]
}

/// `all` leaves alone what other people hold and what is packed away, unless the command names its holder.
private fn is_free_for_all(send, filling, player) {
    for blank in filling {
        if !means_all(blank) { continue; }
        let holder = holder_of(send.nouns[blank.name]);
        let is_loose = holder == player || instance_of(holder, "place") || instance_of(holder, "scenery");
        if !is_loose && holder !in send.nouns.values() { return false; }
    }
    true
}

/// The values that a blank's words may stand for, or else a problem.
private fn meanings(blank, phrase, context) {
    let text = joined(blank.words, " ");
    switch blank.kind {
        "way" => ways_meant(blank.words, phrase, context.player),
        "topic" => [text],
        "text" => [if phrase.words.len() == 2 { after_first_word(context.line) } else { text }],
        _ => if means_all(blank) { all_meant(blank, context) } else { things_meant(blank, context) },
    }
}

private fn after_first_word(line) { joined(line.split().extract(1), " ") }

private fn ways_meant(words, phrase, player) {
    let way = way_named(words, player);
    if way != () { return [way]; }
    // Alone, a word that is no direction is just not understood.
    if phrase.words.len() == 1 { return #{ doubt: global::NOT_UNDERSTOOD }; }
    if words.len() > 1 && words[0] in ["to", "into", "through"] { words.shift(); }
    words = without_articles(words);
    // In "climb down the ladder", the direction says it all.
    let way = way_named(words, player) ?? way_leading_to(words, player) ?? way_named([words[0]], player);
    [way ?? joined(words, "-")]
}

private fn all_meant(blank, context) {
    let found = instances_among(context.scope, blank.kind);
    for words in listed_in(blank.words.extract(2)) {
        let spared = things_meant(#{ name: "except", kind: "object", words: words }, context);
        if type_of(spared) == "map" { return spared; }
        found.retain(|it| it !in spared);
    }
    found
}

private fn things_meant(blank, context) {
    let scope = context.scope;
    let text = joined(blank.words, " ");
    let recalled = context.chosen[label(blank)] ?? context.pronouns[text]?.get(0) ?? lone_person(text, context);
    let found = switch text {
        "me" | "myself" | "self" => [context.player],
        _ => if recalled == () { objects_named(blank.words, scope) } else { scope.filter(|it| it == recalled) },
    };
    if found.is_empty() { return #{ problem: unseen(blank.words, context.player), doubt: global::UNSEEN }; }
    let fitting = instances_among(found, blank.kind);
    if !fitting.is_empty() { return fitting; }
    #{ problem: `You cannot do that to ${called(found[0])}.`, doubt: global::WRONG_KIND }
}

/// "Her" needs no introduction if only one other person is here.
private fn lone_person(pronoun, context) {
    let others = if pronoun in ["him", "her"] { instances_among(context.scope, "person") } else { [] };
    others.retain(|it| it != context.player);
    if others.len() == 1 { others[0] }
}

private fn unseen(words, player) {
    let words = without_articles(words);
    let here = player.location();
    let described = if here?.is_lit() ?? false { words_in(here.description()) } else { [] };
    let is_described = words[-1].len() > 3 && words.all(|word| word in described || word + "s" in described);
    if is_described { "That is only part of the scenery." } else { `You see no "${joined(words, " ")}" here.` }
}

/// Whether the receiver has no `why_not_` reason against a send.
fn makes_sense(send) {
    let question = "why_not_" + send.message;
    !has_method(send.receiver, question) || ask_with(send.receiver, question, send.args) == ()
}
