//! A thing that lights a dark place while it is on, unless it is shut away.

class("lamp", "thing", #{ is_on: false });

/// Whether it shines.
fn lamp.gives_light() { this.is_on }

/// Has `person` light it.
fn lamp.turn_on(person) {
    if refused(this.why_not_turn_on(person), person) { return false; }
    this.is_on = true;
    recount(person, "turn_on", this);
    person.report("turn_on", #{ thing: this });
    true
}
verb("lamp.turn_on", ["light {this}", "turn on {this}", "turn {this} on", "switch on {this}", "switch {this} on"]);

/// Why `person` cannot light it, or `()`.
fn lamp.why_not_turn_on(person) {
    person.why_not_reach(this) ?? if this.is_on { sentence("already_lit", person, this) }
}

/// Has `person` put it out.
fn lamp.turn_off(person) {
    if refused(this.why_not_turn_off(person), person) { return false; }
    this.is_on = false;
    recount(person, "turn_off", this);
    person.report("turn_off", #{ thing: this });
    true
}
verb("lamp.turn_off", [
    "turn off {this}", "turn {this} off", "switch off {this}", "put out {this}", "extinguish {this}",
]);

/// Why `person` cannot put it out, or `()`.
fn lamp.why_not_turn_off(person) {
    person.why_not_reach(this) ?? if !this.is_on { sentence("not_lit", person, this) }
}

/// Adds whether it is lit.
fn lamp.description() { super.description() + remark(if this.is_on { "is_lit" } else { "is_unlit" }, this) }
