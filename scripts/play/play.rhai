//! Playing as one character: each line is a command, and then the clock ticks.

import "actions";
import "commands";

const DEFAULT_SAVE = "askworld-save.json";

/// Puts the prompt in play as `character`, until `quit`.
fn play_interactively_as(character) {
    if !instance_of(character, "person") { throw `only a person can be played, and ${spoken(character)} is not one`; }
    set_player(character);
    set_listener(if !character.hears_everything() { character });
}

/// Plays as the protagonist, or else the oldest person. A world defines its own to set the scene.
fn play_game() {
    let people = objects("person");
    if people.is_empty() { throw "there is nobody to play: this world has no person in it"; }
    play_interactively_as(people.find(|it| it.is_a("protagonist")) ?? people[0]);
}

/// For the session: what it shows while someone is played.
private fn prompt_in_play() { "what now? > " }

/// For the session: a player may leave the colon off these commands, unless the world has such a verb.
private fn colon_line_for(line) {
    let words = line.split();
    let first = words.get(0)?.to_lower();
    let has_more = words.len() > 1;
    if first !in ["save", "restore"] && (first !in ["undo", "redo"] || has_more) { return; }
    if verbs(first).some(|it| it.words[0] == first && (it.words.len() > 1) == has_more) { return; }
    if has_more || first in ["undo", "redo"] { `:${line}` } else { `:${first} ${global::DEFAULT_SAVE}` }
}

/// Whether the player hears the whole world, as in the assignment, or only what happens nearby.
fn person.hears_everything() { true }

/// Whether the player sees each `[Clock] Tick`.
fn person.hears_clock() { true }

/// What a refusal calls `object` while this person is played.
fn person.word_for(object) { spoken(object) }

/// How the reason for a refusal reads while this person is played.
fn person.retell(reason) { reason }

/// Ends the game in a win for this person.
fn person.win_game(text) { this.end_game("won", text); }

/// Ends the game in a loss for this person.
fn person.lose_game(text) { this.end_game("lost", text); }

/// Whether the person has won.
fn person.has_won() { this.fate == "won" }

/// Whether the person has lost.
fn person.has_lost() { this.fate == "lost" }

private fn person.end_game(fate, text) {
    if this.fate != () { return; }
    this.fate = fate;
    narrate(text);
    if this == current_player() { narrate(`*** You have ${fate}. ***  (undo, restore or quit)`); }
}

/// Carries out a line that the player typed. One that is not understood takes no time.
fn person.obey(line) {
    switch joined(words_in(line), " ") {
        "quit" | "q" => this.stop_playing(),
        "help" | "" => print(help_for(this)),
        "actions" => return this.list_actions(),
        "again" | "g" => this.repeat_last(),
        _ => this.interpret(line),
    }
    return;
}

private fn person.stop_playing() {
    narrate(if this.has_won() { "Well played. Play again soon!" } else { "Better luck next time. Play again soon!" });
    set_player(());
    set_listener(());
}

private fn person.list_actions() {
    let actions = this.actions();
    for action in actions { print(action); }
    actions
}

private fn person.repeat_last() {
    this.memory.remove("question");
    if this.memory.last == () { return refuse("There is nothing to do again."); }
    this.carry_out(this.memory.last, this.memory.last_choices ?? #{})
}

/// A line answers the open question if it can, and otherwise is a new command.
private fn person.interpret(line) {
    let question = this.memory.remove("question");
    let chosen = if question != () { choice_among(question.choices, line) };
    if chosen == () && question != () && is_number(line) {
        this.memory.question = question;
        return refuse(which_one(question.choices));
    }
    if chosen == () { return this.carry_out(line, #{}); }
    question.chosen[question.blank] = chosen;
    this.carry_out(question.line, question.chosen)
}

private fn person.carry_out(line, choices) {
    if this.fate != () { return refuse("The game is over. Type undo, restore or quit."); }
    let reading = read_command(this, line, #{ pronouns: this.memory.pronouns ?? #{}, chosen: choices });
    if reading.problem != () { return refuse(reading.problem); }
    if reading.choices != () {
        this.memory.question = #{ line: line, blank: reading.blank, choices: reading.choices, chosen: choices };
        return refuse(which_one(reading.choices));
    }
    this.memory.last = line;
    this.memory.last_choices = choices;
    this.memory.pronouns = (this.memory.pronouns ?? #{}) + pronouns_for(reading);
    this.take_turn_with(reading.sends);
}

/// What each pronoun means after a command, as a list.
private fn pronouns_for(reading) {
    let pronouns = #{};
    if !reading.subjects.is_empty() { pronouns += #{ it: [reading.subjects[-1]], them: reading.subjects }; }
    let people = instances_among(reading.sends[-1].nouns.values(), "person");
    if !people.is_empty() { pronouns += #{ him: [people[0]], her: [people[0]] }; }
    pronouns
}

/// Makes the sends that one command stands for, and lets the clock tick.
/// A send that asks a question with `after_line` leaves the turn open, until `end_turn`.
fn person.take_turn_with(sends) {
    for send in sends {
        if !exists(this) || this.fate != () { return; }
        let result = ask_with(send.receiver, send.message, send.args);
        if is_waiting_for_line() { return; }
        this.tell_result(result);
    }
    if exists(this) && this.fate == () { tick(); }
}

/// Ends a turn that a question left open: shows `result` as the command's, and lets the clock tick.
fn person.end_turn(result) {
    this.tell_result(result);
    if exists(this) && this.fate == () { tick(); }
}

/// Shows what a command answered, as the assignment does.
fn person.tell_result(result) {
    if result != () { narrate(`< Result: ${in_words(result)}>`); }
}

private fn help_for(player) {
    // A world's own verb would give its puzzle away, so it is listed only where its noun is.
    let scope = player.reachable();
    let is_at_hand = |it| it.is_from_library || !it.is_on_noun || !instances_among(scope, it.class).is_empty();
    let phrases = usable_by(player, listed_verbs()).filter(is_at_hand);
    let lines = phrases.map(|it| "  " + joined(it.words.map(|word| shown_word(word)), " "));
    joined(["You can type:"] + lines + [
        "Short forms: n, s, e, w, u, d, l, i, z, x THING. A thing may be `it`, `all`, or `this and that`.",
        "Also: actions (what makes sense now), again, undo, redo, save, restore, quit.",
    ], "\n")
}

private fn shown_word(word) {
    if type_of(word) == "string" { return word; }
    let noun = if word.name == "this" { words_in(word.kind)[-1] } else { word.name };
    // A class such as `openable` is an ability, which reads badly as a noun.
    if noun in ["openable", "lockable", "wearable"] { "THING" } else { noun.to_upper() }
}
