//! The exits that guests open in places that are not their own.
//!
//! A guest never replaces or removes another's exit. If the way that it wants is taken, its exit is named after
//! the guest, and its own code still finds that exit by the way that it wanted.

import "place";

const MOST_EXITS = 4;
const LONGEST_WAY = 30;

// The guest whose exit it is, or `()` for the host.
fn place._guest_of_exit(way) { this._guests_exits[way]?.guest ?? guest_of(this) }

// Whether a guest who does not own the place opened it.
fn place._is_guests_exit(way) { spoken(way) in this._guests_exits }

// The exit that leads through a door or a ladder, which knows it by the way that its guest wanted.
fn place._way_through(thing) {
    let way = thing.way_from(this);
    if way != () { this._own_exit(guest_of(thing), spoken(way)) ?? way }
}

// What the acting guest means by `way`.
fn place._way_meant(way) { this._own_exit(acting_guest(), way) ?? way }

fn place._own_exit(guest, wanted) {
    if guest == () { return; }
    for way in this._guests_exits.keys() {
        let exit = this._guests_exits[way];
        if exit.guest == guest && same_name(exit.wanted, wanted) { return way; }
    }
}

// The exit that a player would take by typing `way`, or `()`.
fn place._exit_typed_as(way) {
    let navigator = sole_instance("navigator");
    let typed = navigator._spelt_out(words_in(way));
    this.ways.find(|it| navigator._spelt_out(words_in(spoken(it))) == typed)
}

fn place._add_guests_exit(wanted, place) {
    let guest = acting_guest();
    if words_in(wanted).is_empty() || wanted.len() > global::LONGEST_WAY || "\n" in wanted {
        refuse_guest("give an exit that name", `use a word or two, of at most ${global::LONGEST_WAY} letters`);
    }
    let earlier = this._own_exit(guest, wanted);
    if earlier == () && this._guests_exits.values().filter(|it| it.guest == guest).len() >= global::MOST_EXITS {
        refuse_guest(
            `open more than ${global::MOST_EXITS} exits in ${this.name()}`, "open the others in a place of your own",
        );
    }
    let way = earlier ?? this._free_way(wanted, guest);
    if earlier == () && way != wanted {
        note(`"${wanted}" is taken at ${this.name()}, so ${guest}'s exit to ${place.name()} is called "${way}"`);
    }
    let me = this;
    permitted(|| {
        me._set_exit(way, place);
        me._note_guests_exit(way, #{ guest: guest, wanted: wanted });
    });
}

fn place._note_guests_exit(way, exit) { this._guests_exits[way] = exit; }

fn place._free_way(wanted, guest) {
    let stem = joined(words_in(guest), "-");
    if stem == "" { stem = "guest"; }
    let way = wanted;
    let number = 1;
    // An exit called "look" would take that command over.
    while this._exit_typed_as(way) != () || is_command(way) {
        way = if number == 1 { stem } else { `${stem}-${number}` };
        number += 1;
    }
    way
}

private fn is_command(way) {
    let words = joined(words_in(way), " ");
    is_whole_command(words) || words in ["again", "g", "actions", "help", "exits", "score", "hint", "quit", "undo"]
}

fn place._remove_guests_exit(wanted) {
    let way = this._own_exit(acting_guest(), wanted) ?? wanted;
    if this._guest_of_exit(way) != acting_guest() {
        refuse_guest(`remove the exit "${way}" from ${this.name()}`, "remove only an exit that your own code opened");
    }
    let me = this;
    permitted(|| me._close_exit(way));
}

// A guest's guard has a say only about that guest's exits, and knows each by the way that was wanted.
fn place._objection_of_guests(guard, person, way) {
    let meant = this._way_meant(way);
    let exit = this.ways.find(|it| same_name(spoken(it), meant)) ?? meant;
    if this._guest_of_exit(exit) != guest_of(guard) { return; }
    guard.why_not_pass(person, this, this._guests_exits[exit]?.wanted ?? way)
}

fn place._add_guests_fixture(thing) {
    if guest_of(thing) != acting_guest() || !instance_of(thing, "physical_object") {
        refuse_guest(`make ${thing.name()} a fixture of ${this.name()}`, "use a thing of your own");
    }
    if thing in this.fixtures { return; }
    if this.fixtures.filter(|it| exists(it) && guest_of(it) == guest_of(thing)).len() >= global::MOST_EXITS {
        refuse_guest(`add more than ${global::MOST_EXITS} fixtures to ${this.name()}`, "install it there instead");
    }
    let me = this;
    permitted(|| me._push_fixture(thing));
}
