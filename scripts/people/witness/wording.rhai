//! How a witness puts a memory into words.

import "observer";
import "places/time_of_day";

// Any other verb goes into the past with "did", which is never wrong.
const PAST = #{
    arrest: "arrested", buy: "bought", close: "closed", come: "came", drop: "dropped", eat: "ate", give: "gave",
    leave: "left", light: "lit", lock: "locked", open: "opened", pull: "pulled", push: "pushed", put: "put",
    say: "said", sit: "sat", take: "took", unlock: "unlocked", wear: "wore",
};

// A deed follows "I saw Giles", so its verb is bare. One with no sentence here is worded from its verb's phrase.
sentences(#{
    deed_arrive: "arrive",
    deed_leave: "leave {place} for {to}",
    deed_take_from: "take {thing} from {from}",
    deed_buy_from: "buy {thing} from {from}",
    deed_give: "give {thing} to {to}",
    deed_put: "put {thing} in {to}",
    deed_put_on: "put {thing} on {to}",
    deed_sit: "sit on {thing}",
    deed_lie: "lie on {thing}",
    deed_stand: "stand on {thing}",
    deed_say: "say '{words}'",
    deed_unlock: "unlock {thing}",
    deed_lock: "lock {thing}",
    saw_deed: "I saw {who} {deed}{circumstances}.",
    heard_deed: "I heard {who} {deed}{circumstances}.",
    own_deed: "I {deed}{circumstances}.",
    hearsay: "{Source} told me of seeing {who} {deed}{circumstances}.",
    hearsay_of_sound: "{Source} told me of hearing {who} {deed}{circumstances}.",
    admission: "By {their} own account, {who} {deed}{circumstances}.",
    is_right_here: "{Subject} {is} right here.",
    is_held_here: "{Holder} {has} {subject}.",
    is_inside_here: "{Subject} {is} {whereabouts}.",
    last_saw: "I last saw {subject} {whereabouts}.",
    last_heard: "The last I heard, {subject} {was} {whereabouts}.",
});

/// An event as the witness would tell it to `hearer`, who may be `()`: "I saw Giles take the wine in the Vault."
fn observer.word_event(event, hearer) {
    let is_heard = event.sense == "hearing" || event.what == "say";
    let parts = #{
        who: this._name_for(event.who, hearer, "them"),
        deed: this._word_deed(event, hearer),
        circumstances: this._word_circumstances(event),
    };
    let name = if event.who == this {
        "own_deed"
    } else if event.source == () {
        if is_heard { "heard_deed" } else { "saw_deed" }
    } else if event.source == event.who {
        parts.who = this._name_for(event.who, hearer, "they");
        parts.their = pronoun_form(if event.who == hearer { "you" } else { pronoun_for(event.who) }, "their");
        "admission"
    } else {
        parts.source = this._name_for(event.source, hearer, "they");
        if is_heard { "hearsay_of_sound" } else { "hearsay" }
    };
    if name in ["own_deed", "admission"] { parts.deed = in_the_past(parts.deed); }
    sentence(name, this, parts)
}

private fn in_the_past(deed) {
    let verb = deed.split(" ")[0];
    if verb in global::PAST { global::PAST[verb] + deed.sub_string(verb.len()) } else { `did ${deed}` }
}

/// Where the witness would tell `hearer` that a person or a thing is, or `()`.
fn observer.word_whereabouts(subject, hearer) {
    let sighting = this.last_seen(subject);
    if sighting == () || subject in [this, hearer] { return; }
    let is_plural = exists(subject) && current_narrator().is_plural(subject);
    let holder = sighting.holder;
    let parts = #{
        subject: this._name_for(subject, hearer, "them"),
        whereabouts: this._word_holder(holder, sighting.place, hearer),
        "is": if is_plural { "are" } else { "is" }, was: if is_plural { "were" } else { "was" },
    };
    if !this.can_see(subject) {
        if holder != sighting.place { parts.whereabouts += `, ${place_phrase(sighting.place)}`; }
        if sighting.heading != () { parts.whereabouts += `, leaving for ${place_called(sighting.heading)}`; }
        return sentence(if sighting.source == () { "last_saw" } else { "last_heard" }, this, parts);
    }
    if !instance_of(holder, "person") {
        return sentence(if holder == sighting.place { "is_right_here" } else { "is_inside_here" }, this, parts);
    }
    parts.holder = this._name_for(holder, hearer, "they");
    parts.has = if holder in [this, hearer] { "have" } else { "has" };
    sentence("is_held_here", this, parts)
}

// `form` is "they" for the subject of a sentence, and otherwise "them".
fn observer._name_for(noun, hearer, form) {
    if noun == () { return "someone"; }
    if !is_object(noun) { return spoken(noun); }
    if noun in [this, hearer] { return pronoun_form(if noun == this { "I" } else { "you" }, form); }
    let name = name_of(noun);
    if !exists(noun) { return if is_story() && !has_capital(name) { `the ${name}` } else { name }; }
    if instance_of(noun, "place") { place_called(noun) } else { current_narrator().word_for(noun) }
}

fn observer._word_deed(event, hearer) {
    let parts = #{};
    for field in event.keys() { parts[field] = this._name_for(event[field], hearer, "them"); }
    let name = `deed_${event.what}`;
    if event.from != () && has_sentence(name + "_from") { name += "_from"; }
    if event.what == "put" && instance_of(event.to, "supporter") { name = "deed_put_on"; }
    let has_its_nouns = event.thing != () || event.what in ["arrive", "say"] || event.to != ();
    if has_its_nouns && has_sentence(name) {
        return sentence(name, this, #{ thing: "something", to: "someone", words: "something" } + parts);
    }
    let nouns = [event.thing, event.other].filter(|it| it != ()).len();
    let phrase = phrases_for(event.what).find(|it| fills(it, event, nouns));
    if phrase != () { return worded(phrase, parts); }
    joined(words_in(event.what) + if event.thing == () { [] } else { [parts.thing] }, " ")
}

/// Whether the event has a noun for each of the phrase's blanks, and no more objects than those.
private fn fills(phrase, event, objects) {
    let blanks = phrase.words.filter(|word| is_blank(word));
    let for_objects = blanks.filter(|blank| blank.kind !in ["text", "topic", "way"]);
    for_objects.len() == objects && blanks.all(|blank| blank in for_objects || event[blank.name] != ())
}

private fn worded(phrase, parts) {
    let blanks = phrase.words.filter(|word| is_blank(word));
    // `thing` is the receiver, unless a blank has that name.
    let receiver = if blanks.some(|it| it.name == "thing") { parts.other } else { parts.thing };
    let word_for = |blank| (if blank.name == "this" { receiver } else { parts[blank.name] }) ?? parts.thing;
    joined(phrase.words.map(|word| if is_blank(word) { word_for.call(word) } else { word }), " ")
}

fn observer._word_circumstances(event) {
    let is_here = event.place == this.location();
    let place = if is_here { " here" } else if event.place != () { " " + place_phrase(event.place) };
    if event.what == "leave" { place = (); }
    let ago = the("clock").time() - event.time;
    let time = if ago <= 2 { " just now" } else if keeps_time_of_day() { ` at ${time_of_day(event.time)}` };
    (place ?? "") + (time ?? "")
}

fn observer._word_holder(holder, place, hearer) {
    if holder == place || holder == () { return place_phrase(place); }
    let name = this._name_for(holder, hearer, "them");
    if instance_of(holder, "person") { return `with ${name}`; }
    if instance_of(holder, "supporter") { `on ${name}` } else { `in ${name}` }
}

private fn place_phrase(place) { current_narrator()._place_phrase(place) }

private fn place_called(place) { current_narrator()._place_called(place) }

private fn has_capital(name) { name[0] != name[0].to_lower() }

private fn pronoun_for(person) { (if exists(person) { current_narrator().pronoun_of(person) }) ?? "they" }
