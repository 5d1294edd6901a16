//! A thing that others can be put on, such as a tray. As `["scenery", "supporter"]` it is a table or a hook.

class("supporter", "thing");

/// What is on it.
fn supporter.contents() { this._loose_contents() }

/// Adds what is on it to a look around.
fn supporter.on_seen(person) {
    if this.contents().is_empty() { return; }
    recount(person, "see_on_top", #{ thing: this, things: this.contents() });
    for thing in this.contents() { thing.on_seen(person); }
}

/// Has `person` put `thing` on it.
fn supporter.put_on(person, thing) {
    if refused(this.why_not_put_on(person, thing), person) { return false; }
    thing.pass_to(this);
    recount(person, "put_on", thing, this);
    person.report("put", #{ thing: thing, to: this });
    true
}
verb("supporter.put_on", [
    "put {thing} on {this}", "put {thing} onto {this}", "place {thing} on {this}", "set {thing} on {this}",
    "hang {thing} on {this}", "hang up {thing} on {this}", "drop {thing} on {this}",
]);

/// Why `person` cannot put `thing` on it, or `()`.
fn supporter.why_not_put_on(person, thing) {
    if is_within(this, thing) { return sentence("on_itself", person, thing); }
    if is_object(thing) && holder_of(thing) == this { return sentence("already_on", person, thing, this); }
    person.why_not_reach(this) ?? person.why_not_lose(thing)
}

/// Has `person` take `thing` off it.
fn supporter.take_down(person, thing) {
    !refused(this.why_not_take_down(person, thing), person) && person.take(thing)
}
verb("supporter.take_down", [
    "take {thing} from {this}", "take {thing} off {this}", "get {thing} from {this}",
], #{ listed: false });

/// Why `person` cannot take `thing` off it, or `()`.
fn supporter.why_not_take_down(person, thing) {
    if thing in this.contents() { person.why_not_take(thing) } else { sentence("not_on", person, thing, this) }
}

/// Adds what is on it.
fn supporter.description() {
    let things = this.contents();
    if things.is_empty() { return super.description(); }
    super.description() + remark("is_supporting", this, #{ things: things }) + this._remarks_on_inner_holders()
}
