//! A thing that switches on and off. As `["scenery", "device"]` it is a fixed machine. A `lamp` is one that is lit.

class("device", "thing", #{ is_on: false });

sentences(#{
    switch_on: "{Actor} [switch] {thing} on.",
    switch_off: "{Actor} [switch] {thing} off.",
    plain_switch_on: "I switch on {thing}",
    plain_switch_off: "I switch off {thing}",
    already_switched_on: "{Thing} [be] on already",
    already_switched_off: "{Thing} [be] off already",
    is_switched_on: "{They thing} [be] switched on.",
    is_switched_off: "{They thing} [be] switched off.",
});

/// Whether it is switched on.
fn device.is_on() { this.is_on }

/// Has `person` switch it on.
fn device.turn_on(person) { !refused(this.why_not_turn_on(person), person) && this._switch(person, true) }
verb("device.turn_on", ["switch on {this}", "switch {this} on", "turn on {this}", "turn {this} on", "start {this}"]);

/// Why `person` cannot switch it on, or `()`.
fn device.why_not_turn_on(person) {
    person.why_not_reach(this) ?? if this.is_on { sentence("already_switched_on", person, this) }
}

/// Has `person` switch it off.
fn device.turn_off(person) { !refused(this.why_not_turn_off(person), person) && this._switch(person, false) }
verb("device.turn_off", [
    "switch off {this}", "switch {this} off", "turn off {this}", "turn {this} off", "stop {this}",
]);

/// Why `person` cannot switch it off, or `()`.
fn device.why_not_turn_off(person) {
    person.why_not_reach(this) ?? if !this.is_on { sentence("already_switched_off", person, this) }
}

/// A hook: `person` has just switched it on or off.
fn device.on_switch(person) {}

/// Adds whether it is on.
fn device.description() {
    super.description() + remark(if this.is_on { "is_switched_on" } else { "is_switched_off" }, this)
}

fn device._switch(person, is_on) {
    this.is_on = is_on;
    recount(person, if is_on { "switch_on" } else { "switch_off" }, this);
    person.report(if is_on { "turn_on" } else { "turn_off" }, #{ thing: this });
    this.on_switch(person);
    true
}
