//! What a player can type in a served world alone. No rule sees these lines, so no guest can take them away.

import "games_room";
import "reception";
import "typed_words";

// The parser reads no line that is much longer.
const MOST_PARSED_WORDS = 25;

sentences(#{
    whisper: "{Actor} [whisper] to {other}, \"{words}\"",
    whisper_how: "Whisper to someone who is playing here, as in: whisper Ann hello.",
    emote: "* {name} {words}",
    emote_how: "Say what you do, as in: emote waves.",
    speaks_for_self: "{Thing} [be] played by someone. To talk, type say and your words.",
    who: "Playing now:",
    who_place: "  {place}: {bare names}",
    home_already: "{Actor} [be] at home already.",
    no_undo: "Everyone shares this world, so it has no undo, save or restart. It is kept as you go.",
});

/// Says `words` to `other`, and no other player hears them.
fn person.whisper(other, words) {
    let parts = #{ other: other, words: as_sentence(words) };
    let event = this._narrator()._event(this, "whisper", parts) + #{ sense: "hearing" };
    for hearer in hearers(this) {
        if hearer in [this, other, ()] { narrate_to(hearer, narrator_of(hearer).word_event(event), this); }
    }
}

/// Shows all who are here what the person does, in words such as "waves".
fn person.emote(words) { recount(this, "emote", #{ name: this.name(), words: with_full_stop(words) }); }

/// Tells who is playing, and where.
fn person.tell_who() {
    let by_place = table();
    for person in players() {
        let place = person.location();
        if place != () { by_place[place] = (by_place[place] ?? []) + [person.name()]; }
    }
    let lines = [sentence("who", this)];
    for place in by_place.keys() {
        lines.push(sentence("who_place", this, #{ place: place.name(), names: by_place[place] }));
    }
    narrate_privately(this, joined(lines, "\n"));
}

/// Goes back to where newcomers start, from wherever the person is shut in.
fn person.go_home() {
    let home = sole_instance("reception").entrance();
    if holder_of(this) == home { return !refused(sentence("home_already", this), this); }
    let light = this._light();
    this.move_to(home);
    this._notice_changes(light);
    true
}



// Answers whether the line was one of these.
fn person._takes_shared_line(line) {
    if sole_instance("games_room")._takes_line(this, line) { return true; }
    let words = words_in(line);
    if words.is_empty() { return false; }
    let rest = after_first_word(line);
    if words[0] == "say" && words.len() > global::MOST_PARSED_WORDS {
        this.take_turn_with([#{ receiver: this, message: "say", args: [rest], nouns: #{ stuff: rest } }]);
        return true;
    }
    if words == ["go", "home"] { words = ["home"]; }
    if words[0] !in ["emote", "home", "me", "whisper", "who"] || this._is_worlds_word(words[0]) { return false; }
    switch words[0] {
        "who" if words.len() == 1 => this.tell_who(),
        "home" if words.len() == 1 => this.go_home(),
        "emote" | "me" => if rest == "" { refused(sentence("emote_how", this), this) } else { this.emote(rest) },
        "whisper" => this._whisper_as_typed(rest),
        _ => return false,
    }
    true
}

// It may be "Ann hello", "to Ann hello" or "hello to Ann".
fn person._whisper_as_typed(text) {
    let pieces = text.split();
    if pieces.get(0)?.to_lower() == "to" { pieces.shift(); }
    let hearer = this._player_named_at_start(pieces);
    let words = pieces.extract(hearer?.length ?? 0);
    let last_to = pieces.len() - 1;
    while hearer == () && last_to > 0 {
        let named = if pieces[last_to] == "to" { this._player_named_at_start(pieces.extract(last_to + 1)) };
        if named?.length == pieces.len() - last_to - 1 { hearer = named; }
        words = pieces.extract(0, last_to);
        last_to -= 1;
    }
    if hearer == () || words.is_empty() { return refused(sentence("whisper_how", this), this); }
    this.whisper(hearer.person, joined(words, " "));
}

private fn after_first_word(line) {
    let rest = line.split(" ", 2).get(1) ?? "";
    rest.trim();
    rest
}
