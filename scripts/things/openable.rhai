//! A thing that opens and closes. It starts closed, unless it is made with `is_open: true`.

class("openable", "thing", #{ is_open: false });

/// Whether it is open.
fn openable.is_open() { this.is_open }

/// Has `person` open it.
fn openable.open(person) {
    if refused(this.why_not_open(person), person) { return false; }
    this.is_open = true;
    recount(person, "open", this);
    person.report("open", #{ thing: this });
    true
}
verb("openable.open", "open {this}");

/// Why `person` cannot open it, or `()`.
fn openable.why_not_open(person) {
    person.why_not_reach(this) ?? if this.is_open { sentence("already_open", person, this) }
}

/// Has `person` close it.
fn openable.close(person) {
    if refused(this.why_not_close(person), person) { return false; }
    this.is_open = false;
    recount(person, "close", this);
    person.report("close", #{ thing: this });
    true
}
verb("openable.close", ["close {this}", "shut {this}"]);

/// Why `person` cannot close it, or `()`.
fn openable.why_not_close(person) {
    person.why_not_reach(this) ?? if !this.is_open { sentence("already_closed", person, this) }
}

/// Adds whether it is open.
fn openable.description() { super.description() + remark(if this.is_open { "is_open" } else { "is_closed" }, this) }
