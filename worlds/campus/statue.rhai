//! Bears witness to everyone who arrives undressed, whether or not they are then arrested.

import "things/scenery";

class("campus_statue", "scenery", #{ streakers: [] });

/// Whether `person` has streaked to here.
fn campus_statue.has_witnessed(person) { person in this.streakers }

/// Puts a first streak on the record.
fn campus_statue.notice(event) {
    let who = event.who;
    if event.what != "arrive" || !who.responds_to("is_dressed") || who.is_dressed() { return; }
    if this.has_witnessed(who) { return; }
    this.streakers.push(who);
    if who == current_player() { narrate("Bart has seen nothing, and will swear to it. Your streak is official!"); }
}
