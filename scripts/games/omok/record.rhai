//! Games of Omok in Piskvork's psq format.

import "console";

/// The record of a game on a board of that `size`. `squares` are its moves, and `note` is a last line, or `()`.
fn psq_record(size, squares, names, note) {
    let moves = squares.map(|it| `${it[0]},${it[1]},0`);
    let ending = if note == () { ["-1"] } else { ["-1", note] };
    joined([`Piskvorky ${size}x${size}, 11:11, 0`] + moves + names + ending, "\n")
}

/// Shows a record's game move by move, through `referee`.
fn replay_psq(record, rule, referee) {
    let lines = record.split("\n").map(|it| joined(it.split(), " ")).filter(|it| it != "");
    let board = board_for(lines.get(0) ?? "", rule);
    let names = lines.filter(|it| it.starts_with("O: ") || it.starts_with("X: "));
    if names.len() == 2 { print(`O is ${names[0].sub_string(3)}, and X is ${names[1].sub_string(3)}.`); }
    let p = mk_player();
    for (line, i) in lines.extract(1) {
        let square = line.split(",").extract(0, 2).map(|it| whole_number(it));
        if square.len() < 2 || () in square { break; }
        let reason = board.why_not_mark(square[0], square[1], p);
        if reason != () { throw `move ${i + 1} of the record is illegal: ${reason}`; }
        board.mark(square[0], square[1], p);
        referee.show(board, [square], `${player_to_char(p)} plays ${joined(square, " ")}.`);
        p = opponent_of(p);
    }
    if !has_omok_move(board, p) { return print(omok_verdict(omok_winner(board))); }
    let loser = [mk_player(), mk_opponent()].find(|it| lines[-1].starts_with(`${player_to_char(it)} forfeits`));
    if loser != () { print(lines[-1]); }
    print(omok_verdict(if loser != () { opponent_of(loser) }));
}

/// The empty board that a heading names by its width and height.
private fn board_for(heading, rule) {
    let words = words_in(heading);
    let sides = (words.get(1) ?? "").split("x").map(|it| whole_number(it));
    if words.get(0) != "piskvorky" || sides.len() > 2 || () in sides {
        throw "this is not a psq record: it must start with a line such as Piskvorky 15x15";
    }
    let width = sides[0];
    let height = sides[-1];
    if width == height { return mk_board(width, rule); }
    make_omok_oblong_board(#{ width: width, height: height, rule: rule })
}
