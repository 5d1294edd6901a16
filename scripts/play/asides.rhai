//! The commands about the game itself, which no rule sees. A world's own verb of the same name comes first.

import "journeys";
import "player";

const LONGEST_WAIT = 60;

fn command_reader._is_aside(word) { word in ["brief", "map", "pronouns", "superbrief", "verbose"] }

// Answers whether the next command on the line may follow.
fn player._answer_aside(aside) {
    switch aside.name {
        "wait" => return this._wait_for(aside.turns),
        "map" => this._tell_map(),
        "pronouns" => this._tell_pronouns(),
        _ => {
            this._verbosity = aside.name;
            this._tell(`now_${aside.name}`, #{});
        }
    }
    true
}

fn player._tell(name, parts) { narrate_privately(this.person, sentence(name, this.person, parts)); }

// The whereabouts are noted after a command, so they differ only while the person is arriving.
fn player._skips_description() {
    if this._verbosity !in ["brief", "superbrief"] { return false; }
    let here = this.person.location();
    here != this.last_place && (this._verbosity == "superbrief" || here in this.places_seen)
}

fn player._wait_for(turns) {
    let person = this.person;
    if this.outcome() != () { return refuse(sentence("game_over", person)); }
    if turns !in 1..=global::LONGEST_WAIT {
        return refuse(sentence("wait_how_long", person, #{ most: global::LONGEST_WAIT }));
    }
    let sends = sole_instance("command_reader").read(person, "wait", #{}).sends;
    let rulebook = sole_instance("rulebook");
    let here = person.location();
    for turn in 0..turns {
        // "Time passes" is told once, but a rule has its say at every turn.
        let is_told = turn == 0 || rulebook.is_ruled(rulebook.action_for(person, sends[0]));
        if !person._play_turn(if is_told { sends } else { [] }) || person.location() != here { return false; }
    }
    true
}

// It names the place beyond an exit only once the player has gone between the two.
fn player._tell_map() {
    for place in sole_instance("navigator").places_seen_by(this.person) {
        let ways = [];
        for way in place.exits() {
            let there = place.neighbor_towards(way);
            let is_known = exists(there) && (this._has_passed(place, there) || this._has_passed(there, place));
            let parts = #{ way: way, place: if is_known { there.name() } };
            ways.push(sentence(if is_known { "map_way" } else { "map_untried_way" }, (), parts));
        }
        if ways.is_empty() { ways.push(sentence("map_no_ways", ())); }
        let name = if place == this.person.location() { "map_here" } else { "map_place" };
        this._tell(name, #{ place: place.name(), ways: ways });
    }
}

fn player._tell_pronouns() {
    let is_silent = true;
    for word in ["it", "him", "her", "them"] {
        let things = (this.pronouns[word] ?? []).filter(|it| exists(it));
        if things.is_empty() { continue; }
        this._tell("pronoun_means", #{ word: word, things: things });
        is_silent = false;
    }
    if is_silent { this._tell("no_pronouns", #{}); }
}
