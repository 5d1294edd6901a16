//! A quiet table with a fixed bag and a few words, and players who do as they are told.

import "games/scrabble";
import "games/scrabble/audit";

const BAG = "CATSDO?" + "EEEIIRN" + "BBFFGGHHLLMMPPUU";
const WORDS = "a\nat\ncat\ncats\ndo\ndog\nsee\nretain\nretains";

class("test_admin", "scrabble_admin");

/// Says nothing.
fn test_admin.show(event) {}

// Each of `moves` is one turn, as `[start, word]` or tiles to exchange. After them the player passes.
class("scripted", "scrabble_player", #{ moves: [] });

/// Makes the next move.
fn scripted.take_turn(turn, board, tiles_left) {
    let move = this.moves.shift() ?? "";
    if type_of(move) == "string" { return turn.exchange_tiles(move); }
    let play = read_play(board, move[0], move[1]);
    play_letters(turn, play.squares, play.letters);
}

/// Repeats the news of its own ejection.
fn scripted.inform(text) {
    if text.starts_with("You are") { print(`${name_of(this)} is told: ${text}`); }
}

// Transcripts give this one its methods.
class("cheat", "scripted", #{ kept: () });

/// A player who makes these moves.
fn plays(name, moves) { make_scripted(name, #{ moves: moves }) }

/// An administrator of that class, with the players seated.
fn seated(kind, bag, players) {
    let admin = make(kind, "admin", #{ bag: bag ?? global::BAG, words: global::WORDS });
    for player in players { admin.register_player(player); }
    admin
}

/// Plays a game, prints how it ended, and clears the table.
fn game(bag, players) {
    let admin = seated("test_admin", bag, players);
    let winner = admin.play_game();
    let name = if winner == () { "nobody" } else { name_of(winner) };
    print(`${name} wins; ${score_line(admin)}; ejected ${admin.ejected()}; board "${letters_on(admin.board())}"`);
    for it in players + [admin] { destroy(it); }
}

/// Ann, who holds CATSDO?, makes these moves against Bob, who holds EEEIIRN and passes.
fn ann_plays(moves) { game((), [plays("ann", moves), plays("bob", [])]); }

/// The same game, with Ann a `cheat`.
fn ann_cheats() { game((), [make_cheat("ann"), plays("bob", [])]); }

/// Plays a game under a faulty administrator, and prints who is blamed for what.
fn run_by(kind) {
    let admin = seated(kind, (), [plays("ann", [["8H", "CAT"]]), plays("bob", ["EE"])]);
    let result = attempt(admin, "play_game");
    print(`ok: ${result.ok}; blame: ${result.blame?.name()}; promise: ${result.promise}`);
}

/// Prints the audit of a record of these lines. Ann and Bob are named on lines 1 and 2.
fn audited(lines, words) {
    let audit = make_gcg_audit(#{ words: words });
    for it in audit.audit(joined(["#player1 ann Ann", "#player2 bob Bob"] + lines, "\n")) {
        print(`${it.line}: ${it.text}`);
    }
    audit.final_scores()
}
