//! A thing that holds others, and hides them while it is closed. `install_object(coin, box)` fills it.

import "openable";

class("container", "openable");

/// What is inside.
fn container.contents() { this._loose_contents() }

/// Its contents show while it is open.
fn container.shows_contents() { this.is_open() }

/// Opens it, and tells what is inside.
fn container.open(person) {
    if !super.open(person) { return false; }
    // In a story, what a character finds is that character's own business.
    if is_story() && current_player() != () && !is_played(person) { return true; }
    let things = this.contents();
    if !things.is_empty() { privately(person, || recount(person, "find_inside", #{ things: things })); }
    for holder in this._inner_holders() { privately(person, || holder.on_seen(person)); }
    true
}

/// Adds what shows inside to a look around.
fn container.on_seen(person) {
    if !this.shows_contents() || this.contents().is_empty() { return; }
    recount(person, "see_inside", #{ thing: this, things: this.contents() });
    for holder in this._inner_holders() { holder.on_seen(person); }
}

/// Has `person` put `thing` inside.
fn container.put_in(person, thing) {
    if refused(this.why_not_put_in(person, thing), person) { return false; }
    thing.pass_to(this);
    recount(person, "put_in", thing, this);
    person.report("put", #{ thing: thing, to: this });
    true
}
verb("container.put_in", [
    "put {thing} in {this}", "put {thing} into {this}", "insert {thing} in {this}", "insert {thing} into {this}",
]);

/// Why `person` cannot put `thing` inside, or `()`.
fn container.why_not_put_in(person, thing) {
    let out_of_reach = person.why_not_reach(this);
    if out_of_reach != () { return out_of_reach; }
    if !this.is_open() { return sentence("closed", person, this); }
    if is_within(this, thing) { return sentence("inside_itself", person, thing); }
    if is_object(thing) && holder_of(thing) == this { return sentence("already_in", person, thing, this); }
    person.why_not_lose(thing)
}

/// Has `person` take `thing` out.
fn container.take_out(person, thing) { !refused(this.why_not_take_out(person, thing), person) && person.take(thing) }
verb("container.take_out", [
    "take {thing} from {this}", "take {thing} out of {this}", "get {thing} from {this}",
], #{ listed: false });

/// Why `person` cannot take `thing` out, or `()`.
fn container.why_not_take_out(person, thing) {
    if thing in this.contents() { person.why_not_take(thing) } else { sentence("not_in", person, thing, this) }
}

/// Adds what shows inside.
fn container.description() {
    let inside = if this.shows_contents() { this.contents() } else { [] };
    if inside.is_empty() { return super.description(); }
    super.description() + remark("is_holding", this, #{ things: inside }) + this._remarks_on_inner_holders()
}
