//! The part of a `witness` that perceives what happens nearby, and remembers it.
//!
//! A remembered event has `what`, `who`, `place`, `time`, its nouns (`thing`, `other`, `from`, `to`, `words` and so
//! on), and `source`: `()` if it was perceived, or else whoever told of it.

/// `memory_span` is how many events it keeps.
class("observer", "person", #{ memory_span: 100, _events: vector(), _sightings: table() });

const SOUNDS = ["answer", "attack", "break", "knock", "play", "say", "shout", "sing"];
// Comings and goings, and talk, are forgotten first and are no news.
const SMALL_MATTERS = ["arrive", "ask_about", "examine", "leave", "say", "talk_to", "tell_about"];
const LONGEST_TEXT = 200;
const MOST_FIELDS = 12;

/// The remembered events that have all the fields of `pattern`, oldest first.
fn observer.recall(pattern) {
    if type_of(pattern) != "map" { throw `recall takes a map such as #{ what: "take" }, not ${in_words(pattern)}`; }
    let fields = pattern.keys();
    if "verb" in fields || "actor" in fields { throw `an event has "what" and "who", and no "verb" or "actor"`; }
    this.recall().filter(|event| fields.all(|field| event[field] == pattern[field]))
}

/// All the remembered events, oldest first.
fn observer.recall() { this._events.to_array() }

/// Where the observer last knew a thing or a person to be: `#{ place, holder, time, source }`, or `()`.
fn observer.last_seen(object) {
    if this.can_see(object) { sighting_of(object) } else { this._sightings[object] }
}

/// Whether `object` is here, in the light and in view.
fn observer.can_see(object) { exists(object) && this.can_reach(object) && this.location()?.is_lit() == true }

/// Whether an event is heard, and so is perceived in the dark. A `report` can say so with `sense: "hearing"`.
fn observer.is_audible(event) { event.sense == "hearing" || event.what in global::SOUNDS }

/// Whether an event is worth telling, and worth keeping when the memory is full.
fn observer.is_news(event) { event.what !in global::SMALL_MATTERS }

/// A hook: the observer has just perceived an event, or been told of one.
fn observer.on_learn(event) {}

/// Adds an event to the memory. It needs a `what`; the place and the time are here and now unless it has them.
fn observer.remember(event) {
    if type_of(event.what) != "string" { throw `an event needs a "what", such as "take"`; }
    let event = #{ who: (), place: this.location(), time: the("clock").time(), source: () } + storable(event);
    let at = this._events.len();
    while at > 0 && this._events[at - 1].time > event.time { at -= 1; }
    if at == this._events.len() { this._events.push(event); } else { this._insert_event(at, event); }
    if this._events.len() > this.memory_span { this._forget_one(); }
    this._note_sightings(event);
    this.on_learn(event);
}

/// Forgets the events that have all the fields of `pattern`.
fn observer.forget(pattern) {
    let forgotten = this.recall(pattern);
    this._events = vector(this.recall().filter(|event| event !in forgotten));
}

/// Whether the observer knows of an event, from anyone.
fn observer.knows_of(event) { this.recall().some(|it| is_same_event(it, event)) }

/// Looks around.
fn observer.clock_tick() {
    this._look_around(this.location());
    super.clock_tick();
}

fn observer._perceive(event) {
    super._perceive(event);
    if type_of(event.what) != "string" { return; }
    if event.who == this {
        if event.what == "arrive" { this._look_around(event.place); }
        if event.what in global::SMALL_MATTERS { return; }
    } else if !event.place.is_lit() {
        if !this.is_audible(event) { return; }
        // A voice is known in the dark, but not a hand.
        if "words" !in event { event = #{ what: event.what, place: event.place }; }
        event.sense = "hearing";
    }
    event.remove("time");
    this.remember(event + #{ source: () });
}

// What is left behind has been seen, even if no tick has passed.
fn observer._before_leaving(place) { this._look_around(place); }

fn observer._look_around(place) {
    if place == () || is_imagining() || !place.is_lit() { return; }
    for object in with_visible_contents(instances_among(contents_of(place), "physical_object")) {
        let known = this._sightings[object];
        let is_same = known != () && known.source == () && known.place == place && known.holder == holder_of(object);
        if !is_same && object != this { this._note_sighting(object, sighting_of(object)); }
    }
}

private fn sighting_of(object) {
    #{ place: holder_of(object, "place"), holder: holder_of(object), time: the("clock").time(), source: () }
}

// An event tells where its parties were, and perhaps where they were going.
fn observer._note_sightings(event) {
    let sighting = #{ place: event.place, holder: event.place, time: event.time, source: event.source };
    let is_leaving = event.what == "leave" && instance_of(event.to, "place");
    if instance_of(event.who, "physical_object") && event.who != this {
        this._note_sighting(event.who, if is_leaving { sighting + #{ heading: event.to } } else { sighting });
    }
    if !instance_of(event.thing, "physical_object") || event.thing == this { return; }
    let holder = switch event.what {
        "take" | "buy" | "wear" => event.who,
        "give" | "put" => event.to,
        "drop" => event.place,
        _ => return,
    };
    this._note_sighting(event.thing, sighting + #{ holder: holder });
}

fn observer._note_sighting(object, sighting) {
    let known = this._sightings[object];
    if known != () && known.time > sighting.time { return; }
    this._sightings[object] = sighting;
    if known == () && this._sightings.len() > 3 * this.memory_span { this._forget_oldest_sightings(); }
}

fn observer._forget_oldest_sightings() {
    let sightings = this._sightings;
    let objects = sightings.keys();
    objects.sort(|a, b| sightings[a].time - sightings[b].time);
    for object in objects.extract(0, objects.len() / 3 + 1) { this._sightings.remove(object); }
}

fn observer._insert_event(at, event) {
    let events = this.recall();
    events.insert(at, event);
    this._events = vector(events);
}

// The oldest small matter goes first, unless it is among the newest events.
fn observer._forget_one() {
    let at = 0;
    let last = this._events.len() * 3 / 4;
    while at < last && this.is_news(this._events[at]) { at += 1; }
    this._events.remove(if at < last { at } else { 0 });
}

/// A report may hold anything, and a memory holds only a few plain facts.
private fn storable(event) {
    let facts = #{};
    for field in event.keys() {
        let value = event[field];
        if type_of(value) == "string" { value.truncate(global::LONGEST_TEXT); }
        let is_plain = is_object(value) || type_of(value) in ["string", "i64", "f64", "bool"];
        let has_room = facts.len() < global::MOST_FIELDS || field in ["what", "who", "place", "time", "source"];
        if is_plain && has_room && field.len() < global::LONGEST_TEXT { facts[field] = value; }
    }
    facts
}

private fn is_same_event(a, b) {
    a.time == b.time && a.what == b.what && a.who == b.who && a.place == b.place && a.thing == b.thing
        && a.words == b.words
}
