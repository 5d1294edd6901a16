//! A person who steals from others and runs. An officer arrests one who is seen with the loot.

class("thief", "person", #{ loot: [] });

/// Whether the thief still has anything stolen.
fn thief.is_wanted() {
    let me = this;
    this.loot.some(|it| exists(it) && it.owner() == me)
}

/// What could be stolen here. Nobody robs the police, or steals in front of them.
fn thief.temptations() {
    let me = this;
    let others = other_people_at_place(this, this.location());
    let things = [];
    if others.some(|it| it.responds_to("arrest")) { return things; }
    for other in others { things += other.get_possessions().filter(|it| me.why_not_take(it) == ()); }
    things
}

/// Takes `thing` from its owner, and is wanted for it.
fn thief.steal(thing) {
    if !this.take(thing) { return false; }
    if thing !in this.loot { this.loot.push(thing); }
    true
}

/// Steals one thing and flees, or else acts like anyone.
fn thief.clock_tick() {
    let things = if this.is_wanted() { [] } else { this.temptations() };
    if things.is_empty() { return super.clock_tick(); }
    this.steal(pick(things));
    this.wander();
}
