//! What a narrator says of the game itself: its opening, its score, its stock answers and its end.

import "grammar";

// Done to a person, these verbs get the sentence `hands_off`.
const HANDLING = ["blow", "kiss", "knock", "press", "pull", "push", "rub", "shake", "squeeze", "touch", "turn"];
// The stock answers to these need an object for their thing, and mere words will not do.
const SAID_WITH_PRONOUN = ["touch", "turn_on", "untie"];
// How the usual answers end for the verbs that have a `_held` or a `_fixed` one too.
const REFINED = #{ follow: " right here.", wave: ", and nothing comes of it." };

sentences(#{
    headline: "{headline}",
    release: "Release {release}",
    walkthrough: "From the start of the game:",
    walkthrough_step: "  {number}. {command}",
    no_walkthrough: "This game has no walkthrough.",
});

/// Opens the game for `person`, with its `title_page` and a look around.
fn narrator.tell_opening(person) {
    for line in this.title_lines() { narrate_display(line, ()); }
    let opening = title_page_facts().opening;
    if opening != () { narrate("\n" + opening); }
    person.look();
}

/// The lines that give the title, the author and so on, if the world has a `title_page`.
fn narrator.title_lines() {
    let facts = title_page_facts();
    let lines = [];
    if facts.title != () { lines.push(this.word_event(this._event((), "title", facts))); }
    if facts.headline != () { lines.push(this.word_event(this._event((), "headline", facts))); }
    if facts.author != () { lines.push(this.word_event(this._event((), "byline", facts))); }
    if facts.release != () { lines.push(this.word_event(this._event((), "release", facts))); }
    lines
}

/// Tells `person` the commands of the title page's `walkthrough`.
fn narrator.tell_walkthrough(person) {
    let commands = walkthrough_commands();
    this.tell(person, if commands.is_empty() { "no_walkthrough" } else { "walkthrough" }, #{});
    for (command, i) in commands { this.tell(person, "walkthrough_step", #{ number: i + 1, command: command }); }
}

/// Tells `person` what game this is.
fn narrator.tell_about(person) {
    for line in this.title_lines() { tell_sentence(line, person); }
    let about = title_page_facts().about;
    if about == () { this.tell(person, "about_usual", #{}); } else { tell_sentence(about, person); }
}

/// Tells that `person` lets a turn go by.
fn narrator.tell_wait(person) { recount(person, "wait"); }

/// Tells what the command of `person` answered. Prose shows nothing.
fn narrator.tell_result(person, result) {}

/// The answer to an everyday `action` that nothing has taken up, or "".
/// It is the most fitting of the verb's sentences: `kiss_self`, `kiss_person`, `kiss_alone`, `kiss_held` for what is
/// carried, `kiss_fixed` for any other thing, or else `kiss_usual`.
fn narrator.word_stock_answer(action) {
    let verb = action.verb;
    let names = if action.thing in [(), action.place] {
        [`${verb}_alone`]
    } else if action.thing == action.actor {
        [`${verb}_self`, "to_oneself"]
    } else if instance_of(action.thing, "person") {
        [`${verb}_person`] + if verb in global::HANDLING { ["hands_off"] } else { [] }
    } else if has_own_usual(action) {
        []
    } else {
        [if holder_of(action.thing) == action.actor { `${verb}_held` } else { `${verb}_fixed` }]
    };
    let name = names.find(|it| has_sentence(it)) ?? `${verb}_usual`;
    if instance_of(action.thing, "place") && verb !in global::SAID_WITH_PRONOUN {
        action.thing = this._place_called(action.thing);
    }
    this.word_event(this._event(action.actor, name, action))
}

/// Whether the world has reworded a usual answer that the library would otherwise pass over for a finer one.
private fn has_own_usual(action) {
    let stock = global::REFINED[action.verb];
    stock != () && !sentence(`${action.verb}_usual`, action.actor, action).ends_with(stock)
}

/// Tells the score of `person`.
fn narrator.tell_score(person) {
    let scoreboard = person._scoreboard();
    let most = title_page_facts().max_score;
    let name = if !scoreboard.is_kept() { "no_score" } else if most == () { "score" } else { "score_out_of" };
    this.tell(person, name, #{ score: scoreboard.total(), max_score: most });
}

/// Tells `person` that the game is over. The `outcome` is "won" or "lost".
fn narrator.tell_ending(person, outcome) {
    if person._scoreboard().is_kept() { this.tell_score(person); }
    this.tell(person, if is_served() { `${outcome}_served` } else { outcome }, #{});
}

// The answer to `verb` for `words` that a description has, and no object. A world's own `only_scenery` covers them all.
fn narrator._word_scenery(actor, verb, words) {
    let general = sentence("only_scenery", actor);
    if verb == () || general != "That is only part of the scenery." { return general; }
    let parts = #{ thing: `the ${joined(words, " ")}` };
    if has_sentence(`scenery_${verb}`) { return sentence(`scenery_${verb}`, actor, parts); }
    let usual = if has_sentence(`${verb}_usual`) { sentence(`${verb}_usual`, actor, parts) };
    // As a subject, the words might be a plural that its verb does not agree with.
    let is_fit = usual != () && verb !in global::SAID_WITH_PRONOUN && !usual.starts_with(with_capital(parts.thing));
    if is_fit { usual } else { general }
}
