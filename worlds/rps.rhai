//! Rock, Paper, Scissors, at the console or with three buttons.

import "games/console";
import "games/rps";
import "games/rps/tournament";

const USAGE = `askworld run rps [--games N] [--against PLAYER]
askworld run rps tournament [PLAYER...]
askworld run rps replay FILE

From a pipe, the first reads words such as "3 S P R" and prints W, L or T for each game. At a terminal it plays
throw by throw. A tournament takes eight players, from its arguments or from its input, and prints the winner.
A PLAYER is a class such as Avalanche, PaperDoll or MindReader, a FILE.rhai, or a class from --load.`;

const ROUND = 100;
const GAMES_FROM_THE_LOBBY = 10;

// Older saves hold objects of these classes.
class("official_rps_referee", "referee");
class("official_human_player", "human_player");

/// Plays a person against a computer, or runs a tournament.
fn main(args) {
    let options = read_options(args, #{ games: -1, against: "computer_player" });
    if options.help { return print(global::USAGE); }
    let referee = make_referee();
    let command = options.rest.shift();
    if command == "tournament" {
        let kinds = if options.rest.is_empty() { read_entrants() } else { options.rest };
        return print(make_rps_tournament().run(referee, kinds));
    }
    if command == "replay" && options.rest.len() == 1 { return replay(referee, read_text(options.rest[0])); }
    if command != () { wrong_call(`"${command}" is not an option; try --help`); }
    let computer = admit_player(class_of_kind(options.against, "rps_player", #{}), "the computer");
    let human = make_human_player("you");
    if at_terminal() {
        let console = make_rps_console(#{ referee: referee, human: human, computer: computer, games: options.games });
        return console.ask_for_throw();
    }
    let count = read_moves_of(human);
    print(joined(long_match(referee, human, computer, if options.games < 0 { count } else { options.games }), " "));
}

/// A record has two moves on each line, and remarks that start with `#`.
private fn replay(referee, record) {
    let outcomes = [];
    for (line, i) in record.split("\n") {
        let moves = line.to_upper().split().filter(|it| it != "");
        if line.starts_with("#") { print(line); }
        if line.starts_with("#") || moves.is_empty() { continue; }
        let is_throw = moves.len() == 2 && moves.all(|it| referee.why_not_move(it) == ());
        if !is_throw { throw `line ${i + 1} of the record is not two moves, such as R P`; }
        outcomes.push(referee.judge(moves[0], moves[1]));
    }
    if record.split() in [[], [""]] { throw "the record is empty"; }
    print(joined(outcomes, " "));
}

/// A loaded file's own `read_moves(line)` may have another notation, so it gets one line as it was typed.
private fn read_moves_of(human) {
    let reads_a_line = is_overridden(human, "read_moves", 1) && !is_overridden(human, "read_moves", 0);
    if reads_a_line { human.read_moves(read_line() ?? "") } else { human.read_moves() }
}

/// A person types one line, but a pipe may spread the names over several.
private fn read_entrants() { read_words("eight players? > ", if at_terminal() { 1 } else { 8 }) }

/// An attempt has a budget of its own, so a match that is played in rounds does not run out of steps.
private fn long_match(referee, human, computer, games) {
    let outcomes = [];
    while outcomes.len() < games {
        let round = attempt(referee, "ref_match", human, computer, min(games - outcomes.len(), global::ROUND));
        if !round.ok { rethrow(); }
        outcomes += round.value;
        if has_seen_forfeit(referee) { outcomes.pad(games, outcomes[-1]); }
    }
    outcomes
}

/// A referee class that a loaded file has replaced need not have `last_moves`.
private fn has_seen_forfeit(referee) { has_method(referee, "last_moves") && () in referee.last_moves() }

// A match that goes throw by throw, until `games` are played or the person quits.
class("rps_console", "object", #{ referee: (), human: (), computer: (), games: -1, tally: #{ W: 0, L: 0, T: 0 } });

/// Asks for a throw, if a game is left to play.
fn rps_console.ask_for_throw() {
    if waits_for_each_throw(this.human) {
        while this.games != 0 && this.human.ask_for_move() { this.play_game(); }
    } else if this.games != 0 {
        this.human.ask_for_move(this, "play_throw");
    }
    offer_picture(this);
}

/// The score and the latest throws, and while a throw is wanted, the buttons.
fn rps_console.picture() { [this.score_picture(), if is_waiting_for_line() { throw_buttons() }] }

/// The score and the latest throws.
fn rps_console.score_picture() {
    let tally = this.tally;
    let moves = if has_method(this.referee, "last_moves") { this.referee.last_moves() } else { [] };
    [
        #{ heading: `Won ${tally.W}, lost ${tally.L}, tied ${tally.T}` },
        if this.games > 0 { `Throws to go: ${this.games}` },
        hands_picture(["You", "Computer"], moves),
    ]
}

/// Plays one game and asks again, unless the person has quit.
fn rps_console.play_throw(has_moved) {
    if !has_moved { return; }
    this.play_game();
    this.ask_for_throw();
}

private fn rps_console.play_game() {
    let outcome = this.referee.ref_game(this.human, this.computer);
    let moves = this.referee.last_moves().map(|move| move_name(move));
    this.tally[outcome] += 1;
    this.games -= 1;
    let tally = this.tally;
    print(`${outcome}: your ${moves[0]} against ${moves[1]}. Won ${tally.W}, lost ${tally.L}, tied ${tally.T}.`);
}

/// Whether a loaded file has replaced `ask_for_move()`, which the library's other way of asking would pass by.
private fn waits_for_each_throw(human) {
    is_overridden(human, "ask_for_move", 0) && !is_overridden(human, "ask_for_move", 2)
}

class("rps_lobby", "game_lobby");

// Goes back to the lobby when its match is over.
class("rps_lobby_console", "rps_console", #{ lobby: () });

/// The game's name.
fn rps_lobby.title() { "Rock, Paper, Scissors" }

/// A creature of habit, the dice, and one that learns your habits.
fn rps_lobby.rivals() { [["easy", "crescendo"], ["medium", "random_computer"], ["hard", "mind_reader"]] }

/// A match of ten throws.
fn rps_lobby.begin(kind) {
    let computer = admit_player(class_of_kind(kind, "rps_player", #{}), "the computer");
    let sides = #{ referee: make_referee(), human: make_human_player("you"), computer: computer };
    make_rps_lobby_console(sides + #{ games: global::GAMES_FROM_THE_LOBBY, lobby: this }).ask_for_throw();
}

/// After the last throw, gives the verdict and offers another match.
fn rps_lobby_console.play_throw(has_moved) {
    super.play_throw(has_moved);
    if is_waiting_for_line() { return; }
    let lead = this.tally.W - this.tally.L;
    let verdict = if lead > 0 { "You win the match." } else if lead < 0 { "The computer wins." } else { "A draw." };
    print(verdict);
    this.lobby.reopen([#{ heading: verdict }, this.score_picture()]);
}

offer_picture(make_rps_lobby());
