//! A physical object that can move.

import "physical_object";

class("mobile_object", "physical_object");

/// Goes straight to `place`, with all that it carries.
fn mobile_object.move_to(place) { this._move(place, true) }

/// As `move_to`, but with none of the stock lines. Hooks run and witnesses see, and a player is not shown the place.
fn mobile_object.move_quietly_to(place) { this._move(place, false) }

fn mobile_object._move(place, is_announced) {
    if !instance_of(place, "place") {
        let is_handed = instance_of(this, "thing") && instance_of(place, "physical_object");
        let advice = if is_handed { "; use `pass_to` to hand it over or put it inside" } else { "" };
        throw `${this.name()} can move only to a place, and ${not_one(place)}${advice}`;
    }
    this._check_may_move();
    let from = this.location();
    this._before_leaving(from);
    put_inside(this, place);
    if from == place { return true; }
    if is_announced { this.announce_move(from, place); } else { this._forget_first_appearance(); }
    from?.on_leave(this);
    from?.report(#{ what: "leave", who: this, to: place });
    place.on_enter(this);
    // A hook may have sent it on, or worse.
    if exists(this) && this.location() == place { place.report(#{ what: "arrive", who: this }); }
    true
}

fn mobile_object._check_may_move() {}

fn mobile_object._before_leaving(place) {}

/// Narrates a move, for both ends of it. A story leaves that to its author.
fn mobile_object.announce_move(from, to) {
    this._forget_first_appearance();
    let ends = [from, to];
    for hearer in hearers(ends) {
        let text = narrator_of(hearer).word_move(this, from, to);
        if text != "" { narrate_to(hearer, text, ends); }
    }
}

/// The name of a location, which may be nowhere.
fn place_name(place) { if place == () { "not-yet-installed" } else { place.name() } }
