//! Lets any Omok player speak the Gomocup protocol, whose squares are counted from 0.

import "games/console";
import "master_player";

/// `stones` are `[x, y, 1]` for the player's own, and `[x, y, 2]` for its opponent's. `info` is what INFO has told.
class("gomocup_brain", "object", #{ player: (), size: (), stones: [], info: #{} });

// Low enough for a machine several times slower than a laptop's.
const POSITIONS_PER_MILLISECOND = 200;
const MOST_POSITIONS = 2000000;
const MOVES_TO_SAVE_TIME_FOR = 20;

/// Answers the manager's commands, until END or the end of input.
fn gomocup_brain.serve() {
    loop {
        let words = (read_line() ?? "END").split();
        let command = (words.shift() ?? "").to_upper();
        if command == "END" { return; }
        let lines = if command == "BOARD" { lines_until_done() } else { [joined(words, " ")] };
        let result = attempt(this, "answer", command, lines);
        let reply = if result.ok { result.value } else { `ERROR ${result.error}` };
        if reply != () { print_result(reply); }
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
    if words.len() > 1 { this.info[words[0].to_lower()] = signed_number(words[1]); }
    ()
}

private fn gomocup_brain.start(size) {
    destroy(mk_board(size));
    this.size = size;
    this.stones = [];
    "OK"
}

private fn gomocup_brain.move_after(stones) {
    if this.size == () { throw "START must come first"; }
    let rule = ["freestyle", "exact-five"].get(max(this.info.rule ?? 0, 0));
    if rule == () { throw "only the rules 0 and 1 are played"; }
    this.stones += stones;
    let board = mk_board(this.size, rule);
    let p = if this.stones.len() % 2 == 0 { mk_player() } else { mk_opponent() };
    for stone in this.stones { board.mark(stone[0] + 1, stone[1] + 1, if stone[2] == 1 { p } else { opponent_of(p) }); }
    if board.is_game_over() { throw "the game is over"; }
    this.fit_the_clock();
    let square = this.player.choose_move(board, p);
    destroy(board);
    this.stones.push([square[0] - 1, square[1] - 1, 1]);
    `${square[0] - 1},${square[1] - 1}`
}

private fn gomocup_brain.fit_the_clock() {
    let share = if this.info.time_left != () { this.info.time_left / global::MOVES_TO_SAVE_TIME_FOR };
    let limits = [this.info.timeout_turn, share].filter(|it| it != ());
    if limits.is_empty() || !instance_of(this.player, "omok_master") { return; }
    let milliseconds = max(min(limits[0], limits[-1]), 0);
    this.player.allow(min(milliseconds * global::POSITIONS_PER_MILLISECOND, global::MOST_POSITIONS));
}
