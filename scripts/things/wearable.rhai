//! A thing to wear. It comes off whenever it changes hands.

class("wearable", "thing", #{ is_worn: false, last_wearer: () });

/// Whether its owner is wearing it.
fn wearable.is_worn() {
    let holder = holder_of(this);
    this.is_worn && instance_of(holder, "person") && this.last_wearer in [(), holder]
}

/// Has `person` put it on.
fn wearable.wear(person) {
    if refused(this.why_not_wear(person), person) { return false; }
    this.pass_to(person);
    this.is_worn = true;
    this.last_wearer = person;
    recount(person, "wear", this);
    person.report("wear", #{ thing: this });
    true
}
verb("wearable.wear", ["wear {this}", "put on {this}", "put {this} on"]);

/// Why `person` cannot put it on, or `()`.
fn wearable.why_not_wear(person) {
    person.why_not_lose(this) ?? if this.is_worn() { sentence("already_wearing", person, this) }
}

/// Has `person` take it off.
fn wearable.take_off(person) {
    if refused(this.why_not_take_off(person), person) { return false; }
    this.slip_off();
    recount(person, "take_off", this);
    person.report("take_off", #{ thing: this });
    true
}
verb("wearable.take_off", ["take off {this}", "take {this} off", "remove {this}"]);

/// Why `person` cannot take it off, or `()`.
fn wearable.why_not_take_off(person) { if !person.is_wearing(this) { sentence("not_wearing", person, this) } }

/// Comes off on the way.
fn wearable.pass_to(holder) {
    this.slip_off();
    super.pass_to(holder);
}

/// Comes off on the way.
fn wearable.move_to(place) {
    this.slip_off();
    super.move_to(place)
}

/// One that is made with `is_worn: true` starts on whoever it is first installed in.
fn wearable.install(place) {
    if holder_of(this) !in [(), place] { this.slip_off(); }
    if this.is_worn { this.last_wearer = place; }
    super.install(place)
}

private fn wearable.slip_off() {
    this.is_worn = false;
    this.last_wearer = ();
}

/// Adds that it is being worn.
fn wearable.description() { super.description() + if this.is_worn() { remark("is_worn", this) } else { "" } }

/// Whether the person has `thing` on.
fn person.is_wearing(thing) { instance_of(thing, "wearable") && thing.is_worn() && holder_of(thing) == this }
