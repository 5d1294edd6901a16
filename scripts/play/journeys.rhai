//! Where a player has been, and how to go there again.

/// Notes where `player` is now, and where they were before.
fn note_whereabouts(player) {
    let here = player.location();
    let last = kept(player, "last place");
    if here in [(), last] { return; }
    keep(player, "place before", last);
    keep(player, "last place", here);
    let seen = kept(player, "places seen") ?? table();
    if here in seen { return; }
    seen[here] = seen.len();
    keep(player, "places seen", seen);
}

/// The places where `person` has been while played, in the order of their first visits.
fn places_seen_by(person) {
    let seen = kept(person, "places seen") ?? table();
    let places = seen.keys().filter(|it| exists(it));
    places.sort(|a, b| seen[a] - seen[b]);
    let here = person.location();
    if here == () || here in seen { places } else { places + [here] }
}

/// The places that `person` has seen, and those next to this one.
fn places_known_to(person) {
    let places = places_seen_by(person);
    places + instances_among(passages_from(person).keys(), "place").filter(|it| it !in places)
}

/// Walks `person` to `goal` through places already seen, a turn for each step, until something stops them.
fn travel_to(person, goal) {
    if person.location() == goal { return !refused(sentence("already_there", person), person); }
    let seen = table();
    for place in places_seen_by(person) + [goal] { seen[place] = true; }
    let is_known = |place, way| place.neighbor_towards(way) in seen;
    let is_free = |place, way| is_known.call(place, way) && place.why_not_leave(person, way) == ();
    for _step in 0..seen.len() {
        let here = person.location();
        // With no free way, the walk goes on to what bars it, which can then say so.
        let way = first_way_towards(here, goal, is_free) ?? first_way_towards(here, goal, is_known);
        if way == () { return !refused(sentence("no_route", person), person); }
        let next = here.neighbor_towards(way);
        if !step_towards(person, way) || person.location() != next { return false; }
        if next == goal { break; }
    }
    true
}

/// Takes `person` back to the place that they last came from, if an exit leads there.
fn travel_back(person) {
    let before = kept(person, "place before");
    let way = if exists(before) { passages_from(person)[before] };
    if way == () { !refused(sentence("no_way_back", person), person) } else { step_towards(person, way) }
}

/// Has `person` take the exit called `way`, as a turn of play. Answers whether play can go on.
fn step_towards(person, way) {
    let send = #{ receiver: person, message: "go", args: [way], nouns: #{ way: way } };
    if person != current_player() { return attempt_action(person, send).is_done; }
    let is_done = play_turn(person, [send]);
    if exists(person) { note_whereabouts(person); }
    is_done
}
