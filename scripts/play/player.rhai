//! What the game knows of someone who plays a person: their narrator, their score, and what they have typed and seen.
//! It is made when the person is first played, and stays with them. `play/dialogue` has the rest of its methods.

import "core/inner_object";
import "score";

class("player", "inner_object", #{
    person: (), narrator: (), narrators: table(), is_in_story: (), own_scoreboard: (),
    pronouns: #{}, last_command: (), last_choices: (), question: (), opening: (), slip: (),
    places_seen: table(), _came_from: table(), last_place: (), place_before: (), light: (),
    _verbosity: (), _followings: [], _last_seen_in: table(), _is_ordering: false, _has_usual_voice: false,
});

/// The player of `person`, which is made if there is none yet.
fn player_of(person) {
    if !instance_of(person, "person") { throw `only a person can be played, and ${not_one(person)}`; }
    person._player() ?? person._make_player()
}

fn object._player() {}

fn person._player() { this._player }

fn person._make_player() {
    this._player = make_player(#{ person: this });
    this._player
}

/// Everyone who is being played: the main player's person, and then the others in the order that they joined.
fn players() {
    let others = seated_players();
    if others.is_empty() { return if current_player() == () { [] } else { [current_player()] }; }
    objects("person").filter(|it| is_played(it) && !is_seated(it)) + others
}

/// Has `person` played as well as whoever is played already, with a score of their own.
fn add_player(person) {
    let player = player_of(person);
    if is_played(person) { return; }
    seat_player(person);
    player._join();
    for played in person._fellow_players(person.location()) { player_of(played)._note_light(); }
    return;
}

/// Stops playing `person`. The other players go on.
fn remove_player(person) {
    if is_seated(person) {
        unseat_player(person);
    } else if is_played(person) {
        set_player(());
        set_listener(());
    }
    return;
}

fn player._join() {
    if this.own_scoreboard == () { this.own_scoreboard = make_scoreboard(); }
    this.choose_narrator();
}

// While several people are played, each player keeps how things were, since another's turn can change them.
fn player._note_light() { this.light = this.person._light(); }

// Those to whom the person's turn may be news. In a served world the next tick tells them all, so it is only those
// whose light may have changed, here or at the place `before`.
fn person._fellow_players(before) {
    if !is_served() { return instances_among(players(), "person"); }
    let here = this.location();
    let people = [];
    for place in if before == here { [here] } else { [here, before] } {
        let may_be_dark = exists(place) && (instance_of(place, "dark_place") || has_users_method(place, "is_lit", 0));
        if may_be_dark { people += contents_of(place, "person").filter(|it| is_played(it)); }
    }
    people
}

// Tells each of the other `people` what this person's turn has changed for them.
fn person._tell_fellows(people) {
    for person in people {
        if person != this { player_of(person)._catch_up(); }
        player_of(person)._note_light();
    }
}

fn player._catch_up() {
    this.person._notice_outcome();
    if this.light != () && this.outcome() == () { this.person._notice_light(this.light); }
}

/// The person who is played.
fn player.person() { this.person }

/// The narrator who tells the game to this player.
fn player.narrator() {
    if this.is_in_story != is_story() { this.choose_narrator(); }
    this.narrator
}

/// Takes a narrator of the class that the person's `narrator_class()` names. This is done before each line.
fn player.choose_narrator() {
    let model = consult(this.person, "narrator_class", ["string", "()"]) ?? this.person._shared_narrator();
    this.narrator = this.narrators[model] ?? this.add_narrator(model);
    this.is_in_story = is_story();
    if is_served() { this._note_voice(); }
}

/// The `model` is the name of a class, or a shared narrator to have one like.
/// Each narrator is kept, so that a change of voice and back loses nothing.
private fn player.add_narrator(model) {
    let narrator = ();
    try {
        narrator = make(if is_object(model) { class_of(model) } else { model });
    } catch (problem) {
        throw `narrator_class() names ${model}, which cannot be made: ${problem?.message ?? problem}`;
    }
    if !instance_of(narrator, "narrator") {
        throw `narrator_class() must name a subclass of a narrator, such as story_narrator, and ${model} is not one`;
    }
    narrator._read_to(this.person);
    this.narrators[model] = narrator;
    narrator
}

/// Where its points go. The main player uses the world's scoreboard, whichever person that is.
fn player.scoreboard() {
    let has_own = this.own_scoreboard != () && is_seated(this.person);
    if has_own { this.own_scoreboard } else { sole_instance("world_scoreboard") }
}

/// Gives this player `points` for `deed`, as `award` does for the player whose command is running.
fn player.award(points, deed) { this.scoreboard().award(points, deed, this.person) }

/// The points that have been awarded to this player.
fn player.score() { this.scoreboard().total() }

/// "won", "lost", or `()` while the game goes on.
fn player.outcome() { this.person._fate() }

/// Notes where the person is now, and where they were before.
fn player.note_whereabouts() {
    let here = this.person.location();
    if here != () { this._note_sights(here); }
    if here in [(), this.last_place] { return; }
    if this.last_place != () { this._note_passage(this.last_place, here); }
    this.place_before = this.last_place;
    this.last_place = here;
    if here !in this.places_seen { this.places_seen[here] = this.places_seen.len(); }
}

fn player._note_sights(here) {
    for object in this.person.reachable() {
        // Nobody needs reminding where a classmate was, and there may be hundreds.
        if is_seated(object) && is_served() { continue; }
        if this._last_seen_in[object] != here { this._last_seen_in[object] = here; }
    }
}

// All that the player has come across.
fn player._things_seen() {
    let places = this._last_seen_in;
    places.keys().filter(|it| exists(it) && exists(places[it]))
}

fn player._last_place_of(object) { this._last_seen_in[object] }

// Where the player last saw one of those, as a sentence.
fn player._word_last_sight(object) {
    let place = this._last_seen_in[object];
    if place == this.person.location() && place.is_lit() { return sentence("sought_gone", this.person, object); }
    sentence("sought_elsewhere", this.person, #{ thing: object, whereabouts: this.narrator()._place_phrase(place) })
}

// Whether someone is taking a thing from the person at the player's own order.
fn player._is_ordering() { this._is_ordering }

fn player._set_ordering(is_ordering) { this._is_ordering = is_ordering; }

fn player._note_passage(from, to) {
    let origins = this._came_from[to] ?? [];
    if from !in origins { this._came_from[to] = origins + [from]; }
}

fn player._has_passed(from, to) { from in (this._came_from[to] ?? []) }

/// The place that the person last came from, or `()`.
fn player.place_before() { if exists(this.place_before) { this.place_before } }

/// The places where the person has been seen at the start or end of a command, in the order of their first visits.
fn player.places_seen() {
    let visits = this.places_seen;
    let places = visits.keys().filter(|it| exists(it));
    places.sort(|a, b| visits[a] - visits[b]);
    places
}

// All that typing a line can change in the player, so that a search can put it back.
fn player._memory() {
    #{
        pronouns: this.pronouns, last_command: this.last_command, last_choices: this.last_choices,
        question: this.question, opening: this.opening, slip: this.slip,
        places_seen: this.places_seen, last_place: this.last_place, place_before: this.place_before,
        came_from: this._came_from, last_seen_in: this._last_seen_in,
    }
}

fn player._set_memory(memory) {
    this.pronouns = memory.pronouns ?? #{};
    this.last_command = memory.last_command;
    this.last_choices = memory.last_choices;
    this.question = memory.question;
    this.opening = memory.opening;
    this.slip = memory.slip;
    this.places_seen = memory.places_seen ?? table();
    this._came_from = memory.came_from ?? table();
    this._last_seen_in = memory.last_seen_in ?? table();
    this.last_place = memory.last_place;
    this.place_before = memory.place_before;
}
