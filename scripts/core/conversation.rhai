//! Conversation by topic. A person's `topics` slot maps each topic to its answer.

import "person";

const GREETINGS = ["hello", "hi", "hey", "greetings", "good morning", "good afternoon", "good evening", "good day"];

/// What the person can be asked about.
fn person.topics() { this.topics.keys() }

/// Gives the person an answer for `topic`.
fn person.learn_topic(topic, answer) { this.topics[topic] = answer; }

/// Answers `asker`. A subclass overrides this for an answer that depends on the moment.
fn person.discuss(topic, asker) {
    this.say(this.topics[topic] ?? sentence("know_nothing", this, #{ topic: as_typed_by(asker, topic) }));
}

// A script is given a topic in lower case, so the capitals are taken from the player's line.
private fn as_typed_by(asker, topic) {
    let line = if instance_of(asker, "person") { asker._player()?.last_command() };
    if type_of(topic) != "string" || line == () || line == line.to_upper() { return topic; }
    let found = line.to_lower().split_rev(topic, 2);
    if found.len() < 2 || line.to_lower().len() != line.len() { return topic; }
    line.sub_string(found[1].len(), topic.len())
}

/// Asks someone who is here about a topic. A part of the topic's name will do.
fn person.ask_about(person, topic) {
    if refused(this.why_not_ask_about(person, topic), this) { return false; }
    person.discuss(person._topic_like(topic) ?? spoken(topic), this);
    true
}
verb("person.ask_about", [
    "ask {person} about {topic}", "tell {person} about {topic}", "talk to {person} about {topic}",
]);

// The one of the person's topics that some words mean, or `()`.
fn person._topic_like(words) {
    let wanted = plain_words(spoken(words));
    let topics = this.topics();
    topics.find(|it| plain_words(it) == wanted) ?? topics.find(|it| shares_words(plain_words(it), wanted))
}

/// Says some words to someone who is here. A greeting opens a conversation, and a topic gets its answer.
fn person.say_to(words, person) {
    if refused(this.why_not_say_to(words, person), this) { return false; }
    this._say_as(person, words);
    if exists(person) { person._be_addressed(spoken(words), this); }
    true
}

/// Why the person cannot say anything to `person`, or `()`.
fn person.why_not_say_to(words, person) { this.why_not_talk_to(person) }

fn person._be_addressed(words, speaker) {
    if joined(words_in(words), " ") in global::GREETINGS { return speaker.talk_to(this); }
    let topic = if !words_in(words).is_empty() { this._topic_like(words) };
    if topic == () { recount(this, "give_no_reply"); } else { this.discuss(topic, speaker); }
}

/// Why the person cannot ask `person` about anything, or `()`.
fn person.why_not_ask_about(person, topic) { this.why_not_talk_to(person) }

/// Finds out what someone has to talk about.
fn person.talk_to(person) {
    if refused(this.why_not_talk_to(person), this) { return false; }
    person._open_conversation(this);
    true
}
verb("person.talk_to", ["talk to {person}", "talk with {person}", "speak to {person}", "greet {person}"]);

fn person._open_conversation(asker) {
    let topics = this.topics();
    if topics.is_empty() { recount(this, "offer_no_topics"); } else { current_narrator().tell_topics(this, topics); }
}

// The character who has offered this person a menu, or `()`.
fn person._menu_partner() {
    let me = this;
    let here = holder_of(this, "place");
    if here != () { contents_heeding(here, "_has_menu_for", 1).find(|it| it._has_menu_for(me)) }
}

// Whether a conversation keeps the person from walking off.
fn person._is_detained() {
    let me = this;
    let here = holder_of(this, "place");
    here != () && contents_heeding(here, "_detains", 1).some(|it| it._detains(me))
}

fn object._detains(person) {}

fn object._has_menu_for(asker) {}

// A send for each choice on the menu that this person has been offered, with the `command` that picks it.
fn person._menu_sends() { this._menu_partner()?._sends_for_menu(this) ?? [] }

fn object._sends_for_menu(asker) { [] }

/// Why the person cannot talk to `person`, or `()`.
fn person.why_not_talk_to(person) {
    if person !in other_people_at_place(this, this.location()) { sentence("cannot_talk_to", this, person) }
}

/// The words of a text in lower case, without punctuation or articles.
fn plain_words(text) { without_articles(words_in(text)) }

/// A list of words without "the" and its kin, unless there is nothing else. A last "a" is a letter, as in "form A".
fn without_articles(words) {
    let articles = ["the", "a", "an", "my", "some"];
    let meaningful = [];
    for (word, i) in words {
        if word !in articles || word == "a" && i == words.len() - 1 { meaningful.push(word); }
    }
    if meaningful.is_empty() { words } else { meaningful }
}

private fn shares_words(a, b) { a.all(|word| word in b) || b.all(|word| word in a) }
