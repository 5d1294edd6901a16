//! How the navigator takes a person back to where they have been.

import "player";
import "ways";

/// The places where `person` has been while played, in the order of their first visits, and the place where they are.
fn navigator.places_seen_by(person) {
    let places = person._player()?.places_seen() ?? [];
    let here = person.location();
    if here == () || here in places { places } else { places + [here] }
}

/// The places that `person` has seen, and those next to this one.
fn navigator.places_known_to(person) {
    let places = this.places_seen_by(person);
    places + instances_among(this.passages_from(person).keys(), "place").filter(|it| it !in places)
}

/// Walks `person` to `goal` through places already seen, a turn for each step, until something stops them.
fn navigator.travel_to(person, goal) {
    if person.location() == goal { return !refused(sentence("already_there", person), person); }
    let seen = table();
    for place in this.places_seen_by(person) + [goal] { seen[place] = true; }
    let is_known = |place, way| place.neighbor_towards(way) in seen;
    let is_free = |place, way| is_known.call(place, way) && place.why_not_leave(person, way) == ();
    for _step in 0..seen.len() {
        let here = person.location();
        // With no free way, the walk goes on to what bars it, which can then say so.
        let way = first_way_towards(here, goal, is_free) ?? first_way_towards(here, goal, is_known);
        if way == () { return !refused(sentence("no_route", person), person); }
        let next = here.neighbor_towards(way);
        if !this.step_towards(person, way) || person.location() != next { return false; }
        if next == goal { break; }
    }
    true
}

/// Takes `person` back to the place that they last came from, if an exit leads there.
fn navigator.travel_back(person) {
    let before = person._player()?.place_before();
    let way = if before != () { this.passages_from(person)[before] };
    if way == () { return !refused(sentence("no_way_back", person), person); }
    this.step_towards(person, way)
}

/// Has `person` take the exit called `way`, as a turn of play. Answers whether play can go on.
fn navigator.step_towards(person, way) {
    let send = #{ receiver: person, message: "go", args: [way], nouns: #{ way: way } };
    if person != current_player() { return sole_instance("rulebook").attempt_action(person, send).is_done; }
    let is_done = person._play_turn([send]);
    if exists(person) { player_of(person).note_whereabouts(); }
    is_done
}
