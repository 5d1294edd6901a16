//! Where the players of a served world challenge each other, sit down to a game, and watch one.

import "table_game";
import "typed_words";

// `challenges` has `#{ challenger, class }` for each who is challenged, and `games` each seated player's game.
class("games_room", "inner_object", #{ challenges: table(), games: table() });

sentences(#{
    challenge: "{Actor} [challenge] {other} to {game}.",
    challenge_answer: "Type accept or decline.",
    challenge_how: "Challenge someone who is playing here to {or games}, as in: challenge Ann to omok.",
    challenge_busy: "{Actor} [be] in the middle of a game.",
    challenge_lapsed: "That challenge has lapsed.",
    decline: "{Actor} [decline] to play {game} with {other}.",
    watch_game: "{Actor} [watch] {thing} and {other} play {game}.",
    stop_watching: "{Actor} [look] away from the table.",
});

/// The class of each game, by the words that name it in a challenge.
fn games_room.games_on_offer() {
    #{ omok: "omok_table_game", scrabble: "scrabble_table_game", rps: "rps_table_game" }
}

/// Offers `other` a game of that `class`, in place of any that they have been offered.
fn games_room.challenge(person, other, class) {
    for busy in [person, other] {
        if this._game_of(busy) != () { return !refused(sentence("challenge_busy", busy), person); }
    }
    this.challenges[other] = #{ challenger: person, class: class };
    recount(person, "challenge", #{ other: other, game: title_of(class) });
    narrate_to(other, sentence("challenge_answer", other), other);
    true
}

private fn title_of(class) { hypothetically(|| make(class).title()) }

fn games_room._game_of(person) { if exists(this.games[person]) { this.games[person] } }

// Answers whether the line was about a game.
fn games_room._takes_line(person, line) {
    let game = this._game_of(person);
    if game != () && game._takes_line(person, line) { return true; }
    let words = words_in(line);
    let first = words.get(0);
    if first in ["accept", "decline"] && words.len() <= 2 && person in this.challenges {
        this._answer_challenge(person, first == "accept");
        return true;
    }
    if words == ["stop", "watching"] && game == () {
        sole_instance("easel")._clear_for(person);
        narrate_privately(person, sentence("stop_watching", person));
        return true;
    }
    if first == "watch" { return this._watch(person, line.split().extract(1)); }
    if first != "challenge" || person._is_worlds_word(first) { return false; }
    this._challenge_as_typed(person, line.split().extract(1));
    true
}

fn games_room._challenge_as_typed(person, pieces) {
    let named = person._player_named_at_start(pieces);
    let words = words_in(joined(pieces.extract(named?.length ?? 0), " "));
    if "scissors" in words { words.push("rps"); }
    let games = this.games_on_offer();
    let name = games.keys().find(|it| it in words);
    if named == () || name == () {
        return refused(sentence("challenge_how", person, #{ games: games.keys() }), person);
    }
    this.challenge(person, named.person, games[name]);
}

fn games_room._answer_challenge(person, is_accepted) {
    let challenge = this.challenges.remove(person);
    let challenger = challenge.challenger;
    let is_waiting = is_played(challenger) && challenger.location() == person.location();
    if !is_waiting || this._game_of(challenger) != () || this._game_of(person) != () {
        return refused(sentence("challenge_lapsed", person), person);
    }
    if !is_accepted { return recount(person, "decline", #{ other: challenger, game: title_of(challenge.class) }); }
    let game = make(challenge.class);
    this.games[challenger] = game;
    this.games[person] = game;
    game._set_up([challenger, person]);
}

// With no game here to watch, the line is the parser's.
fn games_room._watch(person, pieces) {
    let named = person._player_named_at_start(pieces)?.person;
    let is_about_games = pieces.is_empty() || words_in(pieces[-1]).get(0) in ["game", "table"];
    let games = if named != () { [this._game_of(named)] } else if is_about_games { this.games.values() } else { [] };
    let game = games.find(|it| exists(it) && it._place() == person.location());
    if game == () { return false; }
    game._admit_watcher(person);
    true
}

fn games_room._choices_for(person, muted) {
    let challenger = this.challenges[person]?.challenger;
    if challenger == () || challenger in muted || challenger.location() != person.location() { return []; }
    ["accept", "decline"]
}

fn games_room._see_out(person) {
    this.challenges.remove(person);
    this._game_of(person)?.resign(person);
    this.games.remove(person);
    sole_instance("easel")._clear_for(person);
}

/// For the server: the lines that answer a challenge to the player, unless it is from one of the `muted`.
private fn answers_to_challenge(muted) { sole_instance("games_room")._choices_for(current_player(), muted) }
