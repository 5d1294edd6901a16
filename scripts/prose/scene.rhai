//! How a narrator shows a place, an arrival and a person's belongings.

import "grammar";

/// Tells of the place where `person` is. Answers the names of what was listed.
fn narrator.tell_scene(person) {
    let here = person.location();
    if here == () { return []; }
    this.tell_heading(person);
    this.tell_description(person);
    let seen = worth_listing(person.surroundings());
    this.tell_things(person, seen);
    person.look_closer();
    this.tell_exits(person);
    names_of(seen)
}

/// Tells the name of the place where `person` is.
fn narrator.tell_heading(person) {
    if hearers([]).is_empty() { return; }
    let seat = seat_under(person);
    let place = person.location().name();
    let name = if seat == () { "heading" } else { `heading_${seat.preposition()}_seat` };
    if !has_sentence(name) { name = "heading_on_seat"; }
    let event = this._event(person, name, #{ place: place, thing: seat });
    if !is_played(person) { return narrate_event(event); }
    narrate_display(narrator_of(person).word_event(event), place, person);
}

/// Tells what the place where `person` is looks like, or that it is dark.
fn narrator.tell_description(person) {
    let here = person.location();
    if !here.is_lit() { return this.tell(person, "darkness", #{}); }
    if !(person._player()?._skips_description() ?? false) { tell_sentence(here.description(), person); }
}

/// Tells of the `things` that `person` sees: each first appearance, and then a list of the rest.
fn narrator.tell_things(person, things) {
    let listed = [];
    for thing in things {
        let appearance = thing._current_appearance();
        if appearance == () { listed.push(thing); } else { tell_sentence(appearance, person); }
    }
    if !listed.is_empty() { recount(person, "see", #{ things: listed }); }
}

/// Tells which ways lead out of the place where `person` is.
fn narrator.tell_exits(person) { this._list_exits(person); }

fn narrator._answer_exits(person) { this.tell_exits(person); }

fn narrator._list_exits(person) {
    if hearers([]).is_empty() { return; }
    let ways = person.location()?.exits() ?? [];
    this.tell(person, if ways.is_empty() { "no_exits" } else { "exits" }, #{ ways: ways });
}

/// Tells the others at both ends that `person` has moved, and shows a player the new place.
fn narrator.tell_arrival(person, from, to) {
    if !is_played(person) { return this._tell_others_of_move(person, from, to); }
    if has_seated_players() { this._tell_others_of_move(person, from, to); }
    person.look()
}

/// Tells what `person` carries and wears.
fn narrator.tell_inventory(person) {
    let things = person.get_possessions();
    let worn = things.filter(|it| has_method(it, "is_worn") && it.is_worn());
    let carried = things.filter(|it| it !in worn);
    let name = if worn.is_empty() {
        if carried.is_empty() { "carry_nothing" } else { "carry" }
    } else {
        if carried.is_empty() { "carry_only_worn" } else { "carry_and_wear" }
    };
    recount(person, name, #{ things: things, carried: carried, worn: worn });
    for holder in instances_among(things, "container") + instances_among(things, "supporter") {
        holder.on_seen(person);
    }
}

fn narrator._tell_others_of_move(person, from, to) {
    // Whoever takes the only light away is seen to go.
    let has_light = || with_visible_contents([person]).some(|it| it.responds_to("gives_light") && it.gives_light());
    if from != () && (from.is_lit() || has_light.call()) {
        let way = from.exits().find(|way| from.neighbor_towards(way) == to);
        let departure = this._event(person, if way == () { "vanish" } else { "depart" }, #{ way: way });
        narrate_event(departure + #{ place: from, except: person });
    }
    if to.is_lit() { narrate_event(this._event(person, "arrive", #{}) + #{ except: person }); }
}

/// The seat that `person` is on or in, or `()`.
fn seat_under(person) {
    let here = person.location();
    // A world may have a `seat` class of its own, so the library's is known by what it answers.
    let is_seat = |it| has_method(it, "seats_person") && has_method(it, "preposition") && has_method(it, "get_off");
    if here != () { contents_heeding(here, "seats_person", 1).find(|it| is_seat.call(it) && it.seats_person(person)) }
}

/// Scenery is left to the description. What shows inside it is listed, unless it tells of that itself.
private fn worth_listing(objects) {
    let listed = [];
    for object in objects {
        if !instance_of(object, "scenery") {
            listed.push(object);
        } else if object.shows_contents() && !instance_of(object, "container") && !instance_of(object, "supporter") {
            listed += worth_listing(contents_of(object));
        }
    }
    listed
}
