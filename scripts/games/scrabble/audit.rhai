//! Replays a GCG record through the game's own rules, and notes each illegal play and wrong score.
//! It checks words only if it is made with `words`.

import "notation";
import "turn";

class("gcg_audit", "object", #{
    words: (), board: [], nicks: [], totals: #{}, last_play: (), problems: [],
    _is_english: true, _bonuses: #{}, _empty_seats: [], _mover: (), _is_out_of_turn: false,
});

const PLAYER_LINES = ["#player1", "#player2", "#player3", "#player4"];

/// Answers the problems in a record's text, each as `#{ line, text }`.
fn gcg_audit.audit(record) {
    this.board = empty_board();
    let lines = record.split("\n");
    // With other tiles every score would differ, so only the totals can be checked.
    let foreign_at = lines.index_of(|line| has_foreign_tiles(line.split()));
    this._is_english = foreign_at < 0;
    for (line, i) in lines {
        line.trim();
        let problems = this.check_line(line);
        if i == foreign_at { problems.push("these tiles are not the English set, so no move is checked"); }
        for text in problems { this.problems.push(#{ line: i + 1, text: text }); }
    }
    if this.nicks.is_empty() && this.problems.is_empty() {
        this.problems.push(#{ line: 1, text: "this is not a GCG record: it has no #player line" });
    }
    this.problems
}

/// The last totals that the record gives, in the order of its `#player` lines. Our own notes of the racks count.
fn gcg_audit.final_scores() {
    let totals = this.totals;
    this.nicks.map(|nick, seat| totals[`${seat}`])
}

private fn has_foreign_tiles(fields) {
    if fields.get(0) == "#tile-distribution" { return fields.len() > 1 && !same_name(fields[1], "english"); }
    let rack_at = fields.index_of(|it| it.ends_with(":")) + 1;
    if rack_at == 0 || !fields[0].starts_with(">") { return false; }
    // What follows the rack, the square and the word may be a remark.
    joined(fields.extract(rack_at, 3), "").to_chars().some(|c| c.to_int() > 127 || c == '[')
}

private fn gcg_audit.check_line(line) {
    let fields = line.split();
    if line.starts_with(">") { return this.check_event(line.sub_string(1)); }
    if fields.get(0) in ["#note", "#description"] { return this.check_note(fields.extract(1)); }
    if fields.len() < 2 || fields[0] !in global::PLAYER_LINES { return []; }
    let problem = if fields[1] in this.nicks { this.once(`two players have the nickname "${fields[1]}"`) };
    this.totals[`${this.nicks.len()}`] = 0;
    this.nicks.push(fields[1]);
    if problem == () { [] } else { [problem] }
}

/// `problem`, unless it has been told already.
private fn gcg_audit.once(problem) { if !this.problems.some(|it| it.text == problem) { problem } }

private fn gcg_audit.check_note(words) {
    this.note_departure(words);
    let ending = ending_in(words);
    let seat = if ending != () { this.nicks.index_of(|nick| nick == ending.nick) } else { -1 };
    if seat < 0 { [] } else { this.check_ending(seat, ending) }
}

/// Reads a note of ours on the tiles left as `#{ nick, rack, score, total }`, or answers `()`.
private fn ending_in(words) {
    if words.len() < 8 || words[-2] != "(total" || !words[-1].ends_with(").") { return; }
    let points = whole_number(words[-3]);
    let total = signed_number(words[-1].sub_string(0, words[-1].len() - 2));
    if points == () || total == () { return; }
    let told = joined(words.extract(0, words.len() - 3), "_");
    if told.ends_with("_goes_out_and_gains") {
        return #{ nick: told.split("_goes_out_and_gains")[0], rack: "", score: points, total: total };
    }
    let nick = told.split("_is_left_with_")[0];
    let rack = words[-6];
    if told == `${nick}_is_left_with_${rack}_and_loses` { #{ nick: nick, rack: rack, score: -points, total: total } }
}

/// Such a note counts the tiles by the home rule, in place of any line that has counted them by the tournament rule.
private fn gcg_audit.check_ending(seat, ending) {
    let bonus = this._bonuses.remove(`${seat}`) ?? 0;
    let before = this.totals[`${seat}`] - bonus;
    let due = if ending.rack == "" { bonus / 2 } else { -value_of_tiles(ending.rack.to_upper()) };
    this.totals[`${seat}`] = ending.total;
    [compare(ending.score, due), compare_total(ending.total, before, ending.score)].filter(|it| it != ())
}

/// Our own records have a note where a player leaves the game, after which the others go on.
private fn gcg_audit.note_departure(words) {
    let note = joined(words, "_");
    for (nick, seat) in this.nicks {
        if note.starts_with(`${nick}_is_ejected`) || note == `${nick}_resigns.` { this._empty_seats.push(seat); }
    }
}

/// The seats that are still taken, starting with the one whose turn it is.
private fn gcg_audit.seats_in_turn() {
    let seats = [];
    for ahead in 1..=this.nicks.len() {
        let seat = ((this._mover ?? -1) + ahead) % this.nicks.len();
        if seat !in this._empty_seats { seats.push(seat); }
    }
    seats
}

private fn gcg_audit.take_turn(seat) {
    let due = if this._mover != () { this.seats_in_turn().get(0) };
    this._mover = seat;
    if due == () || due == seat || this._is_out_of_turn { return; }
    this._is_out_of_turn = true;
    `${this.nicks[seat]} moves out of turn: it is ${this.nicks[due]}'s`
}

private fn gcg_audit.check_event(line) {
    let nicks = this.nicks;
    let nick = nicks.find(|it| line.starts_with(it + ":"));
    if nick == () { return [`no #player line names "${line.split(":")[0]}"`]; }
    let fields = line.sub_string(nick.len() + 1).split();
    // Cross words may follow the total, and an exchange such as -3 looks like a score.
    let total_at = fields.len() - 1;
    while total_at > 1 && signed_number(fields[total_at]) == () { total_at -= 1; }
    let score = if total_at > 1 { signed_number(fields[total_at - 1]) };
    if score == () { return ["this line does not end in a score and a total"]; }
    let total = signed_number(fields[total_at]);
    let move = fields.extract(0, total_at - 1);
    let is_turn = move[-1] != "--" && !(move[-1].starts_with("(") && has_no_square(move) || move[-1] == "(challenge)");
    // Players who share a nickname are told apart by their totals, or else by whose turn it is.
    let totals = this.totals;
    let seats = (this.seats_in_turn() + nicks.map(|it, seat| seat)).filter(|seat| nicks[seat] == nick);
    let seat = seats.find(|seat| totals[`${seat}`] + score == total) ?? seats[0];
    let problems = [if is_turn { this.take_turn(seat) }];
    if this._is_english { problems.push(this.check_move(nick, move, score)); }
    problems.push(compare_total(total, totals[`${seat}`], score));
    if move.len() == 1 && move[0].starts_with("(") && !is_turn { this._bonuses[`${seat}`] = score; }
    this.totals[`${seat}`] = total;
    problems.filter(|it| it != ())
}

private fn has_no_square(move) { move.len() == 1 || move.len() == 2 && signed_number(move[0].sub_string(0, 1)) == () }

/// Answers what is wrong with a move, or `()`.
private fn gcg_audit.check_move(nick, fields, score) {
    let what = fields[-1];
    let rack = if fields.len() > 1 { fields[0].to_upper() } else { "" };
    if what == "--" { return this.withdraw(nick, score); }
    if what == "(time)" { return if score > 0 { "a time penalty cannot add points" }; }
    if what == "(challenge)" { return; }
    if what.starts_with("(") && has_no_square(fields) {
        // Going out scores the tiles left twice by the tournament rule, and once by the home rule.
        let value = value_of_tiles(what.to_upper());
        if score > 0 && score == 2 * value { return; }
        return compare(score, if score < 0 || rack != "" { -value } else { value });
    }
    let has_rack = fields.len() == 3 || what.starts_with("-");
    if has_rack && rack.len() > 7 { return `a rack holds 7 tiles, not ${rack.len()}`; }
    if what.starts_with("-") {
        let is_known = rack.len() == 7 && signed_number(what) == ();
        let is_short = is_known && rack_without(rack, what.sub_string(1).to_upper()) == ();
        return if is_short { "the rule is: a player exchanges only tiles that they have" } else { compare(score, 0) };
    }
    if fields.len() !in 2..=3 { return "this line is no kind of move"; }
    this.check_play(nick, if fields.len() == 3 { rack } else { "" }, fields[-2], what, score)
}

private fn gcg_audit.check_play(nick, rack, start, word, score) {
    let play = read_play(this.board, start, word);
    this.last_play = #{ nick: nick, board: this.board, score: score };
    if type_of(play) == "string" { return play; }
    // A record often shows only the part of a rack that is known.
    let known = if rack.len() < 7 { tiles_behind(play.letters).sub_string(0, 7) } else { rack };
    let turn = make_scrabble_turn(#{
        board: this.board, rack: known, words: this.words, checks_words: this.words != (),
    });
    let broken = turn.why_not_play(play.squares, play.letters);
    destroy(turn);
    let fits = play.squares.all(|it| is_square(it[0], it[1]));
    let problem = if broken == () {
        compare(score, score_of(this.board, play.squares, play.letters))
    } else {
        `the rule is: ${broken}`
    };
    // Later plays build on this one, legal or not.
    if fits { this.board = with_letters(this.board, play.squares, play.letters); }
    problem ?? this.surplus_among(tiles_behind(play.letters))
}

private fn gcg_audit.surplus_among(tiles) {
    let on_board = tiles_behind(letters_on(this.board));
    for tile in tiles {
        let most = scrabble_tiles().split(tile).len() - 1;
        if on_board.split(tile).len() - 1 > most { return this.once(`the set has only ${most} of ${tile}`); }
    }
}

private fn gcg_audit.withdraw(nick, score) {
    let play = this.last_play;
    if play?.nick != nick { return `${nick} has no play to withdraw`; }
    this.board = play.board;
    this.last_play = ();
    compare(score, -play.score)
}

private fn compare(recorded, computed) {
    if recorded != computed { `the score is ${recorded}, but should be ${computed}` }
}

private fn compare_total(total, before, score) {
    if total != before + score { `the total is ${total}, but ${before} and ${score} make ${before + score}` }
}
