//! What a player's line means in the light of earlier ones: an open question, a slip to mend, or `again`.

import "asides";
import "commands";
import "player";
import "turns";

/// Carries out a line, which may answer a question, mend a slip, or hold several commands.
fn player.converse(line) {
    this.note_whereabouts();
    let question = this.question;
    let opening = this.opening;
    let slip = this.slip;
    this.question = ();
    this.opening = ();
    this.slip = ();
    let words = words_in(line);
    let chosen = if question != () { sole_instance("noun_finder").choice_among(question.choices, line) };
    if chosen != () {
        question.chosen[question.blank] = chosen;
        if this.carry_out(question.line, question.chosen, question.rest) { this.carry_out_all(question.rest); }
    } else if question != () && sole_instance("noun_finder").is_number(line) {
        this.ask_which(question)
    } else if this.answers_menu(line) {
        this.pick_from_menu(line);
    } else if this.is_oops(line) {
        this.mend(slip, joined(words.extract(1), " "));
    } else if opening != () && this.completes(opening, line) {
        this.carry_out_all(`${opening} ${line}`);
    } else {
        this.carry_out_all(line);
    }
}

/// What each pronoun stands for, as a list of objects.
fn player.pronouns() { this.pronouns }

/// The command that `again` would repeat, or `()`.
fn player.last_command() { this.last_command }

/// The objects that the game has just asked the player to choose among, or `()`.
fn player.open_question() { this.question?.choices }

private fn player.read(line, chosen) {
    sole_instance("command_reader").read(this.person, line, #{ pronouns: this.pronouns, chosen: chosen })
}

private fn player.is_understood(line) {
    let reading = this.read(line, #{});
    reading.problem == () || reading.aside != ()
}

/// The send for the choice that a line picks: by its number, its words or both.
private fn player.menu_send(line) {
    let words = words_in(line);
    this.person._menu_sends().find(|send| {
        let whole = words_in(send.command);
        words in [whole, whole.extract(0, 1), whole.extract(1)]
    })
}

private fn player.answers_menu(line) {
    if this.outcome() != () || this.person._menu_partner() == () { return false; }
    let words = words_in(line);
    words.len() == 1 && words[0][0] in "0123456789" || this.menu_send(line) != ()
}

private fn player.pick_from_menu(line) {
    let send = this.menu_send(line);
    if send == () {
        note_slip(false);
        return refuse(sentence("no_such_choice", this.person, #{ last: this.person._menu_sends().len() }));
    }
    this.person._play_turn([send]);
    if exists(this.person) { this.note_whereabouts(); }
}

private fn player.is_oops(line) {
    let word = words_in(line)[0];
    word in ["oops", "o"] && !sole_instance("command_reader").is_verb(word) && this.read(line, #{}).sends == ()
}

private fn player.starts_command(word) {
    if word == () { return false; }
    let reader = sole_instance("command_reader");
    if word in ["again", "g"] || reader.is_verb(word) || reader._is_aside(word) { return true; }
    sole_instance("navigator").way_named([word], this.person) != ()
}

/// After "What do you want to take?", a line is the answer unless it is a command of its own.
private fn player.completes(opening, line) {
    if !this.starts_command(words_in(line)[0]) { return true; }
    !this.is_understood(line) && this.is_understood(`${opening} ${line}`)
}

private fn player.ask_which(question) {
    this.question = question;
    refuse(sole_instance("noun_finder").which_one(question.choices))
}

private fn player.mend(slip, correction) {
    if slip == () || correction == "" { return refuse(sentence("nothing_to_mend", this.person)); }
    let words = slip.line.split();
    let at = words.index_of(|it| slip.word in words_in(it));
    if at >= 0 { words[at] = correction + if words[at].ends_with(",") { "," } else { "" }; }
    if this.carry_out(joined(words, " "), #{}, slip.rest) { this.carry_out_all(slip.rest); }
}

/// Stops at the first command that is not understood, or is refused.
private fn player.carry_out_all(line) {
    let carried = #{};
    while line != () {
        let halves = this.first_command(line);
        line = halves.get(1);
        let choices = carried;
        let address = if halves.get(2) == true { this.read(halves[0], choices).address };
        carried = #{};
        if address != () && this.read(line, #{}).address == () {
            line = `${address.name}, ${line}`;
            carried.addressee = address.listener;
        }
        let is_again = words_in(halves[0]) in [["again"], ["g"]];
        if is_again && this.last_command == () { return refuse(sentence("nothing_again", this.person)); }
        let command = if is_again { this.last_command } else { halves[0] };
        if is_again { choices = this.last_choices ?? #{}; }
        if !this.carry_out(command, choices, line) { return; }
    }
}

/// The line's first command; and then the rest if there is any, and whether that is in the same sentence.
private fn player.first_command(line) {
    let breaks = command_breaks(line);
    if breaks.is_empty() { return [line]; }
    // A full stop may be part of a name, or of what is said.
    let whole = this.read(line, #{});
    let kinds = whole.kinds ?? [];
    // Without its full stop, "hit gong. again" would pass for one command.
    let is_repeated = words_in(line.sub_string(breaks[-1].end)) == ["again"];
    let is_one = whole.doubt == 0 && !whole.subjects.is_empty() && "topic" !in kinds && !is_repeated;
    if "text" in kinds || is_one { return [line]; }
    for mark in breaks {
        let halves = [line.sub_string(0, mark.start), line.sub_string(mark.end), mark.carries_on];
        if words_in(halves[0]).is_empty() || words_in(halves[1]).is_empty() { continue; }
        let goes_on = this.starts_command(words_in(halves[1])[0]);
        if mark.is_firm && (goes_on || "topic" !in kinds) { return halves; }
        if goes_on && "topic" !in kinds && this.is_understood(halves[0]) { return halves; }
    }
    [line]
}

/// Where one command may end and the next begin: firmly at `.` or `then`, and perhaps at `,` or `and`.
private fn command_breaks(line) {
    let lower = line.to_lower();
    let breaks = [];
    for mark in [".", ";", ", and then ", " and then ", ", then ", " then ", ",", " and "] {
        let at = if lower.len() == line.len() { lower.index_of(mark) } else { line.index_of(mark) };
        if at < 0 { continue; }
        let is_firm = mark !in [",", " and "];
        breaks.push(#{ start: at, end: at + mark.len(), is_firm: is_firm, carries_on: mark !in [".", ";"] });
    }
    breaks.sort(|a, b| if a.start == b.start { b.end - a.end } else { a.start - b.start });
    breaks
}

/// `rest` is what followed on the line, which waits if there is a question. Answers whether to go on to it.
private fn player.carry_out(line, choices, rest) {
    let reading = this.read(line, choices);
    if reading.aside != () {
        if reading.aside.name == "wait" { this.last_command = line; }
        return this._answer_aside(reading.aside);
    }
    if this.outcome() != () { return this.answer_after_end(reading.sends?.get(0)); }
    if reading.problem != () {
        if reading.opening != () { this.opening = reading.opening; }
        if reading.slip != () { this.slip = #{ line: line, word: reading.slip, rest: rest }; }
        note_slip(false);
        return refuse(reading.problem);
    }
    if reading.choices != () {
        let question = #{ line: line, blank: reading.blank, choices: reading.choices, chosen: choices, rest: rest };
        return this.ask_which(question);
    }
    this.pronouns += sole_instance("noun_finder").pronouns_after(reading);
    this.last_command = line;
    choices.remove("addressee");
    this.last_choices = choices;
    let goes_on = this.person._play_turn(reading.sends);
    if exists(this.person) { this.note_whereabouts(); }
    goes_on
}

/// Once the game is over, only `score` and `about` are answered.
private fn player.answer_after_end(send) {
    let is_aside = send?.message in ["score", "about"] && "is_everyday" in send;
    if !is_aside { return refuse(sentence("game_over", this.person)); }
    sole_instance("everyday_responder").respond(sole_instance("rulebook").action_for(this.person, send));
    false
}
