//! A person who arrests streakers and anyone who is wanted. The world needs a place called `jail`.

class("police_officer", "person");

/// Sends `suspect`, who must be here, to jail, and keeps all that they carried.
fn police_officer.arrest(suspect) {
    if refused(this.why_not_arrest(suspect), this) { return false; }
    this.say(`${suspect.name()}, you are under arrest!`);
    for thing in suspect.get_possessions() { this.seize(thing); }
    suspect.move_to(the("jail"));
    this.say("You have the right to remain silent, call methods and mutate instance variables.");
    true
}
verb("police_officer.arrest", "arrest {suspect:person}");

/// Why the officer cannot arrest `suspect`, or `()`.
fn police_officer.why_not_arrest(suspect) {
    if suspect !in other_people_at_place(this, this.location()) {
        `${this.name()} cannot arrest ${spoken(suspect)} here`
    }
}

/// Whether `person` should be arrested on sight.
fn police_officer.suspects(person) {
    let is_streaking = person.responds_to("is_dressed") && !person.is_dressed();
    is_streaking || person.responds_to("is_wanted") && person.is_wanted()
}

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
