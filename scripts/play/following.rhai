//! How someone follows, or stays, at a player's order. A `follower` does its own walking; the player leads any other.

import "player";

fn player._have_follow(person, leader) {
    this._release(person);
    if is_follower(person) { person.follow(leader); } else { this._followings.push([person, leader]); }
}

fn player._have_stay(person) {
    this._release(person);
    if is_follower(person) { person.follow(()); }
}

fn player._release(person) { this._followings = this._followings.filter(|it| it[0] != person); }

// Each takes a step towards their leader, by a way that is open to them.
fn player._lead_followers() {
    for following in this._followings {
        if !following.all(|it| exists(it)) || is_played(following[0]) { continue; }
        let person = following[0];
        let is_free = |place, way| place.why_not_leave(person, way) == ();
        let way = first_way_towards(person.location(), following[1].location(), is_free);
        if way != () && person.why_not_go(way) == () { person.go(way); }
    }
}

// A world may have a `follower` class of its own, so the library's is known by what it answers.
private fn is_follower(person) {
    instance_of(person, "follower") && has_method(person, "follow") && has_method(person, "leader")
}
