//! Conversation by topic. A person's `topics` slot maps each topic to its answer.

import "person";

/// What the person can be asked about.
fn person.topics() { this.topics.keys() }

/// Gives the person an answer for `topic`.
fn person.learn_topic(topic, answer) { this.topics[topic] = answer; }

/// Answers `asker`. A subclass overrides this for an answer that depends on the moment.
fn person.discuss(topic, asker) {
    this.say(this.topics[topic] ?? sentence("know_nothing", this, #{ topic: topic }));
}

/// Asks someone who is here about a topic. A part of the topic's name will do.
fn person.ask_about(person, topic) {
    if refused(this.why_not_ask_about(person, topic), this) { return false; }
    let wanted = plain_words(spoken(topic));
    let exact = person.topics().find(|it| plain_words(it) == wanted);
    let known = exact ?? person.topics().find(|it| shares_words(plain_words(it), wanted));
    person.discuss(known ?? spoken(topic), this);
    true
}
verb("person.ask_about", [
    "ask {person} about {topic}", "tell {person} about {topic}", "talk to {person} about {topic}",
]);

/// Why the person cannot ask `person` about anything, or `()`.
fn person.why_not_ask_about(person, topic) { this.why_not_talk_to(person) }

/// Finds out what someone has to talk about.
fn person.talk_to(person) {
    if refused(this.why_not_talk_to(person), this) { return false; }
    let topics = person.topics();
    if topics.is_empty() {
        recount(person, "offer_no_topics");
    } else {
        current_narrator().tell_topics(person, topics);
    }
    true
}
verb("person.talk_to", ["talk to {person}", "talk with {person}", "speak to {person}", "greet {person}"]);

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
