//! A person who perceives what happens nearby, remembers it, answers questions about it, and passes news on.
//! `witness/observer` has the memory, and `witness/wording` the prose.

import "listener";
import "witness/observer";
import "witness/wording";

/// A gossip tells other witnesses its news unasked.
class("witness", ["observer", "listener"], #{ is_gossip: false });

// How many events one answer tells, and how many subjects `talk to` offers.
const MOST_TOLD = 3;
const MOST_SUBJECTS = 6;

sentences(#{ tell_news: "{Hearer}! {news}", no_news: "I have seen nothing new." });

/// Answer `false` to keep an event from `hearer`. Where something was seen comes as `what: "see"`, with the `thing`,
/// and as `who` the person who had it or was seen.
fn witness.will_tell(event, hearer) { true }

/// Learns of an event from `teller`, unless it is known already.
fn witness.hear_of(event, teller) { if !this.knows_of(event) { this.remember(event + #{ source: teller }); } }

/// Tells `hearer` of an event, aloud. A hearer who is a witness remembers it, and who told them.
fn witness.tell_of(event, hearer) {
    let parts = #{ hearer: hearer.name(), news: this.word_event(event, hearer) };
    this._say_as(hearer, sentence("tell_news", this, parts));
    if instance_of(hearer, "witness") { hearer.hear_of(event, this); }
}

/// Tells `hearer` the latest news that they do not know yet. Answers whether there was any.
fn witness.share_news(hearer) {
    let events = this._tellable(hearer).filter(|it| it.who != hearer && it.source != hearer);
    let is_witness = instance_of(hearer, "witness");
    while !events.is_empty() {
        let event = events.pop();
        if !this.is_news(event) || is_witness && hearer.knows_of(event) { continue; }
        this.tell_of(event, hearer);
        return true;
    }
    false
}

/// Gossips, if it is a gossip.
fn witness.clock_tick() {
    if this.is_gossip && !is_played(this) { this._gossip(); }
    if exists(this) { super.clock_tick(); }
}

/// Adds those whom the latest news is about.
fn witness.topics() {
    let me = this;
    let asker = current_player();
    let topics = super.topics();
    let subjects = [];
    for event in this._tellable(asker).filter(|it| me.is_news(it)) {
        for it in [event.who, event.thing] {
            if exists(it) && it !in [this, asker] { subjects = subjects.filter(|old| old != it) + [it]; }
        }
    }
    let names = names_of(subjects.extract(max(0, subjects.len() - global::MOST_SUBJECTS)));
    topics + names.filter(|name| !topics.some(|it| same_name(it, name)))
}

/// Gives its own answer to a topic, if it has one, and says what it knows of the subject.
fn witness.discuss(topic, asker) {
    let subject = this._subject_called(topic, asker);
    let has_answer = topic in this._topics_for(asker);
    let wants_news = !has_answer && subject == () && topic == "news";
    if wants_news {
        if !this.share_news(asker) { this.say(this._unlisted_answer(topic) ?? sentence("no_news", this)); }
        return;
    }
    if has_answer || subject == () { super.discuss(topic, asker); }
    if subject == () || this._testify(subject, asker, has_answer) || has_answer { return; }
    super.discuss(if subject == this { "yourself" } else { this._name_for(subject, asker, "them") }, asker);
}

/// Learns what `teller` knows of the subject, if `teller` is a witness too.
fn witness.hear_about(topic, teller) {
    if instance_of(teller, "witness") {
        let subject = teller._subject_called(topic, this);
        if subject != () { teller._testify(subject, this, false); }
    }
    super.hear_about(topic, teller);
}

/// The latest few events that the witness would tell `asker` of a person, a thing or a place. News comes first.
fn witness.testimony_about(subject, asker) {
    let me = this;
    let events = this._tellable(asker).filter(|event| is_about(event, subject));
    let news = events.filter(|event| me.is_news(event));
    if news.is_empty() { news = events.filter(|event| event.what == "say" && event.to !in [me, asker]).extract(-1); }
    news.extract(max(0, news.len() - global::MOST_TOLD))
}

// Says it all as one speech, and passes it on. Answers whether there was anything to say.
fn witness._testify(subject, hearer, is_afterthought) {
    let me = this;
    let events = this.testimony_about(subject, hearer);
    let would_say_where = this.will_tell(this._sighting_as_event(subject), hearer) != false;
    let is_worth_saying = !is_afterthought || !events.is_empty();
    let whereabouts = if would_say_where && is_worth_saying { this.word_whereabouts(subject, hearer) };
    let lines = events.map(|event| me.word_event(event, hearer)) + [whereabouts];
    lines.retain(|line| line !in [(), ""]);
    if lines.is_empty() { return false; }
    this._say_as(hearer, joined(lines, " "));
    if !instance_of(hearer, "witness") { return true; }
    if whereabouts != () { hearer._note_sighting(subject, this.last_seen(subject) + #{ source: this }); }
    for event in events { hearer.hear_of(event, this); }
    true
}

private fn is_about(event, subject) {
    subject in [event.who, event.thing, event.other, event.from, event.to, event.place]
}

// Of all that the witness knows of, the one that the words name, or `()`.
fn witness._subject_called(topic, asker) {
    let words = plain_words(topic);
    if words.is_empty() { return; }
    if words in [["me"], ["myself"]] { return asker; }
    if words in [["you"], ["yourself"], ["himself"], ["herself"]] { return this; }
    let known = table();
    for event in this.recall() {
        for it in event.values() { if is_object(it) { known[it] = true; } }
    }
    for it in this._sightings.keys() + this.reachable() + [this] { known[it] = true; }
    let objects = known.keys().filter(|it| is_object(it));
    let named = sole_instance("noun_finder").objects_named(words, objects.filter(|it| exists(it)));
    // What has been eaten or burnt is still remembered.
    named.get(0) ?? objects.find(|it| !exists(it) && words.all(|word| word in words_in(name_of(it))))
}

fn witness._gossip() {
    for other in instances_among(this.surroundings(), "witness") {
        if !is_played(other) && this.share_news(other) { return; }
    }
}

fn witness._tellable(hearer) {
    let me = this;
    this.recall().filter(|event| me.will_tell(event, hearer) != false)
}

fn witness._sighting_as_event(subject) {
    let sighting = this.last_seen(subject) ?? #{};
    let who = [subject, sighting.holder].find(|it| instance_of(it, "person"));
    sighting + #{ what: "see", who: who, thing: subject }
}

fn witness._mind() {
    let me = this;
    let lines = this.recall().map(|event| `${event.time}: ${me.word_event(event, ())}`);
    super._mind() + [["memories, by tick"] + if lines.is_empty() { ["none"] } else { lines }]
}
