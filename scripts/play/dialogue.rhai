//! What the game remembers between lines: open questions, the last command, a slip to mend, and the pronouns.

import "commands";
import "turns";

/// Carries out a line, which may answer a question, mend a slip, or hold several commands.
fn converse(player, line) {
    note_whereabouts(player);
    let memory = memory_of(player);
    forget(player, ["question", "opening", "slip"]);
    let words = words_in(line);
    let question = memory.question;
    let chosen = if question != () { choice_among(question.choices, line) };
    if chosen != () {
        question.chosen[question.blank] = chosen;
        if carry_out(player, question.line, question.chosen, question.rest) { carry_out_all(player, question.rest); }
    } else if question != () && is_number(line) {
        remember(player, #{ question: question });
        refuse(which_one(question.choices));
    } else if words[0] in ["oops", "o"] && !is_verb(words[0]) && reading_of(player, line, #{}).sends == () {
        mend(player, memory.slip, joined(words.extract(1), " "));
    } else if memory.opening != () && completes(player, memory.opening, line) {
        carry_out_all(player, `${memory.opening} ${line}`);
    } else {
        carry_out_all(player, line);
    }
}

private fn memory_of(player) { kept(player, "memory") ?? #{} }

private fn remember(player, facts) { keep(player, "memory", memory_of(player) + facts); }

private fn forget(player, keys) { keep(player, "memory", memory_of(player).filter(|key, value| key !in keys)); }

private fn reading_of(player, line, chosen) {
    read_command(player, line, #{ pronouns: memory_of(player).pronouns, chosen: chosen })
}

private fn starts_command(player, word) {
    word != () && (word in ["again", "g"] || is_verb(word) || way_named([word], player) != ())
}

/// After "What do you want to take?", a line is the answer unless it is a command of its own.
private fn completes(player, opening, line) {
    if !starts_command(player, words_in(line)[0]) { return true; }
    reading_of(player, line, #{}).problem != () && reading_of(player, `${opening} ${line}`, #{}).problem == ()
}

private fn mend(player, slip, correction) {
    if slip == () || correction == "" { return refuse(sentence("nothing_to_mend", player)); }
    let words = slip.line.split();
    let at = words.index_of(|it| slip.word in words_in(it));
    if at >= 0 { words[at] = correction + if words[at].ends_with(",") { "," } else { "" }; }
    if carry_out(player, joined(words, " "), #{}, slip.rest) { carry_out_all(player, slip.rest); }
}

/// Stops at the first command that is not understood, or is refused.
private fn carry_out_all(player, line) {
    while line != () {
        let halves = first_command(player, line);
        line = halves.get(1);
        let memory = memory_of(player);
        let is_again = words_in(halves[0]) in [["again"], ["g"]];
        if is_again && memory.last == () { return refuse(sentence("nothing_again", player)); }
        let command = if is_again { memory.last } else { halves[0] };
        if !carry_out(player, command, if is_again { memory.last_choices } ?? #{}, line) { return; }
    }
}

/// The line's first command, and then the rest if there is any.
private fn first_command(player, line) {
    let breaks = command_breaks(line);
    if breaks.is_empty() { return [line]; }
    // A full stop may be part of a name, or of what is said.
    let whole = reading_of(player, line, #{});
    let kinds = whole.kinds ?? [];
    let is_one = "text" in kinds || whole.doubt == 0 && !whole.subjects.is_empty() && "topic" !in kinds;
    for mark in if is_one { [] } else { breaks } {
        let halves = [line.sub_string(0, mark.start), line.sub_string(mark.end)];
        if words_in(halves[0]).is_empty() || words_in(halves[1]).is_empty() { continue; }
        let goes_on = starts_command(player, words_in(halves[1])[0]);
        if mark.is_firm && (goes_on || "topic" !in kinds) { return halves; }
        if goes_on && "topic" !in kinds && reading_of(player, halves[0], #{}).problem == () { return halves; }
    }
    [line]
}

/// Where one command may end and the next begin: firmly at `.` or `then`, and perhaps at `,` or `and`.
private fn command_breaks(line) {
    let lower = line.to_lower();
    let breaks = [];
    for mark in [".", ";", ", and then ", " and then ", ", then ", " then ", ",", " and "] {
        let at = if lower.len() == line.len() { lower.index_of(mark) } else { line.index_of(mark) };
        if at >= 0 { breaks.push(#{ start: at, end: at + mark.len(), is_firm: mark !in [",", " and "] }); }
    }
    breaks.sort(|a, b| if a.start == b.start { b.end - a.end } else { a.start - b.start });
    breaks
}

/// `rest` is what followed on the line, which waits if there is a question. Answers whether to go on to it.
private fn carry_out(player, line, choices, rest) {
    let reading = reading_of(player, line, choices);
    let is_aside = reading.sends?.get(0)?.message in ["score", "about"] && "is_everyday" in reading.sends[0];
    if fate_of(player) != () {
        if !is_aside { return refuse(sentence("game_over", player)); }
        everyday_outcome(action_for(player, reading.sends[0]));
        return false;
    }
    if reading.problem != () {
        if reading.opening != () { remember(player, #{ opening: reading.opening }); }
        if reading.slip != () { remember(player, #{ slip: #{ line: line, word: reading.slip, rest: rest } }); }
        return refuse(reading.problem);
    }
    if reading.choices != () {
        let question = #{ line: line, blank: reading.blank, choices: reading.choices, chosen: choices, rest: rest };
        remember(player, #{ question: question });
        return refuse(which_one(reading.choices));
    }
    let pronouns = (memory_of(player).pronouns ?? #{}) + pronouns_after(reading);
    remember(player, #{ last: line, last_choices: choices, pronouns: pronouns });
    let goes_on = play_turn(player, reading.sends);
    if exists(player) { note_whereabouts(player); }
    goes_on
}
