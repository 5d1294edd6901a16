//! A person, whose moves come from a line such as `3 S P R` or are typed throw by throw.

import "games/console";
import "cycling_player";

class("human_player", "cycling_player", #{ moves: [] });

const NAMES = #{ R: "rock", P: "paper", S: "scissors" };
const MOVES_PROMPT = "count and moves? > ";
const THROW_PROMPT = "rock, paper or scissors? > ";

/// Takes the moves from a line with their count in front, and answers the count.
fn human_player.read_moves(line) {
    let words = line.split();
    if words in [[], [""]] { throw "the line is empty; it needs a count and that many moves, such as 3 S P R"; }
    let first = words.shift();
    let count = whole_number(first) ?? 0;
    if count == 0 { throw `the line must start with a count of 1 or more, not "${first}"`; }
    if count != words.len() { throw `the count is ${count}, but the number of moves is ${words.len()}`; }
    this.moves = words.map(|word| move_called(word) ?? unknown_move(word));
    this.next = 0;
    count
}

/// Reads a count and that many moves from the input, on as many lines as they take, and answers the count.
fn human_player.read_moves() {
    let words = read_words(global::MOVES_PROMPT, 1);
    let count = whole_number(words.get(0) ?? "") ?? 0;
    words += read_words(global::MOVES_PROMPT, count + 1 - words.len());
    this.read_moves(joined(words, " "))
}

/// Asks for the next move at the console. Answers `false` if the person quits instead.
fn human_player.ask_for_move() {
    loop {
        let has_moved = this.take_throw(read_line(global::THROW_PROMPT));
        if has_moved != () { return has_moved; }
    }
}

/// As `ask_for_move()`, but returns at once, and later sends the answer to `object` with `message`.
fn human_player.ask_for_move(object, message) { after_line(global::THROW_PROMPT, this, "hear_throw", object, message); }

private fn human_player.hear_throw(object, message, line) {
    let has_moved = this.take_throw(line);
    if has_moved == () { this.ask_for_move(object, message) } else { ask(object, message, has_moved) }
}

/// Answers `true` for a move, `false` for quitting, and `()` for a slip, which it explains.
private fn human_player.take_throw(line) {
    let typed = joined(words_in(line ?? "quit"), " ");
    if typed in ["quit", "q"] { return false; }
    if move_called(typed) != () { return this.read_moves(`1 ${typed}`) == 1; }
    print("Type r, p or s, or quit.");
}

/// The next of the moves. With none yet, it reads them.
fn human_player.make_move() {
    if this.moves.is_empty() { this.read_moves(); }
    super.make_move()
}

/// A move's name in full.
fn move_name(move) { global::NAMES[move ?? ""] ?? move ?? "nothing" }

private fn move_called(word) {
    let names = global::NAMES;
    names.keys().find(|move| word.to_upper() == move || word.to_lower() == names[move])
}

private fn unknown_move(word) { throw `"${word}" is not a move; the moves are R, P and S`; }

for message in ["human_player.read_moves", "human_player.ask_for_move"] {
    requires(message, "only the referee speaks to a rival", || !is_off_limits(this));
}
