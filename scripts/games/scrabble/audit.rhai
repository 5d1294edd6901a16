//! Replays a GCG record through the game's own rules, and notes each illegal play and wrong score.
//! It checks words only if it is made with `words`.

import "notation";
import "turn";

class("gcg_audit", "object", #{ words: (), board: [], nicks: [], totals: #{}, last_play: (), problems: [] });

/// Answers the problems in a record's text, each as `#{ line, text }`.
fn gcg_audit.audit(record) {
    this.board = empty_board();
    let events = 0;
    for (line, i) in record.split("\n") {
        line.trim();
        let fields = line.split();
        if fields.len() > 1 && fields[0] in ["#player1", "#player2", "#player3", "#player4"] {
            this.nicks.push(fields[1]);
            this.totals[fields[1]] = 0;
        } else if line.starts_with(">") {
            events += 1;
            for text in this.check_event(line.sub_string(1)) { this.problems.push(#{ line: i + 1, text: text }); }
        }
    }
    if this.nicks.is_empty() && events == 0 {
        this.problems.push(#{ line: 1, text: "this is not a GCG record: it has no #player line" });
    }
    this.problems
}

/// The last totals that the record gives, in the order of its `#player` lines.
fn gcg_audit.final_scores() {
    let totals = this.totals;
    this.nicks.map(|nick| totals[nick])
}

private fn gcg_audit.check_event(line) {
    let nick = this.nicks.find(|it| line.starts_with(it + ":"));
    if nick == () { return [`no #player line names "${line.split(":")[0]}"`]; }
    let fields = line.sub_string(nick.len() + 1).split();
    // Cross words may follow the total, and an exchange such as -3 looks like a score.
    let total_at = fields.len() - 1;
    while total_at > 1 && signed_number(fields[total_at]) == () { total_at -= 1; }
    let score = if total_at > 1 { signed_number(fields[total_at - 1]) };
    if score == () { return ["this line does not end in a score and a total"]; }
    let total = signed_number(fields[total_at]);
    let problems = [this.check_move(nick, fields.extract(0, total_at - 1), score)];
    let before = this.totals[nick];
    if total != before + score {
        problems.push(`the total is ${total}, but ${before} and ${score} make ${before + score}`);
    }
    this.totals[nick] = total;
    problems.filter(|it| it != ())
}

/// Answers what is wrong with a move, or `()`.
private fn gcg_audit.check_move(nick, fields, score) {
    let what = fields[-1];
    let rack = if fields.len() > 1 { fields[0].to_upper() } else { "" };
    if what == "--" { return this.withdraw(nick, score); }
    if what == "(time)" { return if score > 0 { "a time penalty cannot add points" }; }
    if what == "(challenge)" { return; }
    let has_no_square = fields.len() == 1 || fields.len() == 2 && signed_number(fields[0].sub_string(0, 1)) == ();
    if what.starts_with("(") && has_no_square {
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
        if on_board.split(tile).len() - 1 > most { return `the set has only ${most} of ${tile}`; }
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
