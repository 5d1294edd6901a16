//! How a person takes, drops and gives things.

import "person";
import "thing";

/// The things that the person carries.
fn person.get_possessions() { this._loose_contents() }
verb("person.get_possessions", "get possessions", #{ listed: false });

/// Says what the person carries.
fn person.inventory() {
    let me = this;
    privately(me, || me._narrator().tell_inventory(me));
    return;
}
verb("person.inventory", ["inventory", "i", "inv"]);

/// Picks up a thing within reach, even out of someone's hands.
fn person.take(thing) { !refused(this.why_not_take(thing), this) && this.seize(thing) }
verb("person.take", [
    "take {thing:object}", "get {thing:object}", "grab {thing:object}",
    "pick up {thing:object}", "pick {thing:object} up",
]);

/// Why the person cannot take `thing`, or `()`.
fn person.why_not_take(thing) {
    if !instance_of(thing, "thing") || !this.can_reach(thing) { return sentence("cannot_take", this, thing); }
    if holder_of(thing) == this { return sentence("already_have", this, thing); }
    let owner = thing.owner();
    thing.why_not_be_taken(this) ?? if owner != this { owner?.why_not_part_with(thing, this) }
}

/// Takes a thing that `person` has.
fn person.take_from(thing, person) { !refused(this.why_not_take_from(thing, person), this) && this.take(thing) }
verb("person.take_from", ["take {thing} from {person}", "get {thing} from {person}"], #{ listed: false });

/// Why the person cannot take `thing` from `person`, or `()`.
fn person.why_not_take_from(thing, person) { person.why_not_lose(thing) ?? this.why_not_take(thing) }

/// Why the person will not let `taker` have `thing`, or `()`.
fn person.why_not_part_with(thing, taker) {}

/// Takes a thing, whatever anyone thinks of it.
fn person.seize(thing) {
    let owner = thing.owner();
    if owner == () || owner == this {
        recount(this, "take", thing);
    } else {
        recount(this, "take_from", thing, owner);
        owner.lose(thing);
        owner.have_fit();
    }
    thing.pass_to(this);
    this.report("take", #{ thing: thing, from: owner });
    true
}

/// Lets go of a thing, which stays here.
fn person.lose(thing) {
    if refused(this.why_not_lose(thing), this) { return false; }
    recount(this, "lose", thing);
    thing.pass_to(this.location());
    true
}

/// A player's `lose`, which is refused wherever `drop` would be.
fn person.lose_on_purpose(thing) { !refused(this.why_not_lose_on_purpose(thing), this) && this.lose(thing) }
verb("person.lose_on_purpose", "lose {thing}", #{ listed: false });

/// Why the person cannot choose to lose `thing`, or `()`.
fn person.why_not_lose_on_purpose(thing) { this.why_not_drop(thing) }

/// Why `thing` is not the person's to lose, or `()`.
fn person.why_not_lose(thing) {
    if !instance_of(thing, "thing") || thing.owner() != this { this.lacks(thing) }
}

/// The words for not having `thing`.
fn person.lacks(thing) { sentence("do_not_have", this, #{ thing: thing, owner: this }) }

/// Puts a thing down on purpose.
fn person.drop(thing) {
    if refused(this.why_not_drop(thing), this) { return false; }
    recount(this, "drop", thing);
    thing.pass_to(this.location());
    this.report("drop", #{ thing: thing });
    true
}
verb("person.drop", ["drop {thing}", "put down {thing}", "put {thing} down"]);

/// Why the person cannot drop `thing`, or `()`.
fn person.why_not_drop(thing) { this.why_not_lose(thing) }

/// Hands a thing to someone who is here.
fn person.give(thing, person) {
    if refused(this.why_not_give(thing, person), this) { return false; }
    recount(this, "give", thing, person);
    thing.pass_to(person);
    this.report("give", #{ thing: thing, to: person });
    person.receive(thing, this);
    true
}
verb("person.give", ["give {thing} to {person}", "offer {thing} to {person}", "give {person} {thing}"]);

/// Why the person cannot give `thing` to `person`, or `()`.
fn person.why_not_give(thing, person) {
    if !instance_of(person, "person") || person == this || person.location() != this.location() {
        return sentence("cannot_give_to", this, person);
    }
    this.why_not_lose(thing) ?? person.why_not_accept(thing, this)
}

/// Why the person will not have `thing` from `giver`, or `()`.
fn person.why_not_accept(thing, giver) {}

/// A hook: `giver` has just handed over `thing`.
fn person.receive(thing, giver) { recount(this, "thank", giver); }
