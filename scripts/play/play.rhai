//! Playing as one character: each line is a command, and then the clock ticks.

import "actions";
import "dialogue";
import "taps";
import "prose/sentences";
import "prose/plain_sentences";
import "prose/scene";
import "prose/variation";

const DEFAULT_SAVE = "askworld-save.json";

/// Puts the prompt in play as `character`, until `quit`.
fn play_interactively_as(character) {
    if !instance_of(character, "person") { throw `only a person can be played, and ${not_one(character)}`; }
    fall_silent(false);
    set_player(character);
    set_listener(if !character.hears_everything() { character });
}

/// Plays as the protagonist, or else the oldest person. A story opens with its `title_page` and a look around.
/// A world may define its own.
fn play_game() {
    let people = objects("person");
    if people.is_empty() { throw "there is nobody to play: this world has no person in it"; }
    let player = people.find(|it| it.is_a("protagonist")) ?? people[0];
    play_interactively_as(player);
    if !is_story() { return; }
    for line in title_lines() { narrate_display(line, ()); }
    if title_page_facts().opening != () { narrate("\n" + title_page_facts().opening); }
    player.look();
    return;
}

/// For the session: what it shows while someone is played.
private fn prompt_in_play() { "what now? > " }

/// For the session: a player may leave the colon off these commands, unless the world has such a verb.
private fn colon_line_for(line) {
    let words = line.split();
    let first = words.get(0)?.to_lower();
    let has_more = words.len() > 1;
    if first !in ["save", "restore"] && (first !in ["undo", "redo", "restart"] || has_more) { return; }
    if verbs(first).some(|it| it.words[0] == first && (it.words.len() > 1) == has_more) { return; }
    if has_more || first !in ["save", "restore"] { `:${line}` } else { `:${first} ${global::DEFAULT_SAVE}` }
}

/// Whether the player hears the whole world, as in the assignment, or only what happens nearby.
fn person.hears_everything() { !is_story() }

/// Whether the player sees each `[Clock] Tick`.
fn person.hears_clock() { !is_story() }

/// What a refusal calls `object` while this person is played.
fn person.word_for(object) { usual_word_for(object) }

/// How the reason for a refusal reads while this person is played.
fn person.retell(reason) { if is_story() { as_sentence(spoken(reason)) } else { reason } }

/// Carries out a line that the player typed. One that is not understood takes no time.
fn person.obey(line) {
    fall_silent(false);
    switch joined(words_in(line), " ") {
        "quit" | "q" => stop_playing(this),
        "help" | "" => print(help_for(this)),
        "actions" => return list_actions(this),
        _ => converse(this, line),
    }
    return;
}

private fn stop_playing(player) {
    narrate(sentence(if player.has_won() { "farewell_winner" } else { "farewell" }, player));
    set_player(());
    set_listener(());
}

private fn list_actions(player) {
    let actions = player.actions();
    for action in actions { print(action); }
    actions
}

private fn help_for(player) {
    let scope = player.reachable();
    let phrases = usable_by(player, listed_verbs()).filter(|it| is_no_secret(it, scope));
    let lines = phrases.map(|it| "  " + joined(it.words.map(|word| shown_word(word)), " "));
    joined(["You can type:"] + lines + [
        "Short forms: n, s, e, w, u, d, l, i, z, x THING.",
        "A thing may be `it`, `all`, or `this and that`.",
        "Everyday verbs are worth a try: listen, push, look under, go back, go to PLACE.",
        "Put `.` or `then` between commands. `oops WORD` mends a slip.",
        "For the game itself: undo, redo, save, restore, restart, quit.",
        "Also: actions (what makes sense now), again, exits, score, hint.",
    ], "\n")
}

private fn shown_word(word) {
    if !is_blank(word) { return word; }
    let noun = if word.name == "this" { words_in(word.kind)[-1] } else { word.name };
    // A class such as `openable` is an ability, which reads badly as a noun.
    if noun in ["openable", "lockable", "wearable", "supporter"] { "THING" } else { noun.to_upper() }
}
