//! What a player can type in a served world alone. No rule sees these lines, so no guest can take them away.

import "games_room";
import "reception";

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

// Only its player makes such a character speak, or else the host at a prompt.
fn person._is_anothers_to_play() { is_played(this) && this != current_player() }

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

// The host's own verb or exit of that name comes first. A guest's does not.
fn person._is_worlds_word(word) {
    let here = this.location();
    let is_hosts_exit = here != () && word in here.exits() && guest_of(here) == () && !here._is_guests_exit(word);
    is_hosts_exit || verbs(word).some(|it| it.words[0] == word && !it.is_from_library && "is_from_guest" !in it)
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

// `#{ person, length }` for the other player here whose name the first `length` of the `pieces` are; or `()`.
fn person._player_named_at_start(pieces) {
    let others = other_people_at_place(this, this.location()).filter(|it| is_played(it));
    let best = ();
    for other in others {
        let length = other.name().split().len();
        let is_named = words_in(joined(pieces.extract(0, length), " ")) == words_in(other.name());
        if is_named && length > (best?.length ?? 0) { best = #{ person: other, length: length }; }
    }
    if best != () || pieces.is_empty() { return best; }
    let first = words_in(pieces[0]);
    let namesakes = others.filter(|it| words_in(it.name().split()[0]) == first);
    if namesakes.len() == 1 { #{ person: namesakes[0], length: 1 } }
}

private fn after_first_word(line) {
    let rest = line.split(" ", 2).get(1) ?? "";
    rest.trim();
    rest
}
