//! A person's play while it is being put together, tile by tile. It changes nothing in the game: its Play button types
//! the same line as the person could have.

import "notation";
import "picture";

// `laid` maps a square's name to its letter, which is `?` for a blank that has none yet.
class("scrabble_draft", "inner_object", #{ administrator: (), turn: (), laid: #{}, tray: "" });

const COLUMNS = "ABCDEFGHIJKLMNO";
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const TRAY = "TRAY";
const RACK = "RACK";


/// Does what a line about the draft says, and answers what to tell the person. For any other line, `()`.
fn scrabble_draft.take_line(line) {
    let words = line.to_upper().split();
    let problem = switch `${words.get(0)} ${words.len()}` {
        "LAY 3" if words[2] == global::RACK => (),
        "SHIFT 3" if words[2] == global::RACK => this.lift(words[1]),
        "LAY 3" => this.lay(words[1], words[2]),
        "SHIFT 3" => this.shift(words[1], words[2]),
        "LIFT 2" => this.lift(words[1]),
        "BLANK 2" => this.name_blank(words[1]),
        "RECALL 1" => this.recall(),
        _ => return,
    };
    problem ?? this.assess().text
}

/// The tiles that are still on the rack.
fn scrabble_draft.spare_tiles() {
    sorted_tiles(rack_without(this.turn.rack(), tiles_behind(joined(this.laid.values(), "")) + this.tray))
}

// These five answer what is wrong, or else change the draft and answer `()`.
private fn scrabble_draft.lay(letter, where) {
    let problem = if where != global::TRAY { this.why_not_free(where) };
    if problem != () { return problem; }
    let spare = this.spare_tiles() + tiles_behind(this.laid[where] ?? "");
    let needs_blank = letter.len() != 1 || letter !in spare;
    if needs_blank && (!is_letter(letter) || "?" !in spare || where == global::TRAY) {
        return `You have no ${letter} to spare.`;
    }
    if where == global::TRAY {
        this.laid = #{};
        this.tray += letter;
    } else {
        this.tray = "";
        this.laid[where] = if needs_blank { letter.to_lower() } else { letter };
    }
    return;
}

private fn scrabble_draft.shift(from, to) {
    if from !in this.laid { return `You have laid no tile on ${from}.`; }
    let problem = this.why_not_free(to);
    if problem != () { return problem; }
    let letter = this.laid.remove(from);
    this.laid[to] = letter;
    return;
}

private fn scrabble_draft.lift(where) {
    if where !in this.laid { return `You have laid no tile on ${where}.`; }
    this.laid.remove(where);
    return;
}

private fn scrabble_draft.name_blank(letter) {
    let where = this.unnamed_blank();
    if where == () || !is_letter(letter) { return "Lay a blank first, and then give it one letter."; }
    this.laid[where] = letter.to_lower();
    return;
}

private fn scrabble_draft.recall() {
    this.laid = #{};
    this.tray = "";
    return;
}

private fn scrabble_draft.unnamed_blank() {
    let laid = this.laid;
    laid.keys().find(|it| laid[it] == "?")
}

private fn scrabble_draft.why_not_free(where) {
    let square = square_called(where);
    if square == () { return `${where} is not a square: write its column and its row, such as H8.`; }
    if has_tile(this.administrator.board(), square[0], square[1]) { `${where} has a tile already.` }
}

private fn square_called(name) {
    let x = global::COLUMNS.index_of(name[0]);
    let y = (whole_number(name.sub_string(1)) ?? 0) - 1;
    if is_square(x, y) && name == `${name[0]}${y + 1}` { [x, y] }
}

/// `#{ text, line }`: how the draft stands, and the line that would play it if it is legal.
fn scrabble_draft.assess() {
    if this.tray != "" {
        let broken = this.turn.why_not_exchange(this.tray);
        if broken != () { return #{ text: `The rule is: ${broken}.` }; }
        return #{ text: `${this.tray} would go back in the bag.`, line: `exchange ${this.tray}` };
    }
    if this.laid.is_empty() { return #{ text: "Drag a tile to the board, or tap it and then a square." }; }
    if this.unnamed_blank() != () { return #{ text: "Which letter is the blank?" }; }
    let laid = this.laid;
    let names = laid.keys();
    names.sort(|a, b| square_called(a)[0] + square_called(a)[1] - square_called(b)[0] - square_called(b)[1]);
    let squares = names.map(|it| square_called(it));
    let letters = joined(names.map(|it| laid[it]), "");
    let broken = this.turn.why_not_play(squares, letters);
    let board = this.administrator.board();
    let words = words_through(with_letters(board, squares, letters), squares);
    if broken != () { return #{ text: this.explain(broken, words) }; }
    let score = score_of(board, squares, letters);
    #{ text: `${joined(words, ", ")} would score ${score}.`, line: typed_play(board, squares, letters) }
}

private fn scrabble_draft.explain(broken, words) {
    if !broken.starts_with(scrabble_word_rule()) { return `Not yet. The rule is: ${broken}.`; }
    let known = this.turn.lexicon();
    `Not a word: ${joined(words.filter(|it| it !in known), ", ")}.`
}

// The whole word is spelt out, since a play that is all in lower case is read as having no blank.
private fn typed_play(board, squares, letters) {
    let after = with_letters(board, squares, letters);
    let run = run_through(after, squares[0], direction_of(board, squares));
    let spelt = |it| if it in squares { after[it[1]][it[0]] } else { after[it[1]][it[0]].to_upper() };
    `${written_play(board, squares, letters).split()[0]} ${joined(run.map(spelt), "")}`
}

/// The scores, the board with the draft on it, the rack and the buttons.
fn scrabble_draft.picture() {
    let administrator = this.administrator;
    let standing = this.assess();
    let grid = scrabble_grid(administrator.board(), administrator.latest_squares(), true);
    for name in this.laid.keys() {
        let square = square_called(name);
        let piece = #{ x: square[0], y: square[1], colour: "gold", line: `lift ${name}`, drag: `shift ${name}` };
        grid.pieces.push(tile_picture(this.laid[name]) + piece);
    }
    let is_empty = this.laid.is_empty() && this.tray == "";
    let action = if this.tray != "" { "Exchange" } else { "Play" };
    let buttons = [
        #{ button: action, line: standing.line, primary: true },
        #{ button: "Recall", line: if !is_empty { "recall" } },
        #{ button: "Pass", line: "pass" },
        #{ button: "Resign", line: "quit" },
    ];
    [administrator.score_picture(), grid, this.tiles_picture(), standing.text, #{ row: buttons }]
}

private fn scrabble_draft.tiles_picture() {
    if this.unnamed_blank() != () {
        let letters = global::ALPHABET.to_chars().map(|it| #{ text: it, line: `blank ${it}` });
        return #{ tiles: letters, label: "Letters for the blank" };
    }
    let rack = this.spare_tiles().to_chars().map(|it| tile_picture(it) + #{ drag: `lay ${it}`, drop: "rack" });
    let tray = this.tray.to_chars().map(|it| tile_picture(it) + #{ colour: "silver", drop: "tray", line: "recall" });
    let opening = #{ text: "swap", drop: "tray", label: "tray for tiles to exchange" };
    #{ tiles: rack + [opening] + tray, label: "Your rack" }
}
