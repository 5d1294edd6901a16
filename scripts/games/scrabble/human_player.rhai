//! A person at the console. A slip gets an explanation and another try.

import "admin";
import "draft";
import "notation";
import "player";

class("scrabble_human", "scrabble_player");
sealed("scrabble_human");

const PROMPT = "your play? > ";
const HELP = `Type a square and the whole word: "8H CAT" goes across, and "H8 CAT" down. A blank is used where you lack
a tile; to choose, write its letter in lower case among capitals. Or type "exchange ABC", "pass" or "quit".`;

/// Shows the position, and reads lines until one is a legal move. `quit` or the end of input resigns.
fn scrabble_human.take_turn(turn, board, tiles_left) {
    print_position(this, sender(), turn, board, tiles_left);
    while !takes_turn(read_line(global::PROMPT), turn, board) {}
}

/// The same turn under `start_game`. The administrator does the asking, since a confined player may not.
private fn scrabble_admin.open_typed_turn(player) {
    let turn = this.open_turn(player);
    print_position(player, this, turn, this.board(), this.tiles_left());
    this.ask_for_play(player, turn);
}

private fn scrabble_admin.ask_for_play(player, turn) {
    after_line(global::PROMPT, this, "hear_play", player, turn);
    if this._draft == () { this._draft = make("scrabble_draft", #{ administrator: this, turn: turn }); }
    offer_picture(this._draft);
}

private fn scrabble_admin.hear_play(player, turn, line) {
    let reply = if line != () && this._draft != () { this._draft.take_line(line) };
    if reply != () { print(reply); }
    if reply != () || !takes_turn(line, turn, this.board()) { return this.ask_for_play(player, turn); }
    if this._draft != () { destroy(this._draft); }
    this._draft = ();
    this.close_turn(player, turn, ());
    this.play_on()
}

private fn print_position(player, administrator, turn, board, tiles_left) {
    print(board_picture(board));
    if instance_of(administrator, "scrabble_admin") {
        print(`Scores: ${score_line(administrator)}. Tiles in the bag: ${tiles_left}.`);
    }
    print(`${player.name()}, your rack: ${sorted_tiles(turn.rack())}`);
}

/// Does what `line` says and answers `true`, or explains the slip and answers `false`.
private fn takes_turn(line, turn, board) {
    let words = (line ?? "quit").split();
    let problem = switch words.get(0)?.to_lower() ?? "" {
        "quit" => turn.resign(),
        "pass" => exchange(turn, ""),
        "exchange" | "swap" if words.len() > 1 => exchange(turn, joined(words.extract(1), "")),
        "exchange" | "swap" => `Exchange which tiles? Type them too, as in "exchange ABC".`,
        _ => if words.len() == 2 { play(turn, board, words[0], words[1]) } else { global::HELP },
    };
    if problem != () { print(problem); }
    problem == ()
}

/// These two answer what is wrong, or make the move and answer `()`.
private fn exchange(turn, tiles) {
    let broken = turn.why_not_exchange(tiles);
    if broken != () { return lacking(tiles.to_upper(), turn.rack(), tiles.to_upper()) ?? `The rule is: ${broken}.`; }
    turn.exchange_tiles(tiles);
    return;
}

private fn play(turn, board, start, word) {
    let play = read_play(board, start, if word == word.to_lower() { word.to_upper() } else { word });
    if type_of(play) == "string" { return play + "."; }
    let letters = with_blanks_as_needed(play.letters, turn.rack());
    let broken = turn.why_not_play(play.squares, letters);
    if broken != () { return lacking(play.letters, turn.rack(), letters) ?? `The rule is: ${broken}.`; }
    play_letters(turn, play.squares, letters);
    return;
}

/// A sentence on the first of the `typed` letters that the rack has no tile left for, as `played`, or `()`.
private fn lacking(typed, rack, played) {
    for (letter, i) in typed {
        rack = rack_without(rack, tiles_behind(`${played[i]}`));
        if rack != () { continue; }
        if letter == letter.to_upper() { return `You have no ${letter} to spare.`; }
        return `Among capitals, the small ${letter} means a blank, and you have no blank to spare.`;
    }
}

private fn with_blanks_as_needed(letters, rack) {
    let played = "";
    for letter in letters {
        played += if rack_without(rack, tiles_behind(played + letter)) == () { letter.to_lower() } else { letter };
    }
    played
}
