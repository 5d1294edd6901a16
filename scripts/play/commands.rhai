//! Reads a line of plain English against the verbs that classes have declared.

import "nouns";

const WAYS = #{
    n: "north", s: "south", e: "east", w: "west", u: "up", d: "down", "in": "in", out: "out",
    ne: "northeast", nw: "northwest", se: "southeast", sw: "southwest",
};
// Matching tries every way to split a line, so a line of prose must not reach it.
const MOST_WORDS = 30;

/// What `line` means from `player`. `context` has `it`, and the objects already `chosen` for blanks.
///
/// Answers `#{ sends, subject }`, or `#{ choices, blank }` if a name fits several objects, or `#{ problem }`.
fn read_command(player, line, context) {
    let words = words_in(line);
    let phrases = verbs(words.get(0) ?? "").filter(|it| it.is_on_noun || player.is_a(it.class));
    context += #{ player: player, line: line };
    let best = #{ problem: not_understood(words, phrases), doubt: 9 };
    if words.len() > global::MOST_WORDS { return best; }
    for phrase in phrases {
        for filling in fillings(phrase.words, words) {
            if !filling.is_empty() { context.scope = context.scope ?? player.reachable() + [player]; }
            let reading = read_phrase(phrase, filling, context);
            if reading.doubt == 0 { return reading; }
            // Between equal doubts, the phrase that explains more of the line has the better complaint.
            reading.length = phrase.words.len();
            let is_fuller = reading.doubt == best.doubt && reading.length > best.length;
            if reading.doubt < best.doubt || is_fuller { best = reading; }
        }
    }
    best
}

private fn not_understood(words, phrases) {
    let meant = phrases.find(|it| it.words[0] == words.get(0) && it.words.some(|word| type_of(word) == "map"));
    if meant == () { return `I do not understand "${joined(words, " ")}". Type help for the verbs.`; }
    let shape = meant.words.map(|word| if type_of(word) == "map" { "..." } else { word });
    `That needs more words: ${joined(shape, " ")}`
}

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

/// A reading's `doubt` is 0 for a command, 1 for a question, and more for a problem, the vaguer the more.
private fn read_phrase(phrase, filling, context) {
    let candidates = #{};
    let worst = #{ doubt: 0 };
    for blank in filling {
        let found = meanings(blank, phrase, context);
        if type_of(found) != "map" {
            candidates[blank.name] = found;
        } else if found.doubt > worst.doubt {
            worst = found;
        }
    }
    if worst.doubt > 0 { return worst; }
    let sends = sends_for(phrase, context.player, candidates);
    let is_all = filling.some(|blank| means_all(blank));
    if sends.len() > 1 || is_all {
        let sensible = sends.filter(|send| makes_sense(send));
        if is_all { sensible.retain(|send| is_free_for_all(send, filling, context.player)); }
        if is_all && sensible.is_empty() { return #{ problem: "There is nothing here to do that to.", doubt: 2 }; }
        // When every choice would be refused, asking which is no help.
        sends = if sensible.is_empty() { [sends[0]] } else { sensible };
    }
    for blank in filling {
        let choices = [];
        for send in sends {
            if send.nouns[blank.name] !in choices { choices.push(send.nouns[blank.name]); }
        }
        if !means_all(blank) && choices.len() > 1 { return #{ choices: choices, blank: blank.name, doubt: 1 }; }
    }
    let subject = filling.map(|blank| sends[0].nouns[blank.name]).find(|it| is_object(it));
    #{ sends: sends, subject: subject, doubt: 0 }
}

private fn means_all(blank) { blank.words in [["all"], ["everything"]] && blank.kind !in ["text", "topic", "way"] }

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
        "way" => way_meant(blank.words, phrase, context.player),
        "topic" => [text],
        "text" => [if phrase.words.len() == 2 { after_first_word(context.line) } else { text }],
        _ => things_meant(blank, text, context),
    }
}

private fn after_first_word(line) { joined(line.split().extract(1), " ") }

private fn way_meant(words, phrase, player) {
    if words.len() > 1 && words[0] == "to" { words = without_articles(words.extract(1)); }
    let typed = joined(words, "");
    let whole = global::WAYS[typed] ?? typed;
    let exits = player.location()?.exits() ?? [];
    let exit = exits.find(|it| joined(words_in(it), "") in [typed, whole]);
    if exit != () { return [exit]; }
    if whole in global::WAYS.values() { return [whole]; }
    // Alone, a word that is no direction is just not understood.
    if phrase.words.len() > 1 { [joined(words, "-")] } else { #{ doubt: 10 } }
}

private fn things_meant(blank, text, context) {
    let scope = context.scope;
    let is_kind = |it| instance_of(it, blank.kind);
    let recalled = context.chosen[blank.name] ?? if text in ["it", "him", "her", "them"] { context.it };
    let found = switch text {
        "all" | "everything" => return scope.filter(is_kind),
        "me" | "myself" | "self" => [context.player],
        _ => if recalled == () { objects_named(blank.words, scope) } else { scope.filter(|it| it == recalled) },
    };
    if found.is_empty() {
        return #{ problem: `You see no "${joined(without_articles(blank.words), " ")}" here.`, doubt: 4 };
    }
    if found.some(is_kind) { return found.filter(is_kind); }
    #{ problem: `You cannot do that to ${found[0].name()}.`, doubt: 3 }
}

/// One send for each choice of nouns. A parameter that the phrase leaves out is the player.
fn sends_for(phrase, player, candidates) {
    let choices = [#{}];
    for name in candidates.keys() {
        let longer = [];
        for nouns in choices {
            for candidate in candidates[name] {
                nouns[name] = candidate;
                longer.push(nouns);
            }
        }
        choices = longer;
    }
    let sends = [];
    for nouns in choices {
        let args = [];
        for param in phrase.params { args.push(nouns[param] ?? player); }
        sends.push(#{ receiver: nouns["this"] ?? player, message: phrase.message, args: args, nouns: nouns });
    }
    sends
}

/// Whether the receiver has no `why_not_` reason against a send.
fn makes_sense(send) {
    let question = "why_not_" + send.message;
    !has_method(send.receiver, question) || ask_with(send.receiver, question, send.args) == ()
}
