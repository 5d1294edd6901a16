//! What the parser says of a line that fits no phrase: ask for what it lacks, or show how it might be put.

import "parser";

const MOST_SHAPES = 4;
// The commands about the game itself, which are no class's verbs.
const ASIDES = ["actions", "again", "help", "quit", "redo", "restart", "restore", "save", "undo"];
// These open a phrase of the library's, but a line that starts with one is seldom a try at that phrase.
const NO_VERBS = ["good", "have", "i", "no", "ok", "what", "where", "who", "yes"];
// Verbs that are a slip away from one of the library's, and are meant as they are.
const REAL_VERBS = `
    bag bow bump bury call chat chip clap clip coat cook crop date deal dine dip dress drill drip drone droop
    dry east exist feed fell file find fire fit flee fly gain gape grin heal heat hit hum jab kid land lead leap let
    lick like link list live load loop loot love pack pat pay peel pet pin pit plan plant plead pour pry pump
    punch put rap reap rest ride rig rip rob rock roll row run salt sand scare seal seat see sell send shave shoo
    shop shot shove sign sin sink sip skip slay slap slip smelt smile snip soak sob sort spell spit stab stack stake
    stare start state stay steal step sting stir store stow strap sue swap sweep swing tack tame tape tear test tip
    toast tow trip try tune unload unpack wag wail wash weave weep wet win wish work
`;

/// The question for a line such as `take` or `give pen`, which stops short of a blank; or `()`.
fn parser_of_line.question_for_gap(phrases, words) {
    if words.get(0) in global::NO_VERBS { phrases.retain(|it| !it.is_from_library); }
    let best = ();
    for phrase in sole_instance("command_reader").without_secrets(phrases, this.scope()) {
        if is_blank(phrase.words[0]) { continue; }
        for (slot, at) in phrase.words {
            let gap = if is_blank(slot) { this.gap_before(phrase, at, words) };
            if gap != () && (best == () || gap.cost < best.cost) { best = gap; }
        }
    }
    if best == () { return; }
    let name = switch best.kind { "way" => "ask_where", "person" => "ask_whom", _ => "ask_what" };
    let said = joined(best.said + best.missing, " ");
    let problem = sentence(if this.speaker in [(), this.actor] { name } else { `${name}_of` }, (), #{
        words: said, thing: this.actor,
    });
    make_parser_complaint(#{ doubt: "incomplete", problem: problem, opening: joined(words + best.missing, " ") })
}

/// How `words` lead up to the blank `at`, perhaps lacking the plain words just before it; or `()`.
private fn parser_of_line.gap_before(phrase, at, words) {
    let kind = phrase.words[at].kind;
    let has_no_taker = kind !in ["way", "topic", "text"] && instances_among(this.scope(), kind).is_empty();
    for end in range(at, 0, -1) {
        let pattern = phrase.words.extract(0, end);
        let blanks = this.fillings(phrase, pattern, words).find(|all| all.all(|it| it.objection() == ()));
        if blanks != () {
            let missing = phrase.words.extract(end..at);
            // Each of the later blanks would need a question of its own, and a lone "give" means the thing first.
            let is_run_on = is_blank(pattern[-1]) && missing.is_empty();
            let cost = missing.len() + if has_no_taker { 10 } else { 0 } + if is_run_on { 5 } else { 0 };
            let said = if words == ["x"] { ["examine"] } else { in_own_words(pattern, blanks) };
            return #{ kind: kind, said: said, missing: missing, cost: cost };
        }
        if is_blank(pattern[-1]) { return; }
    }
}

private fn in_own_words(pattern, blanks) {
    let said = [];
    for word in pattern {
        let meanings = if is_blank(word) { blanks.shift().meanings() };
        said.push(if meanings == () { word } else if meanings.len() == 1 { called(meanings[0]) } else { "them" });
    }
    said
}

/// The complaint about `words` that none of `phrases` fits.
fn parser_of_line.bafflement(phrases, words) {
    let actor = this.actor;
    let first = words.get(0) ?? "";
    let parts = #{ words: joined(words, " ") };
    let scope = actor.reachable();
    let fitting = sole_instance("command_reader").without_secrets(phrases, scope).filter(|it| it.words[0] == first);
    if first in global::NO_VERBS { fitting.retain(|it| !it.is_from_library); }
    if !fitting.is_empty() {
        let shapes = fitting.map(|it| shape_of(it));
        let distinct = shapes.filter(|it, i| shapes.index_of(it) == i);
        parts.shapes = joined(distinct.extract(0, global::MOST_SHAPES), ", or ");
        return make_parser_complaint(#{ doubt: "baffled", problem: sentence("misshapen", actor, parts) });
    }
    parts.word = this.likely_verb(first, scope);
    let problem = sentence(if parts.word == () { "not_understood" } else { "misspelt" }, actor, parts);
    make_parser_complaint(#{ doubt: "baffled", problem: problem, slip: words.get(0) })
}

private fn shape_of(phrase) { joined(phrase.words.map(|word| if is_blank(word) { "..." } else { word }), " ") }

/// The verb that `word` is a slip for, or `()`. A real verb is no slip.
private fn parser_of_line.likely_verb(word, scope) {
    let reader = sole_instance("command_reader");
    if word in global::REAL_VERBS.split() || reader.is_verb(word) { return; }
    let phrases = reader.without_secrets(reader.usable_by(this.actor, verbs() + everyday_verbs()), scope);
    let known = phrases.map(|it| it.words[0]) + (this.actor.location()?.exits() ?? []) + global::ASIDES;
    let near = closest_word(word, known.filter(|it| !is_blank(it) && it.len() > 2 && is_slip_for(word, it)));
    if near != word { near }
}

/// Change one letter of a short word, or its first, and the result is too often another verb.
private fn is_slip_for(word, verb) {
    let letters = [word, verb].map(|it| { let sorted = it.to_chars(); sorted.sort(); sorted });
    letters[0] == letters[1] || word != "" && word[0] == verb[0] && (word.len() != verb.len() || word.len() > 5)
}
