//! A person who arrests streakers. The world needs a place called `jail`.

class("police_officer", "person");

/// Sends `suspect`, who must be here, to jail, and keeps all that they carried.
fn police_officer.arrest(suspect) {
    if suspect !in other_people_at_place(this, this.location()) {
        return refuse(`${this.name()} cannot arrest ${spoken(suspect)} here`);
    }
    this.say(`${suspect.name()}, you are under arrest!`);
    for thing in suspect.get_possessions() { this.take(thing); }
    suspect.move_to(the("jail"));
    this.say("You have the right to remain silent, call methods and mutate instance variables.");
    true
}

/// Whether `person` should be arrested on sight.
fn police_officer.suspects(person) { person.responds_to("is_dressed") && !person.is_dressed() }

/// Arrests every suspect here, or else acts like anyone.
fn police_officer.clock_tick() {
    let me = this;
    let suspects = other_people_at_place(this, this.location()).filter(|it| me.suspects(it));
    if suspects.is_empty() {
        this.say("No one to arrest. Must find donuts.");
        return super.clock_tick();
    }
    for suspect in suspects { this.arrest(suspect); }
}
