//! Playing as one character: each line is a command, and then the clock ticks.

import "acting";
import "actions";
import "dialogue";
import "lobby";
import "taps";
import "prose/crowd";
import "prose/sentences";
import "prose/plain_sentences";
import "prose/story_narrator";
import "prose/protagonist_narrator";
import "prose/variation";

// Each with the colon command that it stands for, and its usual file.
const COMMANDS_WITH_A_FILE = #{
    save: [":save", "askworld-save.json"],
    restore: [":restore", "askworld-save.json"],
    load: [":restore", "askworld-save.json"],
    transcript: [":record", "askworld.transcript"],
};

/// Puts the prompt in play as `character`, until `quit`.
fn play_interactively_as(character) {
    let player = player_of(character);
    if is_seated(character) { unseat_player(character); }
    set_player(character);
    fall_silent(false, character);
    player.choose_narrator();
    set_listener(if !character.hears_everything() { character });
}

/// Plays as the protagonist, or else the oldest person, the host's before any guest's.
/// With no person, it opens a game's lobby. A story opens with its `title_page` and a look around.
/// A world may define its own.
fn play_game() {
    let people = objects("person");
    if people.is_empty() && lobby_on_view() != () { return lobby_on_view().ask_for_rival(); }
    if people.is_empty() { throw "there is nobody to play: this world has no person in it"; }
    if people.some(|it| guest_of(it) == ()) { people.retain(|it| guest_of(it) == ()); }
    let person = people.find(|it| it.is_a("protagonist")) ?? people[0];
    play_interactively_as(person);
    narrator_of(person).tell_opening(person);
    return;
}

/// For the session: what it shows while someone is played.
private fn prompt_in_play() { "what now? > " }

/// For the session: a player may leave the colon off these commands, unless the world has such a verb.
private fn colon_line_for(line) {
    let words = line.split();
    let first = words.get(0)?.to_lower();
    let has_more = words.len() > 1;
    let with_file = global::COMMANDS_WITH_A_FILE[first ?? ""];
    if with_file == () && (first !in ["undo", "redo", "restart"] || has_more) { return; }
    let is_the_worlds = |it| it.words[0] == first && (it.words.len() > 1) == has_more && "is_from_guest" !in it;
    if verbs(first).some(is_the_worlds) { return; }
    if with_file == () { return `:${line}`; }
    // A world may have an everyday verb such as `load the cart`.
    if first !in ["save", "restore"] && (has_more || everyday_verbs(first).some(is_the_worlds)) { return; }
    with_file[0] + if has_more { line.sub_string(first.len()) } else { ` ${with_file[1]}` }
}

/// Whether the player hears the whole world, as in the assignment, or only what happens nearby.
fn person.hears_everything() { this._narrator().tells_everything() }

/// Whether the player sees each `[Clock] Tick`.
fn person.hears_clock() { this._narrator().tells_everything() }

/// What a refusal calls `object` while this person is played.
fn person.word_for(object) { this._narrator().word_for(object) }

/// How the reason for a refusal reads while this person is played.
fn person.retell(reason) { this._narrator().retell(reason) }

/// Carries out a line that the player typed. One that is not understood takes no time.
fn person.obey(line) {
    fall_silent(false);
    let player = player_of(this);
    if is_played(this) { player.choose_narrator(); }
    if is_served() && this._takes_shared_line(line) { return; }
    if is_served() && colon_line_for(line) != () { return !refused(sentence("no_undo", this), this); }
    switch joined(words_in(line), " ") {
        "quit" | "q" => this._quit(),
        "help" | "" => this._show(sole_instance("command_reader").help_for(this)),
        "actions" => return this._print_actions(),
        _ => player.converse(line),
    }
    return;
}

// `served/company` has the lines that only a served world knows.
fn object._takes_shared_line(line) { false }

// What is printed goes to the prompt, which is the main player's.
fn person._show(text) { if is_seated(this) { narrate_privately(this, text); } else { print(text); } }

fn person._quit() {
    let has_won = this._fate() == "won" || this.has_won();
    let name = if is_served() { "farewell_served" } else if has_won { "farewell_winner" } else { "farewell" };
    narrate_privately(this, sentence(name, this));
    remove_player(if is_played(this) { this } else { current_player() });
}

fn person._print_actions() {
    let actions = this.actions();
    for action in actions { this._show(action); }
    actions
}
