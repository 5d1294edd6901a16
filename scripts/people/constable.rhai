//! An officer who acts only on what he has seen or been told. He questions witnesses, goes after the suspect,
//! and arrests. The assignment's `police_officer` is another class.

import "planner";
import "witness";

/// An arrest takes the suspect to the `jail`; with none, to the place called "jail" if there is one.
class("constable", ["planner", "witness"], #{ jail: (), _inquiry: (), _closed: [], _asked: [], _searched: [] });

sentences(#{
    question_witness: "What do you know about {subject}, {witness}?",
    announce_arrest: "{Suspect}, you are under arrest.",
    arrest: "{Actor} [lead] {thing} away.",
    plain_arrest: "I lead {thing} away",
    cannot_arrest: "{Actor} cannot arrest {thing} here",
});

/// Whether an event is a crime: taking from a person, attacking, breaking, or having what is being looked for.
fn constable.is_crime(event) {
    let is_theft = event.what == "take" && (event.from !in [(), event.who] || event.thing == this._inquiry);
    is_theft || event.what in ["attack", "break"] || event.what == "carry" && event.thing == this._inquiry
}

/// Starts to ask everyone what they know about a thing, a person or a place. `()` drops the inquiry.
fn constable.investigate(subject) {
    if subject != () && !is_object(subject) { throw `an inquiry is about an object, and ${not_one(subject)}`; }
    this._inquiry = subject;
    this._start_rounds();
}

/// What the constable is asking about, or `()`.
fn constable.inquiry() { this._inquiry }

/// The oldest crime that the constable knows of, and has made no arrest for; or `()`.
fn constable.open_case() {
    let me = this;
    let closed = this._closed;
    let is_open = |event| exists(event.who) && event.who != me && [event.who, event.time] !in closed;
    this.recall().find(|event| instance_of(event.who, "person") && me.is_crime(event) && is_open.call(event))
}

/// Whoever did the open case's crime, or `()`.
fn constable.suspect() { this.open_case()?.who }

/// Asks `witness` what they know about `subject`.
fn constable.question(witness, subject) {
    let parts = #{ subject: this._name_for(subject, witness, "them"), witness: witness.name() };
    this._say_as(witness, sentence("question_witness", this, parts));
    if witness._testify(subject, this, false) { return; }
    witness._say_as(this, sentence("know_nothing", witness, #{ topic: parts.subject }));
}

/// Takes back what `suspect` stole, and takes them to jail.
fn constable.arrest(suspect) {
    if refused(this.why_not_arrest(suspect), this) { return false; }
    let me = this;
    let crimes = this.recall(#{ who: suspect }).filter(|event| me.is_crime(event));
    this._say_as(suspect, sentence("announce_arrest", this, #{ suspect: suspect.name() }));
    for crime in crimes {
        this._closed.push([suspect, crime.time]);
        let is_loot = crime.what in ["take", "carry"] && exists(crime.thing) && is_within(crime.thing, suspect);
        if is_loot { this._confiscate(crime.thing, suspect); }
        if crime.thing == this._inquiry { this._inquiry = (); }
    }
    if this._closed.len() > this.memory_span { this._closed.shift(); }
    this._start_rounds();
    this.report("arrest", #{ thing: suspect });
    if instance_of(suspect, "planner") { suspect.pursue(()); }
    let jail = this.jail ?? if exists("jail") { the("jail") };
    if jail != () {
        recount(this, "arrest", suspect);
        suspect.move_to(jail);
    }
    this.on_arrest(suspect, crimes);
    true
}
verb("constable.arrest", "arrest {suspect:person}", #{ listed: false });

/// Why the constable cannot arrest `suspect`, or `()`.
fn constable.why_not_arrest(suspect) {
    let is_at_hand = suspect != this && instance_of(suspect, "person") && this.can_see(suspect);
    if !is_at_hand { sentence("cannot_arrest", this, suspect) }
}

/// A hook: `suspect` has just been arrested for these `crimes`, each an event.
fn constable.on_arrest(suspect, crimes) {}

/// A constable makes no arrests by way of a plan.
fn constable.verbs_to_try() { super.verbs_to_try().filter(|phrase| phrase.message != "arrest") }

/// Arrests the suspect if they are here, questions a witness who is, or else goes looking.
fn constable.clock_tick() {
    if is_played(this) || this._is_detained() { return super.clock_tick(); }
    this._note_who_has(this._inquiry);
    let suspect = this.suspect();
    let subject = suspect ?? this._inquiry;
    if subject == () { return super.clock_tick(); }
    if suspect != () && this.can_see(suspect) { return this.arrest(suspect); }
    let asked = this._asked;
    let witness = instances_among(this.surroundings(), "witness").find(|it| !is_played(it) && [it, subject] !in asked);
    if witness != () {
        this._asked.push([witness, subject]);
        return this.question(witness, subject);
    }
    this._look_for(suspect);
    super.clock_tick();
}

fn constable._confiscate(thing, suspect) {
    recount(this, "take_from", thing, suspect);
    thing.pass_to(this);
    this.report("take", #{ thing: thing, from: suspect });
}

// Nobody may have seen the theft, and yet the thing has been seen in someone's hands.
fn constable._note_who_has(thing) {
    let sighting = if instance_of(thing, "thing") && this.suspect() == () { this.last_seen(thing) };
    let holder = sighting?.holder;
    if !instance_of(holder, "person") || holder == this { return; }
    let event = #{ what: "carry", who: holder, thing: thing, place: sighting.place, time: sighting.time };
    if !this.knows_of(event) { this.remember(event + #{ source: sighting.source }); }
}

fn constable._start_rounds() {
    this._asked = [];
    this._searched = [];
    this.pursue(());
}

// Heads for where the suspect was last known to be; or if that has been searched, for the nearest place that has not.
fn constable._look_for(suspect) {
    let here = this.location();
    if here == () { return; }
    let sighting = if suspect != () { this.last_seen(suspect) };
    let lead = sighting?.heading ?? sighting?.place;
    if this.is_stuck() { this._note_searched(this.goal()?.at); }
    this._note_searched(here);
    let is_fresh = exists(lead) && !this._searched.some(|it| it.place == lead && it.time > sighting.time);
    let target = if is_fresh && lead != here { lead } else { this._nearest_unsearched(here) };
    if target == () { return this._start_rounds(); }
    let may_turn = is_fresh || this.goal() == () || this.is_stuck();
    if may_turn && this.goal() != #{ at: target } { this.pursue(#{ at: target }); }
}

fn constable._note_searched(place) {
    this._searched = this._searched.filter(|it| it.place != place) + [#{ place: place, time: the("clock").time() }];
}

fn constable._nearest_unsearched(start) {
    let searched = this._searched.map(|it| it.place);
    let places = [start];
    let next = 0;
    while next < places.len() {
        let place = places[next];
        if place !in searched { return place; }
        for way in place.exits() {
            let beyond = place.neighbor_towards(way);
            if exists(beyond) && beyond !in places { places.push(beyond); }
        }
        next += 1;
    }
}

fn constable._mind() {
    let crime = this.open_case();
    let lines = [];
    if this._inquiry != () { lines.push(`asking about ${name_of(this._inquiry)}`); }
    if crime != () { lines.push(`after ${crime.who.name()}: ${this.word_event(crime, ())}`); }
    [["case"] + if lines.is_empty() { ["none"] } else { lines }] + super._mind()
}
