//! A game between two players of a served world. They go on talking and acting between moves, and others can watch.
//! A subclass answers `title`, `begin`, `is_move`, `take_move` and `picture_for`, and sends `finish` at the end.

import "core/inner_object";
import "core/pictures";

class("table_game", "inner_object", #{ players: [], stand: () });

/// What shows of a game in its place. It knows nothing of the position.
class("game_table", "physical_object", #{ aliases: ["game"] });

sentences(#{
    game_table: "{Thing} and {other} are playing {game} at a table. Anyone here can watch.",
    game_begins: "{Thing} and {other} sit down to {game}.",
    game_elsewhere: "Your game is at {place}. Go back there, or resign.",
    game_not_your_turn: "It is not your turn. You may talk meanwhile, or resign.",
    game_resigned: "{loser} resigns, so {winner} wins at {game}.",
    game_unfinished: "The game of {game} is left unfinished.",
    game_won: "{winner} beats {loser} at {game}.",
    game_drawn: "The game of {game} is a draw.",
});

/// The name of the game.
fn table_game.title() { throw `${this.class()} must define title()`; }

/// Lays out the game, and tells the players how to move.
fn table_game.begin() { throw `${this.class()} must define begin()`; }

/// Whether a player's line is meant for the game. Any other is a command, as usual.
fn table_game.is_move(line) { throw `${this.class()} must define is_move(line)`; }

/// Makes the move in a `line` from the player numbered `seat`, from 0, or tells them why not.
fn table_game.take_move(seat, line) { throw `${this.class()} must define take_move(seat, line)`; }

/// What the player numbered `seat` may see, or with `()` anyone.
fn table_game.picture_for(seat) { throw `${this.class()} must define picture_for(seat)`; }

/// A hook: the game is over, and whatever it made can go.
fn table_game.clear_away() {}

/// The name of the player numbered `seat`.
fn table_game.name_at(seat) { name_of(this.players[seat]) }

/// Tells all who are at the table's place.
fn table_game.announce(text) { narrate(text, this._place()); }

/// Tells only the player numbered `seat`.
fn table_game.confide(seat, text) { narrate_to(this.players[seat], text, this.players[seat]); }

/// Tells the player numbered `seat` to wait.
fn table_game.refuse_turn(seat) { this.confide(seat, sentence("game_not_your_turn", this.players[seat])); }

/// Ends the game in a win for the player numbered `seat`, or with `()` in a draw.
fn table_game.finish(seat) { this._end(if seat == () { "game_drawn" } else { "game_won" }, seat ?? 0); }

/// Ends the game for `person`, who loses it unless the rival has walked off.
fn table_game.resign(person) {
    let rival = 1 - this.players.index_of(person);
    let is_waiting = exists(this.players[rival]) && this.players[rival].location() == this._place();
    this._end(if is_waiting { "game_resigned" } else { "game_unfinished" }, rival);
}

/// The picture for whoever is looking, if they are at the table's place.
fn table_game.picture() {
    if current_player()?.location() != this._place() { return; }
    let seat = this.players.index_of(current_player());
    this.picture_for(if seat >= 0 { seat })
}

/// A button that gives the game up.
fn table_game.resign_button() { #{ button: "Resign", line: "resign" } }

fn table_game._place() { if exists(this.stand) { this.stand.location() } }

fn table_game._parts() { #{ thing: this.name_at(0), other: this.name_at(1), game: this.title() } }

fn table_game._set_up(players) {
    this.players = players;
    let text = sentence("game_table", (), this._parts());
    this.stand = make("game_table", `${this.title().to_lower()} table`, #{ description: text, first_appearance: text });
    put_inside(this.stand, players[0].location());
    for person in players { sole_instance("easel")._show_to(person, this); }
    this.announce(sentence("game_begins", (), this._parts()));
    this.begin();
}

fn table_game._admit_watcher(person) {
    sole_instance("easel")._show_to(person, this);
    narrate_privately(person, sentence("watch_game", person, this._parts()));
}

fn table_game._takes_line(person, line) {
    // A guest's place may have gone, and the table with it.
    if words_in(line) in [["resign"], ["quit"], ["q"]] || this._place() == () {
        let was_there = this._place() != ();
        this.resign(person);
        return was_there;
    }
    if !this.is_move(line) { return false; }
    if person.location() == this._place() {
        this.take_move(this.players.index_of(person), line);
    } else {
        refused(sentence("game_elsewhere", person, #{ place: this._place().name() }), person);
    }
    true
}

fn table_game._end(name, seat) {
    let parts = #{ winner: this.name_at(seat), loser: this.name_at(1 - seat), game: this.title() };
    let verdict = sentence(name, (), parts);
    let place = this._place();
    for person in this.players.filter(|it| is_played(it) && it.location() != place) {
        narrate_to(person, verdict, person);
    }
    if place != () { this.announce(verdict); }
    sole_instance("easel")._freeze(this, [#{ heading: verdict }, this.last_picture()], place);
    this.clear_away();
    if exists(this.stand) { destroy(this.stand); }
    destroy(this);
}

/// What stays on view under the verdict.
fn table_game.last_picture() { this.picture_for(()) }
