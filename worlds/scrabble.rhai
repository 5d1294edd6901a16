//! Scrabble at the console or on a board to click, and the audit of recorded games.

import "games/console";
import "games/scrabble";
import "games/scrabble/audit";
import "games/scrabble/classroom";
import "games/scrabble/polite_player";
import "games/scrabble/usher";

const USAGE = `askworld run scrabble [PLAYER...] [--words FILE] [--classroom] [--gcg]
askworld run scrabble audit FILE.gcg... [--words FILE]

A PLAYER is human, passer, greedy, strong, a FILE.rhai, or a class from --load. Two to four play.
The default is "human strong", or "greedy strong" with --gcg, which prints only the game's record.
--classroom leaves the slurs out of the word list.`;

class("silent_scrabble_admin", "scrabble_admin");
sealed("silent_scrabble_admin");

/// Keeps the output for the record alone.
fn silent_scrabble_admin.show(event) {}

/// Prints the record.
fn silent_scrabble_admin.on_game_over(winner) { print_result(this.gcg()); }

/// Plays a game, or audits records.
fn main(args) {
    let options = read_options(args, #{ words: (), gcg: false, classroom: false });
    if options.help { return print(global::USAGE); }
    let words = if options.words != () { read_text(options.words) };
    if words != () && lexicon(words).len() == 0 {
        wrong_call(`${options.words} has no words in it; it needs one to a line`);
    }
    if options.classroom { words = classroom_words(words); }
    if options.rest.get(0) == "audit" { audit_files(options.rest.extract(1), words) } else { play(options, words) }
}

private fn play(options, words) {
    if options.gcg { reserve_output(); }
    let usual = if options.gcg { ["greedy", "strong"] } else { ["human", "strong"] };
    let kinds = if options.rest.is_empty() { usual } else { options.rest };
    if kinds.len() !in 2..=4 { wrong_call(`two to four play Scrabble, not ${kinds.len()}`); }
    let usher = make_scrabble_usher();
    let players = [];
    for (kind, i) in kinds {
        let name = if kinds.filter(|it| it == kind).len() > 1 { `${kind}-${i + 1}` } else { kind };
        players.push(usher.admit(class_of_kind(kind, "scrabble_player", scrabble_player_names()), name));
    }
    let admin_class = if options.gcg { "silent_scrabble_admin" } else { "scrabble_admin" };
    let admin = make(admin_class, "administrator", #{ words: words });
    for player in players { admin.register_player(player); }
    admin.start_game();
}

private fn audit_files(paths, words) {
    if paths.is_empty() { wrong_call("audit needs a record: askworld run scrabble audit FILE.gcg"); }
    let status = 0;
    for path in paths {
        let audit = make_gcg_audit(#{ words: words });
        for problem in audit.audit(read_text(path)) {
            print(`${path}:${problem.line}: ${problem.text}`);
            status = 1;
        }
        print(`final: ${joined(audit.final_scores(), " ")}`);
    }
    status
}

class("scrabble_lobby", "game_lobby");
class("polite_casual_player", ["polite_player", "casual_player"]);
class("polite_strong_player", ["polite_player", "strong_player"]);

// Goes back to the lobby when its game is over, as it is once the person has left.
class("scrabble_lobby_admin", "scrabble_admin", #{ lobby: () });

/// "Scrabble".
fn scrabble_lobby.title() { "Scrabble" }

/// Three computer players, none of whom makes a slur.
fn scrabble_lobby.rivals() {
    [["easy", "polite_casual_player"], ["medium", "polite_player"], ["hard", "polite_strong_player"]]
}

/// The person plays first.
fn scrabble_lobby.begin(kind) {
    let class = class_of_kind(kind, "scrabble_player", scrabble_player_names());
    let computer = make_scrabble_usher().admit(class, "computer");
    let admin = make_scrabble_lobby_admin("administrator", #{ lobby: this });
    admin.register_player(make_scrabble_human("player"));
    admin.register_player(computer);
    admin.start_game();
}

private fn scrabble_lobby_admin.is_over() { !this.ejected().is_empty() || super.is_over() }

/// Offers another game.
fn scrabble_lobby_admin.on_game_over(winner) {
    super.on_game_over(winner);
    this.lobby.reopen(this.public_picture());
}

offer_picture(make_scrabble_lobby());
