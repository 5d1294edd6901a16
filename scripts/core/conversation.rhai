//! Conversation by topic. A person's `topics` slot maps each topic to its answer.

import "person";

const GREETINGS = ["hello", "hi", "hey", "greetings", "good morning", "good afternoon", "good evening", "good day"];
const REFLEXIVES = ["herself", "himself", "themselves", "yourself"];

/// What the person can be asked about.
fn person.topics() { this.topics.keys() }

/// Gives the person an answer for `topic`.
fn person.learn_topic(topic, answer) { this.topics[topic] = answer; }

/// Answers `asker`. A subclass overrides this for an answer that depends on the moment.
fn person.discuss(topic, asker) {
    this.say(this.topics[topic] ?? this._word_unlisted(topic, asker));
}

/// Answers for what is not among the `topics`, which are never offered. It is a map whose keys list words, such as
/// "boat, rower". The key "myself" is for a question about the person.
fn person.unlisted_topics() { #{} }

fn person._word_unlisted(topic, asker) {
    let subject = this._topic_in_own_words(topic, asker);
    this._unlisted_answer(subject) ?? sentence("know_nothing", this, #{ topic: subject })
}

// The answer whose key has the most of the words, or `()`.
fn person._unlisted_answer(subject) {
    let wanted = words_in(spoken(subject));
    let answers = this.unlisted_topics();
    let best = ();
    let most = 0;
    for key in answers.keys() {
        for words in key.split(",").map(|it| plain_words(it)) {
            if words.len() <= most || !words.all(|word| word in wanted) { continue; }
            best = answers[key];
            most = words.len();
        }
    }
    best
}

// Pronouns are turned round, and a person's name gets its capitals.
fn person._topic_in_own_words(topic, asker) {
    if type_of(topic) != "string" { return topic; }
    if topic in global::REFLEXIVES || same_name(topic, this.name()) { return "myself"; }
    if topic in ["me", "myself"] { return "you"; }
    let typed = as_typed_by(asker, topic);
    if typed != typed.to_lower() { return typed; }
    for person in objects("person") {
        let name = person.name();
        if name.to_lower() == typed { return name; }
        let word = name.split().find(|it| it.to_lower() == typed);
        if word != () { return word; }
    }
    typed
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
    let topic = topics.find(|it| plain_words(it) == wanted) ?? topics.find(|it| shares_words(plain_words(it), wanted));
    // Her "my husband" is the asker's "your husband" or "her husband".
    let is_possessive = wanted.len() > 1 && wanted[0] in ["her", "his", "their", "your"];
    topic ?? if is_possessive { topics.find(|it| shares_words(plain_words(it), wanted.extract(1))) }
}

/// Says some words to someone who is here. A greeting opens a conversation, and a topic gets its answer.
fn person.say_to(words, person) {
    if refused(this.why_not_say_to(words, person), this) { return false; }
    this._say_as(person, words);
    if exists(person) { person._be_addressed(spoken(words), this); }
    true
}

/// Why the person cannot say anything to `person`, or `()`.
fn person.why_not_say_to(words, person) {
    let is_for_player = is_served() && is_played(person) && person != this && this.can_reach(person);
    if !is_for_player { this.why_not_talk_to(person) }
}

fn person._be_addressed(words, speaker) {
    if is_served() && is_played(this) { return; }
    if joined(words_in(words), " ") in global::GREETINGS {
        return if is_played(speaker) { speaker._go_on_to("talk_to", #{ person: this }) } else { speaker.talk_to(this) };
    }
    let topic = if !words_in(words).is_empty() { this._topic_like(words) };
    if topic == () && this._unlisted_answer(words) != () { topic = words; }
    if topic == () { return recount(this, "give_no_reply"); }
    if !is_played(speaker) { return this.discuss(topic, speaker); }
    speaker._go_on_to("ask_about", #{ person: this, topic: topic });
}

// What a player says may come to another verb, which is then done under its own rules.
fn person._go_on_to(message, nouns) {
    let args = [nouns.person] + if "topic" in nouns { [nouns.topic] } else { [] };
    let outer = #{ actor: this, thing: nouns.person, place: this.location() };
    sole_instance("rulebook")._attempt_for(outer, #{ receiver: this, message: message, args: args, nouns: nouns });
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
    if is_served() && is_played(this) && is_played(person) && person != this {
        return sentence("speaks_for_self", this, person);
    }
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
