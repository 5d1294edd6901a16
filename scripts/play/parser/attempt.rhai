//! One phrase, with the line's words shared out among its blanks: what would it send?

import "noun";

class("parser_attempt", "inner_object", #{ actor: (), phrase: (), blanks: [] });

/// Reads `take pen and cup` as `take pen` and `take cup`, unless something is called `pen and cup`.
fn parser_attempt.reading() {
    let reading = this.single_reading();
    if reading.is_surer_than("nothing_to_do") { return reading; }
    for (blank, at) in this.blanks {
        let items = blank.items();
        if !items.is_empty() { return this.list_reading(at, items); }
    }
    reading
}

private fn parser_attempt.list_reading(at, items) {
    let whole = make_parser_command();
    for item in items {
        this.blanks[at] = item;
        let reading = this.single_reading();
        if !reading.is_clear() { return reading; }
        whole.include(reading);
    }
    whole
}

/// The gravest objection of any blank, or `()`.
fn parser_attempt.objection() {
    let worst = ();
    for blank in this.blanks {
        let objection = blank.objection();
        if objection != () && (worst == () || objection.rank() > worst.rank()) { worst = objection; }
    }
    worst
}

private fn parser_attempt.single_reading() {
    let objection = this.objection();
    if objection != () { return objection; }
    let candidates = #{};
    for blank in this.blanks { candidates[blank.parameter()] = blank.meanings(); }
    let sends = sends_for(this.phrase, this.actor, candidates);
    let plural = this.blanks.find(|blank| blank.wanted() != 1);
    if plural != () { return this.plural_reading(plural, sends); }
    if sends.len() == 1 { return this.command(sends); }
    // When every choice would be refused, asking which is no help.
    let sensible = this.sensible_among(sends);
    this.settled(if sensible.is_empty() { [sends[0]] } else { sensible })
}

private fn parser_attempt.sensible_among(sends) {
    let reader = sole_instance("command_reader");
    sends.filter(|send| reader.makes_sense(send))
}

private fn parser_attempt.plural_reading(plural, sends) {
    let actor = this.actor;
    let name = plural.parameter();
    let sensible = this.sensible_among(sends);
    let is_all = plural.is_all();
    if is_all { sensible.retain(|send| is_loose(send, name, actor)); }
    if sensible.is_empty() {
        if !is_all { return this.command([sends[0]]); }
        let held = sends.filter(|send| send.message == "drop" && holder_of(send.nouns[name]) == actor);
        let refusable = held.find(|send| is_loose(send, name, actor));
        if refusable != () { return this.command([refusable]); }
        let is_all_worn = this.sensible_among(sends).some(|send| is_worn_by(send.nouns[name], actor));
        let nothing = if this.phrase.message == "take" { "nothing_to_take" } else { "nothing_to_do" };
        let problem = sentence(if is_all_worn { "all_but_worn" } else { nothing }, actor);
        return make_parser_complaint(#{ doubt: "nothing_to_do", problem: problem });
    }
    let meant = without_repeats(sensible.map(|send| send.nouns[name]));
    let wanted = plural.wanted() ?? meant.len();
    if wanted > meant.len() {
        return make_parser_complaint(#{ doubt: "nothing_to_do", problem: sentence("too_few", actor) });
    }
    let spared = meant.extract(wanted);
    this.settled(sensible.filter(|send| send.nouns[name] !in spared))
}

/// Asks which, unless all that a name fits are alike.
private fn parser_attempt.settled(sends) {
    for blank in this.blanks.filter(|blank| blank.wanted() == 1) {
        let name = blank.parameter();
        let choices = without_repeats(sends.map(|send| send.nouns[name]));
        let first = choices[0];
        if choices.some(|it| !are_alike(it, first)) {
            return make_parser_choice(#{ choices: choices, blank: blank.label() });
        }
        sends.retain(|send| send.nouns[name] == first);
    }
    this.command(sends)
}

private fn parser_attempt.command(sends) {
    let blank = this.blanks.find(|it| it.subject_of(sends[0].nouns[it.parameter()]) != ());
    make_parser_command(#{
        doubt: this.blanks.map(|it| it.doubt()).find(|it| it != "none") ?? "none",
        sends: sends,
        subjects: if blank == () { [] } else { sends.map(|send| blank.subject_of(send.nouns[blank.parameter()])) },
        kinds: this.blanks.map(|it| it.kind()),
    })
}

/// `all` leaves alone what other people hold and what is packed away, unless the command names its holder.
/// It leaves alone what is worn, unless the command is to take that off.
private fn is_loose(send, name, actor) {
    let object = send.nouns[name];
    let holder = holder_of(object);
    if is_worn_by(object, actor) && send.message != "take_off" { return false; }
    let is_in_the_open = ["place", "scenery", "supporter"].some(|kind| instance_of(holder, kind));
    object != actor && (holder == actor || is_in_the_open || holder in send.nouns.values())
}

private fn is_worn_by(object, person) {
    instance_of(object, "wearable") && holder_of(object) == person && has_method(object, "is_worn") && object.is_worn()
}

private fn are_alike(a, b) {
    a == b || instance_of(a, "thing") && class_of(a) == class_of(b) && a.name() == b.name()
        && holder_of(a) == holder_of(b) && contents_of(a) == contents_of(b) && a.description() == b.description()
}

private fn without_repeats(items) {
    let seen = table();
    let unique = [];
    for item in items {
        if item !in seen { unique.push(item); }
        seen[item] = true;
    }
    unique
}
