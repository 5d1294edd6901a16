//! Lets any Omok player speak the Gomocup protocol, whose squares are counted from 0.

import "games/console";
import "master_player";

/// `stones` are `[x, y, 1]` for the player's own, and `[x, y, 2]` for its opponent's. `info` is what INFO has told.
/// `spent` is the milliseconds used since the game began, or since the manager last told the time left.
class("gomocup_brain", "object", #{ player: (), size: (), stones: [], info: #{}, spent: 0, asked_at: 0 });

const FIRST_POSITIONS = 500;
// Each search's speed foretells the next one's, so that must not be far larger.
const MOST_GROWTH = 8;
// The most that the usual budget of steps pays for.
const MOST_POSITIONS = 4000000;
const MOVES_TO_SAVE_TIME_FOR = 20;
// For the pipes, and for waking the manager.
const MILLISECONDS_TO_REPLY = 10;

/// Answers the manager's commands, until END or the end of input.
fn gomocup_brain.serve() {
    loop {
        let words = (read_line() ?? "END").split();
        this.asked_at = milliseconds_elapsed();
        let command = (words.shift() ?? "").to_upper();
        if command == "END" { return; }
        let lines = if command == "BOARD" { lines_until_done() } else { [joined(words, " ")] };
        let result = attempt(this, "answer", command, lines);
        let reply = if result.ok { result.value } else { `ERROR ${result.error}` };
        if reply != () { print_result(reply); }
        this.spent += milliseconds_elapsed() - this.asked_at;
    }
}

private fn lines_until_done() {
    let lines = [];
    loop {
        let line = joined((read_line() ?? "DONE").split(), "");
        if line.to_upper() == "DONE" { return lines; }
        if line != "" { lines.push(line); }
    }
}

private fn gomocup_brain.answer(command, lines) {
    switch command {
        "" => (),
        "START" => this.start(numbers_in(lines[0], 1)[0]),
        "RESTART" => this.start(this.size),
        "BEGIN" => this.move_after([]),
        "TURN" => this.move_after([numbers_in(lines[0], 2) + [2]]),
        "BOARD" => {
            this.stones = [];
            this.move_after(lines.map(|it| numbers_in(it, 3)))
        },
        "TAKEBACK" => {
            let square = numbers_in(lines[0], 2);
            this.stones = this.stones.filter(|it| it.extract(0, 2) != square);
            "OK"
        },
        "INFO" => this.note(lines[0].split()),
        "ABOUT" => `name="askworld", version="${class_of(this.player)}"`,
        _ => `UNKNOWN ${command}`,
    }
}

private fn numbers_in(text, count) {
    let numbers = joined(text.split(), "").split(",").map(|it| whole_number(it));
    if numbers.len() != count || () in numbers { throw `"${text}" is not ${count} whole numbers`; }
    numbers
}

private fn gomocup_brain.note(words) {
    if words.len() < 2 { return; }
    let key = words[0].to_lower();
    this.info[key] = signed_number(words[1]);
    if key == "time_left" { this.spent = 0; }
    ()
}

private fn gomocup_brain.start(size) {
    destroy(mk_board(size));
    // What was left of the last game's time says nothing of this one's.
    if !this.stones.is_empty() { this.info.time_left = (); }
    this.size = size;
    this.stones = [];
    this.spent = 0;
    "OK"
}

private fn gomocup_brain.move_after(stones) {
    if this.size == () { throw "START must come first"; }
    let rule = ["freestyle", "exact-five"].get(max(this.info.rule ?? 0, 0));
    if rule == () { throw "only the rules 0 and 1 are played"; }
    this.stones += stones;
    let p = if this.stones.len() % 2 == 0 { mk_player() } else { mk_opponent() };
    let board = board_with(this.stones, this.size, rule, p);
    if board.is_game_over() { throw "the game is over"; }
    let square = this.square_for(board, p);
    destroy(board);
    this.stones.push([square[0] - 1, square[1] - 1, 1]);
    `${square[0] - 1},${square[1] - 1}`
}

/// Stones come in any order, so they are laid all at once: one by one, a line of six would pass through a win.
private fn board_with(stones, size, rule, p) {
    let empty = mk_board(size, rule);
    let cells = empty.cells();
    for stone in stones {
        let x = stone[0] + 1;
        let y = stone[1] + 1;
        if !empty.has_square(x, y) { throw empty.why_not_mark(x, y, p); }
        let cell = stone[1] * size + stone[0];
        if cells[cell] != '.' { throw `${x} ${y} is already taken`; }
        cells[cell] = stone_of(if stone[2] == 1 { p } else { opponent_of(p) });
    }
    destroy(empty);
    make_omok_board(#{ size: size, rule: rule, cells: cells })
}

private fn gomocup_brain.square_for(board, p) {
    let allowed = this.time_for_move();
    if allowed == () || !instance_of(this.player, "omok_master") { return this.player.choose_move(board, p); }
    this.search_until(this.asked_at + allowed - global::MILLISECONDS_TO_REPLY, board, p)
}

/// The milliseconds that this move may take, or `()` if the manager has set no limit.
private fn gomocup_brain.time_for_move() {
    let for_game = this.info.time_left ?? if (this.info.timeout_match ?? 0) > 0 { this.info.timeout_match };
    let share = if for_game != () { (for_game - this.spent) / global::MOVES_TO_SAVE_TIME_FOR };
    let for_turn = this.info.timeout_turn;
    if share == () || for_turn == () { share ?? for_turn } else { min(share, for_turn) }
}

/// A search cannot be interrupted, so this makes ever larger ones, each sized by the speed of the last.
private fn gomocup_brain.search_until(deadline, board, p) {
    let positions = if milliseconds_elapsed() < deadline { global::FIRST_POSITIONS } else { 0 };
    let square = ();
    loop {
        let started_at = milliseconds_elapsed();
        let result = attempt(this, "search", board, p, positions);
        // A search that the steps cannot pay for leaves the last answer standing.
        if !result.ok { return square ?? rethrow(); }
        square = result.value;
        let now = milliseconds_elapsed();
        let more = next_positions(positions, now - started_at, deadline - now);
        // A search starts from nothing, so one that is barely larger is a waste.
        if more <= positions * 5 / 4 { return square; }
        positions = more;
    }
}

/// Plans for half of the time left, in case the machine slows.
private fn next_positions(positions, time_taken, time_left) {
    let affordable = positions * (time_left / 2) / (time_taken + 1);
    min(affordable, min(positions * global::MOST_GROWTH, global::MOST_POSITIONS))
}

private fn gomocup_brain.search(board, p, positions) {
    let copy = board.copy();
    this.player.allow(positions);
    let square = this.player.choose_move(copy, p);
    if exists(copy) { destroy(copy); }
    square
}
