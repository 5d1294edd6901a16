//! How what happens reaches the characters who can perceive it, such as a `witness`. A plain person cannot.

import "person";

// The library tells of these verbs itself, with `report`, whenever they succeed.
const REPORTED = [
    "buy", "close", "drop", "eat", "get_off", "give", "go", "lie_on", "lock", "open", "put_in", "put_on", "sit_on",
    "stand_on", "take", "take_off", "turn_off", "turn_on", "unlock", "wear",
];
// Nobody else can tell that these are done.
const UNSEEN = [
    "about", "choose", "exits", "go_back", "go_to", "hint", "inventory", "look", "name", "score", "think", "wait",
    "walkthrough",
];

// Nobody remembers what a planner only imagines.
fn place._onlookers() { if is_imagining() { [] } else { contents_heeding(this, "_perceive", 1) } }

fn place._show(event) {
    let onlookers = this._onlookers();
    if onlookers.is_empty() { return; }
    if instance_of(event.who, "person") && exists(event.who) { event.who._note_shown(event.what); }
    for onlooker in onlookers {
        if exists(onlooker) { onlooker._perceive(event + #{ place: this }); }
    }
}

fn object._perceive(event) {}

fn person._note_shown(what) { if this._shown != () { this._shown.push(what); } }

// Does the `deed`, which answers a rulebook's outcome, and shows the `action` unless the deed has shown itself.
fn person._act_in_view(action, deed) {
    let outer = this._shown;
    this._shown = [];
    let outcome = deed.call();
    if !exists(this) { return outcome; }
    let has_shown = action.verb in this._shown || action.verb == "say_to" && "say" in this._shown;
    this._shown = outer;
    // A stock answer to one of the reported verbs says that it cannot be done.
    let is_seen = action.verb !in global::UNSEEN && action.verb !in global::REPORTED && !is_waiting_for_line();
    if outcome.is_done && is_seen && !has_shown && exists(action.place) { action.place._show(event_of(action)); }
    outcome
}

private fn event_of(action) {
    let event = action + #{ what: action.verb, who: action.actor };
    for field in ["verb", "actor", "this"] { event.remove(field); }
    if event.what == "say" { event.words = event.remove("stuff"); }
    event
}

fn person._be_heard(stuff) {
    let here = holder_of(this, "place");
    if here == () || this._manner == "recounting" || here._onlookers().is_empty() { return; }
    here._show(#{ what: "say", who: this, words: spoken(stuff), to: this._manner });
}

// Speaks to a person; or with "recounting", says aloud what is done or seen, which is no speech to remember.
fn person._say_as(manner, stuff) {
    if holder_of(this, "place")?._onlookers()?.is_empty() ?? true { return this.say(stuff); }
    let outer = this._manner;
    this._manner = manner;
    let answer = this.say(stuff);
    if exists(this) { this._manner = outer; }
    answer
}

/// For `:mind`: a list of sections, each a heading and then its lines.
private fn mind_of(object) { if instance_of(object, "object") { object._mind() } else { [] } }

fn object._mind() { [] }
