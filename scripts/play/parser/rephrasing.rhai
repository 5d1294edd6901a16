//! Other ways to put a command. They are tried only when the line fails as typed, so a world's own verb always wins.

import "parser";

// These may open or close any command, and add nothing to it. Of two that start alike, the longer is first.
const OPENERS = [
    "i want to", "i would like to", "i d like to", "i am going to", "i wanna", "i will", "i ll", "can i", "may i",
    "can you", "could you", "will you", "would you", "let s", "lets", "let us", "let me", "try to", "try and", "now",
    "just", "ok", "okay", "and", "then", "i",
];
const CLOSERS = ["again", "now", "here", "too", "first", "instead"];
const ADVERBS = ["please", "carefully", "closely", "quickly", "slowly", "quietly", "gently"];

// Each line is "COMMAND = IDIOM, IDIOM". In an idiom `*` is any words, and `#` the name of something at hand.
// In a command 1 and 2 are what those stood for, and `@` is the only other person here.
const IDIOMS = `
    look = l around, look around room, look around the room, take a look, take a look around, have a look, look round
    look = look around me, examine surroundings, x surroundings, what is in the room, what is in here
    look = have a look around, is anybody here, is anyone here, who is here, what is here, what do i see
    look = whats here, what s here, what can i see, open eyes, open my eyes, look for clues, search for clues, explore
    search here = feel around, grope around, feel about, search around, investigate, look for anything
    inventory = look in pockets, look in my pockets, x pockets, examine pockets, empty pockets
    hint = how do i win, how to win, how do i *, what is the goal, what is my goal, what am i supposed to do, goal
    hint = who did it, what is going on, what should i do now, what do i do now
    time = what time is it, what is the time, what s the time, whats the time, check time, check the time, x time
    read 1 = what does * say, what do * say, what is written on *
    inventory = what am i carrying, what am i wearing, what am i holding, what do i have, show inventory, list
    inventory = check inventory, check my inventory, look at inventory, look at my inventory, x inventory
    inventory = open inventory, search pockets, check pockets, search my pockets, check my pockets
    hint = what do i do, what should i do, what now, what next, am stuck, m stuck, give me a hint
    help = help me, help *, commands, instructions, verbs, how do i play, how to play, what can i do, give up
    help = ask for help, need help
    quit = exit game, quit game, exit the game, quit the game, stop playing
    exits = where can i go, where do i go, where should i go, which way, keep going, continue, go on
    score = status, what is my score
    map = show map, show the map, show me the map, look at map, look at the map, x map
    examine 1 = have a look at *, take a look at *, see *, view *, observe *, look over *, look up *, look down *
    examine 1 = whats *, look out to *, look out at *, look towards *, admire *, count *
    examine 1 = what s *, peer at *, peer into *, look around *
    find 1 = wheres *, where did * go, where was *
    find 1 = where is *, where s *, where are *, look for *, search for *, locate *, go to #, walk to #, approach *
    look in 1 = what is in *, what s in *, look what is in *, see what is in *
    search 1 = search in *, search through *, rummage in *
    take 1 from 2 = remove * from *, get * out of *, get * off *, get * off of *, take * off of *, remove * out of *
    take 1 from 2 = pull * out of *, pull * from *, grab * from *, steal * from *, pick up * from *, get * down from *
    take 1 from 2 = grab * off *, take * back from *, take * down from *
    take 1 = take * from #, get * from #, remove * from #, take * out of #, get * out of #, take * off #, get * off #
    take 1 = take out *, take * out, get out *, want *, fetch *, collect *, get * out, take * back, take * down
    take 1 = take * with me, get * back, retrieve *, pick * back up
    drop 1 = put * on floor, put * on the floor, put * on ground, put * on the ground, set down *, set * down
    drop 1 = drop * on floor, drop * on the floor, drop * on ground, drop * on the ground, let go of *
    wear 1 = put * back on, don *, try on *, try * on
    hang 1 = hang * up
    put 1 on 2 = put * back on *, leave * on *, throw * on *, hang * up on *, lay * on *, place * on *
    put 1 on 2 = place * onto *, hang * onto *, set * onto *
    put 1 in 2 = place * into *, place * inside *
    put 1 in 2 = put * back in *, put * inside *, place * in *, drop * in *, drop * into *, leave * in *
    put 1 = put * back, put * away
    fill 1 = fill * up, fill up *
    buy 1 = buy * from #
    talk to @ = talk, who are you, what is your name, how are you, chat
    ask @ about 1 = ask about *, talk about *, tell me about *
    ask 1 about 2 = ask # where * is, ask # where is *, ask # who * is, ask # what * is, question # about *
    ask 1 about news = ask # what * saw, ask # what * has seen, ask # what * heard, ask # what happened
    ask 1 about news = ask # what * knows, ask # if * saw anything, ask # what did you see
    ask @ about news = what did you see, what happened, did you see anything, what do you know, any news
    ask 1 about whereabouts = ask # where * was, ask # where * has been, ask # where were you
    ask @ about whereabouts = where were you, where have you been
    ask 1 about 2 = ask # who has *, ask # who took *, ask # who stole *, ask # where to find *
    ask 1 about who 2 = ask # who *
    ask 1 about what 2 = ask # what *
    ask 1 about where 2 = ask # where *
    ask 1 about why 2 = ask # why *
    ask 1 about how 2 = ask # how *
    ask 1 about whether 2 = ask # if *, ask # whether *
    ask @ about whether i am 1 = are you *
    ask @ about whether i did 1 = did you *
    ask @ about 1 = what happened to *, who took *, who stole *, who has *, do you want *
    ask @ about 1 = do you know *, what about *, have you seen *
    tell 1 about 2 = tell # that * is *, tell # * is *, tell # * are *, tell # * was *, tell # * has *, tell # i *
    talk to 1 = call #, call to #, call out to #, question #, interview #, interrogate #, chat to #
    shout = call *, call
    goodbye = see you, good night, good bye
    thanks = thank you very much, thanks *, thank you *
    wait = wait here for *, wait until *, keep watch
    light 1 = relight *, ignite *, strike a *
    buy 1 = order a *, order some *
    rub 1 = sweep *, brush *, scrub *
    go out = leave building, leave the building, leave house, leave the house, leave * house, step outside
    hello = hi there, hello there, hey there
    talk to 1 = tell # hello
    shout = call out, call for help, cry out
    listen to 1 = listen at *
    lie on 1 = sleep in *, sleep on *, rest on *
    get off 1 = climb off *, climb out of *, climb down from *, step off *
    get off = climb off, dismount
    stand on 1 = step on *
    touch 1 = poke *, prod *
    attack 1 = slap *, stab *
    break 1 = break down *, break * down, break open *, kick * in, kick down *, kick in *
    open 1 = try #
    open 1 = force *, force open *, force * open, pry open *, push open *, push * open, pull open *, open up *
    look = turn around, turn round
    go 1 = travel *, proceed *, go go *, go back *, go further *, go on *, go all the way *, keep going *
    look 1 = face *
    follow me = come, come along, come with me, follow, come here
    wait = wait a minute, wait a moment, wait a while, wait a bit, wait for *, do nothing
`;

/// The reading of the line in other words, if that is better than its `reading` as typed.
fn parser_of_line.rephrased(reading) {
    let words = words_in(this.line);
    if words.is_empty() { return reading; }
    if !this.is_the_worlds(words, reading) {
        let other = this.aside(words, reading) ?? this.idiom(words, reading) ?? this.pursuit(words);
        if other != () { return other; }
    }
    let plain = without_padding(words);
    if plain != words && !plain.is_empty() {
        let other = this.parser_for(joined(plain, " "), this.is_idiom).reading();
        if improves_on(other, reading) { return other; }
    }
    if reading.is_surer_than("baffled") { return reading; }
    this.bare_name(words) ?? this.order_without_comma(words) ?? this.talk_with_nobody(words) ?? reading
}

/// "Go to the cottage" or "follow the major", for something met that is no longer at hand; or `()`.
private fn parser_of_line.pursuit(words) {
    let actor = this.actor;
    let name = if words[0] == "follow" { words.extract(1) } else if words.extract(0, 2) == ["go", "to"] {
        words.extract(2)
    };
    if name in [(), []] || actor != this.speaker || actor._player() == () { return; }
    let met = this.named(name, "sought", actor._player()._things_seen()).get(0);
    if met == () || met in this.scope() { return; }
    let place = actor._player()._last_place_of(met);
    // Someone who has just left was seen to go, so the way is known for one step.
    let way = if place == actor.location() && instance_of(met, "person") {
        sole_instance("navigator").passages_from(actor)[met.location()]
    };
    if way != () { return this.parser_for(`go ${way}`, true).reading(); }
    if place != actor.location() && words[0] == "go" { this.parser_for(`go to ${place.name()}`, true).reading() }
}

/// The complaint about a question when nobody is there to hear it; or `()`.
private fn parser_of_line.talk_with_nobody(words) {
    if words[0] !in ["ask", "tell"] || words.len() < 3 || instances_among(this.scope(), "person").len() > 1 { return; }
    make_parser_complaint(#{ doubt: "unseen", problem: sentence("nobody_to_ask", this.actor) })
}

/// "grum follow me"; or `()`.
private fn parser_of_line.order_without_comma(words) {
    let actor = this.actor;
    let reader = sole_instance("command_reader");
    let at = words.index_of(|word| reader.is_verb(word));
    if at < 1 || actor != this.speaker || "," in this.line { return; }
    let people = instances_among(this.scope(), "person").filter(|it| it != actor);
    if sole_instance("noun_finder").objects_named(words.extract(0, at), people).is_empty() { return; }
    this.parser_for(`${joined(words.extract(0, at), " ")}, ${joined(words.extract(at), " ")}`, this.is_idiom).reading()
}

/// Whether the line is a try at one of the world's own verbs, whose complaint must then stand.
private fn parser_of_line.is_the_worlds(words, reading) {
    let phrases = (verbs(words[0]) + everyday_verbs(words[0])).filter(|it| !it.is_from_library);
    for phrase in sole_instance("command_reader").usable_by(this.actor, phrases) {
        if phrase.words[0] != words[0] || !reading.is_surer_than("baffled") { continue; }
        if reading.summary().opening != () || !this.fillings(phrase, phrase.words, words).is_empty() { return true; }
    }
    false
}

/// Whether `words` add nothing to a command, as in "please, go north".
fn parser_of_line.is_padding(words) { without_padding(words + ["look"]) == ["look"] }

private fn improves_on(other, reading) {
    let is_as_good = other.rank() == reading.rank() && !other.is_surer_than("wrong_kind");
    other.is_surer_than("baffled") && (other.rank() < reading.rank() || is_as_good)
}

private fn parser_of_line.parser_for(line, is_idiom) {
    make_parser_of_line(#{
        actor: this.actor, speaker: this.speaker, line: line, pronouns: this.pronouns, chosen: this.chosen,
        scope: this.scope, is_idiom: is_idiom,
    })
}

/// It takes off one layer at a time, since "i" is padding in "i look" but not in "i please".
private fn without_padding(words) {
    let plain = words.filter(|word| word !in global::ADVERBS);
    if plain != words { return plain; }
    let line = joined(words, " ");
    let opener = global::OPENERS.find(|it| line.starts_with(it + " "));
    if opener != () { return words.extract(opener.split().len()); }
    if words.len() > 1 && words[-1] in global::CLOSERS { words.pop(); }
    words
}

private fn parser_of_line.idiom(words, reading) {
    if this.is_idiom { return; }
    let best = ();
    for row in global::IDIOMS.split("\n") {
        if ` ${words[0]}` !in row { continue; }
        let sides = row.split(" = ");
        for idiom in sides[1].split(", ") {
            let parts = if idiom.starts_with(words[0]) { this.parts_of(idiom.split(), words) };
            let line = if parts != () { this.command_from(sides[0], parts) };
            if line == () { continue; }
            let other = this.parser_for(line, true).reading();
            if improves_on(other, reading) && (best == () || other.rank() < best.rank()) { best = other; }
        }
    }
    best
}

/// The words that stand for each `*` and `#` of `pattern`, or `()` if it does not fit.
private fn parser_of_line.parts_of(pattern, words) {
    if pattern.is_empty() || words.is_empty() { return if pattern.len() == words.len() { [] }; }
    let first = pattern.shift();
    if first !in ["*", "#"] { return if first == words[0] { this.parts_of(pattern, words.extract(1)) }; }
    for length in 1..=words.len() {
        // A name takes all the words that it can, so that "mrs" does not leave "orrin" to what follows.
        let count = if first == "#" { words.len() + 1 - length } else { length };
        let part = words.extract(0, count);
        let rest = this.parts_of(pattern, words.extract(count));
        if rest != () && (first == "*" || !this.named(part, "idiom", this.scope()).is_empty()) {
            return [joined(part, " ")] + rest;
        }
    }
}

private fn parser_of_line.command_from(template, parts) {
    let actor = this.actor;
    let company = instances_among(this.scope(), "person").filter(|it| it != actor);
    let is_order = actor != this.speaker;
    if "@" in template && (company.len() != 1 || is_order) || "follow" in template && !is_order { return; }
    let filled = |word| switch word { "1" => parts[0], "2" => parts[1], "@" => company[0].name(), _ => word };
    joined(template.split().map(filled), " ")
}

/// A command about the game itself, which `play/asides` answers; or `()`.
private fn parser_of_line.aside(words, reading) {
    if this.actor != this.speaker { return; }
    if words[0] == "find" && words.len() > 1 { return this.whereabouts(words.extract(1)); }
    if words == ["time"] { return make_parser_complaint(#{ doubt: "nothing_to_do", problem: time_for(this.actor) }); }
    if words in [["help"], ["quit"], ["restart"], ["restore"], ["save"], ["undo"]] {
        let problem = sentence(if words == ["help"] { "see_help" } else { "type_alone" }, (), #{ word: words[0] });
        return make_parser_complaint(#{ doubt: "nothing_to_do", problem: problem });
    }
    let count = words.extract(1).filter(|word| word !in ["for", "turn", "turns", "minute", "minutes", "times"]);
    let turns = if words[0] in ["wait", "z"] && count.len() == 1 { number_meant(count[0]) };
    if turns == () && (words.len() > 1 || !sole_instance("command_reader")._is_aside(words[0])) { return; }
    let aside = #{ name: if turns == () { words[0] } else { "wait" }, turns: turns };
    make_parser_complaint(#{ doubt: "nothing_to_do", problem: reading.summary().problem, aside: aside })
}

/// Only a world that has imported `places/time_of_day` has its functions, so they are called by name.
private fn time_for(actor) {
    let is_kept = "day_clock" in classes("inner_object") && Fn("keeps_time_of_day").call();
    if !is_kept { return sentence("time_unknown", actor); }
    sentence("time_now", actor, #{ time: Fn("time_of_day").call() })
}

private fn parser_of_line.whereabouts(words) {
    let actor = this.actor;
    let met = this.named(words, "sought", actor._player()?._things_seen() ?? []).get(0);
    let thing = this.named(words, "sought", this.scope()).get(0);
    let place = this.named(words, "sought", sole_instance("navigator").places_known_to(actor)).get(0);
    let problem = if thing != () {
        sentence(if thing != actor && is_within(thing, actor) { "sought_held" } else { "sought_here" }, actor, thing)
    } else if place == () {
        if met == () { sentence("sought_unknown", actor) } else { actor._player()._word_last_sight(met) }
    } else if place == actor.location() {
        sentence("already_there", actor)
    } else {
        sentence("sought_place", actor, #{ words: place.name() })
    };
    make_parser_complaint(#{ doubt: "nothing_to_do", problem: problem })
}

/// What to say of a line that is only the name of a thing or a place; or `()`.
private fn parser_of_line.bare_name(words) {
    if this.actor != this.speaker || without_articles(words)[0] in ["the", "a", "an", "of"] { return; }
    let finder = sole_instance("noun_finder");
    let thing = finder.objects_named(words, this.scope()).get(0);
    let place = finder.objects_named(words, sole_instance("navigator").places_known_to(this.actor)).get(0);
    let problem = if thing != () {
        sentence("no_verb", this.actor, thing)
    } else if place != () {
        let name = if place == this.actor.location() { "already_there" } else { "sought_place" };
        sentence(name, this.actor, #{ words: place.name() })
    };
    if problem != () { make_parser_complaint(#{ doubt: "baffled", problem: problem, slip: words[0] }) }
}
