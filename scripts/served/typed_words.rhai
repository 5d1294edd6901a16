//! Reads the words that a served world's own commands share.

import "core/person";

// The host's own verb or exit of that name comes first. A guest's does not.
fn person._is_worlds_word(word) {
    let here = this.location();
    let is_hosts_exit = here != () && word in here.exits() && guest_of(here) == () && !here._is_guests_exit(word);
    is_hosts_exit || verbs(word).some(|it| it.words[0] == word && !it.is_from_library && "is_from_guest" !in it)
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
