//! What a person can see and reach.

import "person";

/// Says what is here and which ways lead out. Answers the names of what is here.
fn person.look() {
    let me = this;
    privately(me, || me._narrator().tell_scene(me))
}
verb("person.look", ["look", "l", "look around"]);

/// Sends `on_seen` to each of the surroundings, so that it can add to a look.
fn person.look_closer() {
    let here = this.location();
    if here == () || !here.is_lit() { return; }
    for object in contents_heeding(here, "on_seen", 1) + here.fixtures() {
        if object != this { object.on_seen(this); }
    }
}

/// Who and what is here with the person, if there is light.
fn person.surroundings() {
    let me = this;
    let here = this.location();
    if here == () || !here.is_lit() { return []; }
    here.things().filter(|it| it != me) + here.fixtures()
}

/// Looks closely at something within reach.
fn person.examine(object) {
    if refused(this.why_not_examine(object), this) { return; }
    if object == this.location() { this.look(); } else { narrate_privately(this, object.description()); }
    return;
}
verb("person.examine", [
    "examine {object}", "x {object}", "look at {object}", "read {object}",
    "look in {object}", "look inside {object}", "look through {object}",
]);

/// Why the person cannot examine `object`, or `()`.
fn person.why_not_examine(object) {
    let is_at_hand = object == this || this.can_reach(object) || is_object(object) && object == this.location();
    if !is_at_hand { sentence("cannot_see", this, object) }
}

/// Adds what the person carries.
fn person.description() {
    let things = this.get_possessions();
    super.description() + if things.is_empty() { "" } else { remark("is_carrying", this, #{ things: things }) }
}

/// All that is within reach: what the person carries and what is here, with the insides of what is open.
fn person.reachable() { with_visible_contents(this.get_possessions() + this._parts() + this.surroundings()) }

/// Whether `object` is among `reachable()`.
fn person.can_reach(object) {
    if !instance_of(object, "physical_object") { return false; }
    let here = this.location();
    let outermost = object;
    let holder = holder_of(object);
    while holder != this && instance_of(holder, "physical_object") {
        if !holder.shows_contents() && outermost !in holder._parts() { return false; }
        outermost = holder;
        holder = holder_of(holder);
    }
    holder == this || here != () && (holder == here || outermost in here.fixtures()) && here.is_lit()
}

/// Why the person cannot reach `object`, or `()`.
fn person.why_not_reach(object) { if !this.can_reach(object) { sentence("cannot_reach", this, object) } }

// The containers and supporters directly in or on this that have something to show.
fn physical_object._inner_holders() {
    let is_holder = |it| instance_of(it, "container") || instance_of(it, "supporter");
    contents_of(this).filter(|it| is_holder.call(it) && it.shows_contents() && !contents_of(it).is_empty())
}

// What a description adds for those, and for any within them.
fn physical_object._remarks_on_inner_holders() {
    let text = "";
    for holder in this._inner_holders() {
        let name = if instance_of(holder, "container") { "is_holding_within" } else { "is_supporting_within" };
        text += remark(name, holder, #{ things: contents_of(holder) }) + holder._remarks_on_inner_holders();
    }
    text
}

/// The objects in a list, each followed by whatever shows inside it.
fn with_visible_contents(objects) {
    let all = [];
    for object in objects {
        all.push(object);
        let inside = contents_of(object);
        if inside.is_empty() { continue; }
        all += with_visible_contents(if object.shows_contents() { inside } else { object._parts() });
    }
    all
}
