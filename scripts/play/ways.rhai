//! Finds the exit that a player's words name. `play/journeys` has the rest of its methods.

import "nouns";

const WAYS = #{
    n: "north", s: "south", e: "east", w: "west", u: "up", d: "down", "in": "in", out: "out",
    ne: "northeast", nw: "northwest", se: "southeast", sw: "southwest",
    inside: "in", outside: "out", upstairs: "up", downstairs: "down",
};

class("navigator", "inner_object");

/// The directions that a player can name even where there is no such exit.
fn navigator.compass_points() { global::WAYS.values() }

/// The exit, or else the point of the compass, that `words` spell or shorten; or `()`.
fn navigator.way_named(words, person) {
    let typed = joined(words, "");
    let whole = this._spelt_out(words);
    let exit = person.location()?.exits()?.find(|it| joined(words_in(it), "") in [typed, whole]);
    exit ?? if whole in global::WAYS.values() { whole }
}

// "north" for "n", and "northeast" for "north east".
fn navigator._spelt_out(words) {
    let typed = joined(words, "");
    global::WAYS[typed] ?? typed
}

/// The exit to the one neighbouring place that `words` name, or through the one door; or `()`.
fn navigator.way_leading_to(words, person) {
    let ways = this.passages_from(person);
    let found = sole_instance("noun_finder").objects_named(words, ways.keys()).map(|it| ways[it]);
    if found.all(|way| same_name(way, found[0])) { found.get(0) }
}

/// A table of the exit to each neighbouring place, and through each door that `person` can see.
fn navigator.passages_from(person) {
    let here = person.location();
    let ways = table();
    for way in here?.exits() ?? [] {
        let there = here.neighbor_towards(way);
        if exists(there) { ways[there] = way; }
    }
    for thing in person.surroundings() {
        let way = here._way_through(thing);
        if way != () { ways[thing] = way; }
    }
    ways
}

sole_instance("navigator");
