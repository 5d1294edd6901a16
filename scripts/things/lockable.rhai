//! A thing that opens only once it is unlocked with its `key`. It starts locked.
//! Put it before another parent: `class("safe", ["lockable", "container"])`.

import "key";
import "openable";

class("lockable", "openable", #{ is_locked: true, key: () });

/// Whether it is locked.
fn lockable.is_locked() { this.is_locked }

/// Whether `key` turns in this lock.
fn lockable.fits(key) { key == this.key }

/// Has `person` unlock it with `key`.
fn lockable.unlock(person, key) {
    if refused(this.why_not_unlock(person, key), person) { return false; }
    this.is_locked = false;
    person.say(["I unlock", this, "with", key]);
    person.report("unlock", #{ thing: this });
    true
}
verb("lockable.unlock", [
    "unlock {this} with {key:thing}", "open {this} with {key:thing}", "use {key:thing} on {this}",
]);

/// Why `person` cannot unlock it with `key`, or `()`.
fn lockable.why_not_unlock(person, key) {
    if this.is_locked { this.why_not_turn(person, key) } else { `${called(this)} is not locked` }
}

/// Has `person` unlock it with whichever key of theirs fits.
fn lockable.try_keys(person) {
    let me = this;
    let key = with_visible_contents(person.get_possessions()).find(|it| me.fits(it));
    let reason = if key == () && this.is_locked { `You have nothing that unlocks ${called(this)}` };
    !refused(reason, person) && this.unlock(person, key)
}
verb("lockable.try_keys", "unlock {this}", #{ listed: false });

/// Has `person` lock it with `key`.
fn lockable.lock(person, key) {
    if refused(this.why_not_lock(person, key), person) { return false; }
    this.is_locked = true;
    person.say(["I lock", this, "with", key]);
    person.report("lock", #{ thing: this });
    true
}
verb("lockable.lock", "lock {this} with {key:thing}");

/// Why `person` cannot lock it with `key`, or `()`.
fn lockable.why_not_lock(person, key) {
    if this.is_locked { return `${called(this)} is already locked`; }
    if this.is_open() { `${called(this)} must be closed first` } else { this.why_not_turn(person, key) }
}

private fn lockable.why_not_turn(person, key) {
    person.why_not_reach(this) ?? person.why_not_lose(key)
        ?? if !this.fits(key) { `${called(key)} does not fit ${called(this)}` }
}

/// A locked thing does not open.
fn lockable.why_not_open(person) { super.why_not_open(person) ?? if this.is_locked { `${called(this)} is locked` } }

/// Adds that it is locked.
fn lockable.description() { super.description() + if this.is_locked { " It is locked." } else { "" } }
