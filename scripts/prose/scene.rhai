//! How a story shows a place, a move and a person's belongings.

import "grammar";

/// Tells of the place where `person` is. Answers the names of what was listed.
fn tell_scene(person) {
    let here = person.location();
    if here == () { return []; }
    tell_heading(person);
    tell_sentence(if here.is_lit() { here.description() } else { sentence("darkness", person) }, person);
    let seen = worth_listing(person.surroundings());
    let plain = [];
    for thing in seen {
        let appearance = first_appearance_of(thing);
        if appearance == () { plain.push(thing); } else { tell_sentence(appearance, person); }
    }
    if !plain.is_empty() { recount(person, "see", #{ things: plain }); }
    person.look_closer();
    tell_exits(person);
    names_of(seen)
}

/// Tells the name of the place where `person` is.
fn tell_heading(person) {
    if !is_heard() { return; }
    let seat = seat_under(person);
    let place = person.location().name();
    let name = if seat == () { "heading" } else { `heading_${seat.preposition()}_seat` };
    let text = sentence(name, person, #{ place: place, thing: seat });
    if person == current_player() { narrate_display(text, place); } else { tell_sentence(text, person); }
}

/// Tells which ways lead out.
fn tell_exits(person) {
    if !is_heard() { return; }
    let ways = person.location()?.exits() ?? [];
    tell_sentence(sentence(if ways.is_empty() { "no_exits" } else { "exits" }, person, #{ ways: ways }), person);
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

private fn first_appearance_of(object) { if kept(object, "is moved") == () { slot_of(object, "first_appearance") } }

/// From now on `object` is listed like anything else.
fn forget_first_appearance(object) { if slot_of(object, "first_appearance") != () { keep(object, "is moved", true); } }

/// The seat that `person` is on or in, or `()`.
fn seat_under(person) {
    let here = person.location();
    // A world may have a `seat` class of its own, so the library's is known by what it answers.
    let is_seat = |it| has_method(it, "seats_person") && has_method(it, "preposition") && has_method(it, "get_off");
    if here != () { contents_heeding(here, "seats_person", 1).find(|it| is_seat.call(it) && it.seats_person(person)) }
}

/// Shows the player a new place, or tells those at both ends that someone else has moved.
fn tell_move(person, from, to) {
    if person == current_player() { return person.look(); }
    if from != () {
        let way = from.exits().find(|way| from.neighbor_towards(way) == to);
        tell_sentence(sentence(if way == () { "vanish" } else { "depart" }, person, #{ way: way }), from);
    }
    recount(person, "arrive");
}

/// Tells what `person` carries and wears.
fn tell_inventory(person) {
    let things = person.get_possessions();
    let worn = things.filter(|it| has_method(it, "is_worn") && it.is_worn());
    let carried = things.filter(|it| it !in worn);
    let name = if carried.is_empty() { "carry_only_worn" } else { "carry_and_wear" };
    if worn.is_empty() { name = if carried.is_empty() { "carry_nothing" } else { "carry" }; }
    recount(person, name, #{ things: things, carried: carried, worn: worn });
    for holder in instances_among(things, "container") + instances_among(things, "supporter") {
        holder.on_seen(person);
    }
}
