//! A thing that can be eaten, once.

class("food", "thing", #{ taste: "" });

/// Has `person` eat it, which destroys it.
fn food.eat(person) {
    if refused(this.why_not_eat(person), person) { return false; }
    recount(person, "eat", this);
    if this.taste != "" { narrate_privately(person, this.taste); }
    person.report("eat", #{ thing: this });
    destroy(this);
    true
}
verb("food.eat", "eat {this}");

/// Why `person` cannot eat it, or `()`. They must have it, or be free to pick it up.
fn food.why_not_eat(person) { if this.is_owned() { person.why_not_lose(this) } else { person.why_not_take(this) } }
