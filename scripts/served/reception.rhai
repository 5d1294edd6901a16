//! Lets the members of a served world in and out. A character who is away is nowhere, and holds nothing of anyone's.

import "core/inner_object";

// `characters` has each member's person by name, and `left_at` the place of each who is away.
class("reception", "inner_object", #{ entrance: (), characters: table(), left_at: table() });

sentences(#{
    join_world: "{Actor} [appear].",
    leave_world: "{Actor} [fade] away.",
    welcome: "You are {name}, and others are here with you. Type help for what you can do.",
    farewell_served: "You step out of the world. Type anything to come back.",
    left_behind: "Someone who has gone has left {a things} here.",
    won_served: "*** You have won. ***  You may stay, and play on.",
    lost_served: "*** You have lost. ***  You start again from home.",
});

/// The character of a new member of a served world, who is called `name`. A world may define its own.
fn make_newcomer(name) { make_person(name, #{ article: "" }) }

/// Where a newcomer starts, and where `home` leads.
fn reception.entrance() {
    if exists(this.entrance) { return this.entrance; }
    let place = objects("place").find(|it| guest_of(it) == ());
    if place == () { throw "a served world needs a place for its players to start in, and this one has none"; }
    place
}

/// Hands in what `person` carries at the entrance, where nobody can lock it away. Their own guest's things stay.
fn reception.collect_from(person, guest) {
    let entrance = this.entrance();
    let things = borrowed_by(person, guest);
    for thing in things {
        if instance_of(thing, "thing") { thing.pass_to(entrance); }
        // A guest's `pass_to` may not have let go.
        if exists(thing) && is_within(thing, person) { put_inside(thing, entrance); }
    }
    let event = narrator_of(())._event((), "left_behind", #{ things: things.filter(|it| exists(it)) });
    if !event.parts.things.is_empty() { narrate_event(event + #{ place: entrance }); }
}

private fn borrowed_by(holder, guest) {
    let things = [];
    for thing in contents_of(holder) {
        let stays = same_name(guest_of(thing) ?? "", guest) || has_method(thing, "_is_part");
        things += if stays { borrowed_by(thing, guest) } else { [thing] };
    }
    things
}

fn person._start_again() { this.move_to(sole_instance("reception").entrance()); }

fn reception._open(entrance) {
    if !exists(this.entrance) { this.entrance = entrance; }
    this.entrance = this.entrance();
}

fn reception._characters() {
    let characters = this.characters;
    characters.keys().filter(|name| exists(characters[name])).map(|name| [name, characters[name]])
}

fn reception._admit(name, person) {
    let is_new = this.characters[name] != person;
    this.characters[name] = person;
    let place = holder_of(person, "place") ?? this.left_at[person];
    this.left_at.remove(person);
    if !exists(place) { place = this.entrance(); }
    put_inside(person, place);
    the("clock").add(person);
    add_player(person);
    let narrator = narrator_of(person);
    narrate_event(narrator._event(person, "join_world", #{}) + #{ except: person });
    if is_new {
        for line in narrator.title_lines() { narrate_display(line, ()); }
        narrate_privately(person, sentence("welcome", person, #{ name: name }));
    }
    person.look();
    place.report(#{ what: "arrive", who: person });
}

fn reception._see_out(name, person) {
    sole_instance("games_room")._see_out(person);
    let place = holder_of(person, "place");
    if place != () {
        person._before_leaving(place);
        narrate_event(narrator_of(())._event(person, "leave_world", #{}) + #{ except: person });
    }
    remove_player(person);
    this.collect_from(person, name);
    this.left_at[person] = place;
    the("clock").remove(person);
    put_inside(person, ());
}

fn reception._forget(name, person) {
    this.characters.remove(name);
    this.left_at.remove(person);
    destroy(person);
}

/// For the server, as are the rest. `entrance` is where the world's own player would start, or `()`.
private fn open_reception(entrance) { sole_instance("reception")._open(entrance); }

private fn members_characters() { sole_instance("reception")._characters() }

private fn admit_member(name, person) { sole_instance("reception")._admit(name, person); }

private fn see_member_out(name, person) { sole_instance("reception")._see_out(name, person); }

private fn forget_member(name, person) { sole_instance("reception")._forget(name, person); }
