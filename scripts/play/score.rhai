//! The score, and the other facts that a status line shows.

/// Gives the player `points` for `deed`, which is any name for what they did. A deed scores once.
fn award(points, deed) {
    if type_of(points) != "i64" { throw `points are a whole number, and ${spoken(points)} is not one`; }
    let deeds = kept(the("clock"), "deeds") ?? table();
    if deed in deeds { return; }
    deeds[deed] = points;
    keep(the("clock"), "deeds", deeds);
    let text = sentence(if points < 0 { "points_lost" } else { "points_gained" }, (), #{ points: abs(points) });
    if points != 0 && text != "" { narrate(text, current_player()); }
}

/// The points that have been awarded.
fn current_score() { (kept(the("clock"), "deeds")?.values() ?? []).reduce(|sum, points| sum + points, 0) }

/// Whether the world has a `max_score`, or has awarded anything.
fn keeps_score() { title_page_facts().max_score != () || kept(the("clock"), "deeds") != () }

/// Tells the score.
fn tell_score(person) {
    let most = title_page_facts().max_score;
    let name = if !keeps_score() { "no_score" } else if most == () { "score" } else { "score_out_of" };
    tell_sentence(sentence(name, person, #{ score: current_score(), max_score: most }), person);
}

/// `#{ place, is_lit, score, max_score, turns, fate }`. The score is `()` in a game that keeps none.
fn status_of(person) {
    let here = person.location();
    #{
        place: here?.name(), is_lit: here?.is_lit() ?? true, turns: the("clock").time(), fate: fate_of(person),
        score: if keeps_score() { current_score() }, max_score: title_page_facts().max_score,
    }
}
