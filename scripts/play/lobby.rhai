//! Where a person chooses a computer to play against, before a game and after it.
//! A subclass answers `title`, `rivals` and `begin`.

import "core/pictures";

class("game_lobby", "inner_object", #{ last_picture: (), is_open: true });

/// The name of the game.
fn game_lobby.title() { throw `${this.class()} must define title()`; }

/// The computer players, as `[strength, kind]`, from the weakest.
fn game_lobby.rivals() { throw `${this.class()} must define rivals()`; }

/// Starts a game against that kind of player. When it is over, send `reopen`.
fn game_lobby.begin(kind) { throw `${this.class()} must define begin(kind)`; }

/// Starts a game against a strength from `rivals`, or any other kind of player.
fn game_lobby.play_against(choice) {
    this.is_open = false;
    this.last_picture = ();
    this.begin(this.rivals().find(|it| same_name(it[0], choice))?[1] ?? choice);
}

/// Shows how the last game ended, and asks about the next.
fn game_lobby.reopen(last_picture) {
    this.last_picture = last_picture;
    this.ask_for_rival();
}

/// Asks whom to play.
fn game_lobby.ask_for_rival() {
    this.is_open = true;
    offer_picture(this);
    after_line(`${joined(this.rivals().map(|it| it[0]), ", ")}, or quit? > `, this, "hear_rival");
}

/// Takes the answer: a strength, or quit.
fn game_lobby.hear_rival(line) {
    let choice = joined(words_in(line ?? "quit"), "_");
    if choice in ["quit", "q"] { return; }
    if this.rivals().some(|it| choice in it) { return this.play_against(choice); }
    print(`Choose how strong a computer to play ${this.title()} against.`);
    this.ask_for_rival();
}

/// A button for each strength. At the prompt it types a call, and in a game an answer.
fn game_lobby.picture() {
    if !this.is_open { return; }
    let buttons = this.rivals().map(|it| {
        let line = if is_waiting_for_line() { it[0] } else { `play_against("${it[0]}");` };
        #{ button: it[0].sub_string(0, 1).to_upper() + it[0].sub_string(1), line: line, primary: true }
    });
    // At the top, so that one tap too many on the game's own buttons does not start another.
    if this.last_picture != () { return [#{ row: ["Play again:"] + buttons }, this.last_picture]; }
    [#{ heading: this.title() }, "Play against the computer:", #{ row: buttons }]
}

/// The lobby that was last put on view, or `()`.
fn lobby_on_view() { sole_instance("easel")._latest_of("game_lobby") }

/// Starts the game of that lobby, against a computer of a strength such as "easy".
fn play_against(choice) {
    if lobby_on_view() == () { throw "no game's lobby is on view; open omok, rps or scrabble"; }
    lobby_on_view().play_against(choice);
}
