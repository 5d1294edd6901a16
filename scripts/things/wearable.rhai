//! A thing to wear. It comes off whenever it changes hands.

class("wearable", "thing", #{ is_worn: false });

/// Whether its owner is wearing it.
fn wearable.is_worn() { this.is_worn }

/// Has `person` put it on.
fn wearable.wear(person) {
    if refused(this.why_not_wear(person), person) { return false; }
    this.pass_to(person);
    this.is_worn = true;
    person.say(["I put on", this]);
    person.report("wear", #{ thing: this });
    true
}
verb("wearable.wear", ["wear {this}", "put on {this}", "put {this} on"]);

/// Why `person` cannot put it on, or `()`.
fn wearable.why_not_wear(person) {
    person.why_not_lose(this) ?? if this.is_worn { `You are already wearing ${called(this)}` }
}

/// Has `person` take it off.
fn wearable.take_off(person) {
    if refused(this.why_not_take_off(person), person) { return false; }
    this.is_worn = false;
    person.say(["I take off", this]);
    person.report("take_off", #{ thing: this });
    true
}
verb("wearable.take_off", ["take off {this}", "take {this} off", "remove {this}"]);

/// Why `person` cannot take it off, or `()`.
fn wearable.why_not_take_off(person) { if !person.is_wearing(this) { `You are not wearing ${called(this)}` } }

/// Comes off on the way.
fn wearable.pass_to(holder) {
    this.is_worn = false;
    super.pass_to(holder);
}

/// Adds that it is being worn.
fn wearable.description() { super.description() + if this.is_worn { " It is being worn." } else { "" } }

/// Whether the person has `thing` on.
fn person.is_wearing(thing) { instance_of(thing, "wearable") && thing.is_worn() && holder_of(thing) == this }
