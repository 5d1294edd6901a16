//! A thing that opens only once it is unlocked with its `key`. It starts locked.
//! Put it before another parent: `class("safe", ["lockable", "container"])`.

import "key";
import "openable";

class("lockable", "openable", #{ is_locked: true, key: () });

/// Whether it is locked.
fn lockable.is_locked() { this.is_locked }

/// Whether `key` turns in this lock. The slot holds the key, or its name.
fn lockable.fits(key) {
    key == this.key || type_of(this.key) == "string" && is_object(key) && same_name(key.name(), this.key)
}

/// Has `person` unlock it with `key`.
fn lockable.unlock(person, key) {
    if refused(this.why_not_unlock(person, key), person) { return false; }
    this.is_locked = false;
    recount(person, "unlock", this, key);
    person.report("unlock", #{ thing: this });
    true
}
verb("lockable.unlock", [
    "unlock {this} with {key:thing}", "open {this} with {key:thing}", "use {key:thing} on {this}",
]);

/// Why `person` cannot unlock it with `key`, or `()`.
fn lockable.why_not_unlock(person, key) {
    if this.is_locked { this.why_not_turn(person, key) } else { sentence("not_locked", person, this) }
}

/// Has `person` unlock it with whichever key of theirs fits.
fn lockable.try_keys(person) {
    let me = this;
    let key = with_visible_contents(person.get_possessions()).find(|it| me.fits(it));
    let reason = if key == () && this.is_locked { sentence("no_key", person, this) };
    !refused(reason, person) && this.unlock(person, key)
}
verb("lockable.try_keys", "unlock {this}", #{ listed: false });

/// Has `person` lock it with `key`.
fn lockable.lock(person, key) {
    if refused(this.why_not_lock(person, key), person) { return false; }
    this.is_locked = true;
    recount(person, "lock", this, key);
    person.report("lock", #{ thing: this });
    true
}
verb("lockable.lock", "lock {this} with {key:thing}");

/// Why `person` cannot lock it with `key`, or `()`.
fn lockable.why_not_lock(person, key) {
    if this.is_locked { return sentence("already_locked", person, this); }
    if this.is_open() { sentence("close_first", person, this) } else { this.why_not_turn(person, key) }
}

private fn lockable.why_not_turn(person, key) {
    person.why_not_reach(this) ?? person.why_not_lose(key)
        ?? if !this.fits(key) { sentence("wrong_key", person, this, key) }
}

/// A locked thing does not open.
fn lockable.why_not_open(person) {
    super.why_not_open(person) ?? if this.is_locked { sentence("locked", person, this) }
}

/// Adds that it is locked.
fn lockable.description() { super.description() + if this.is_locked { remark("is_locked", this) } else { "" } }
