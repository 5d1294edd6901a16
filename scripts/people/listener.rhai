//! A person who can be told things and spoken to, and whose topics may have conditions.
//! A `witness` and a `talker` are both listeners.
//!
//! An answer in `topics`, or in `reactions` to being told, is text or `#{ reply, when, then }`. `when` names a method
//! that says whether it is on offer, and `then` one to run afterwards. Each may take the other person.

class("listener", "person", #{ reactions: #{}, _chat: () });

sentences(#{
    tell_about: "{Actor} [tell] {thing} about {topic}.",
    plain_tell_about: "Listen, {thing}: about {topic}...",
    ask_about: "{Actor} [ask] {thing} about {topic}.",
    plain_ask_about: "Tell me about {topic}, {thing}.",
    acknowledge: "I see.",
});

/// What the player can ask about now.
fn listener.topics() { this._topics_for(current_player()) }

fn listener._topics_for(asker) {
    let me = this;
    let answers = this.topics;
    answers.keys().filter(|topic| me._is_on_offer(answers[topic], asker))
}

/// Answers `asker`, if the topic is on offer to them.
fn listener.discuss(topic, asker) {
    let answer = this.topics[topic];
    if answer != () && this._is_on_offer(answer, asker) { return this._give_answer(answer, asker); }
    this.say(this._word_unlisted(topic, asker));
}

/// Has `person` tell the listener about a topic.
fn listener.tell_about(person, topic) {
    if refused(this.why_not_tell_about(person, topic), person) { return false; }
    if !is_played(person) { recount(person, "tell_about", #{ thing: this, topic: spoken(topic) }); }
    this.hear_about(spoken(topic), person);
    true
}
verb("listener.tell_about", "tell {this} about {topic}", #{ listed: false });

/// Why `person` cannot tell the listener anything, or `()`.
fn listener.why_not_tell_about(person, topic) { person.why_not_talk_to(this) }

/// Answers being told about a topic, from `reactions`.
fn listener.hear_about(topic, teller) {
    let me = this;
    let reactions = this.reactions;
    let wanted = plain_words(topic);
    let is_meant = |it| plain_words(it).all(|word| word in wanted) || wanted.all(|word| word in plain_words(it));
    let known = reactions.keys().find(|it| is_meant.call(it) && me._is_on_offer(reactions[it], teller));
    if known == () { this.say(sentence("acknowledge", this)); } else { this._give_answer(reactions[known], teller); }
}

/// Answers `words` that `speaker` has addressed to the listener.
fn listener.reply_to(words, speaker) { super._be_addressed(words, speaker) }

fn listener._be_addressed(words, speaker) { this.reply_to(words, speaker) }

/// Has a conversation with `partner`: they say the `lines` by turns, one a tick, for as long as they are together.
fn listener.chat_with(partner, lines) {
    if !instance_of(partner, "person") { throw `only a person can be chatted with, and ${not_one(partner)}`; }
    this._chat = if !lines.is_empty() { #{ speaker: this, hearer: partner, lines: lines } };
}

/// Whether the listener is in the middle of a chat.
fn listener.is_chatting() { this._chat != () }

/// Goes on with a chat.
fn listener.clock_tick() {
    if this._chat != () { this._say_next_line(); }
    if exists(this) { super.clock_tick(); }
}

/// Nobody wanders off in the middle of a sentence.
fn listener.wander() { !this._is_detained() && super.wander() }

fn listener._say_next_line() {
    let chat = this._chat;
    let is_together = exists(chat.speaker) && exists(chat.hearer) && chat.speaker.location() == chat.hearer.location();
    let rest = if is_together { chat.lines.extract(1) } else { [] };
    this._chat = if !rest.is_empty() { #{ speaker: chat.hearer, hearer: chat.speaker, lines: rest } };
    if is_together { chat.speaker._say_as(chat.hearer, chat.lines[0]); }
}

fn listener._detains(person) { this._chat != () && person in [this._chat.speaker, this._chat.hearer] }

fn listener._is_on_offer(answer, asker) {
    type_of(answer) != "map" || answer.when == () || this._ask_own(answer.when, asker) == true
}

fn listener._give_answer(answer, asker) {
    if type_of(answer) != "map" { return this._say_as(asker, answer); }
    if answer.reply != () { this._say_as(asker, answer.reply); }
    if answer.then != () { this._ask_own(answer.then, asker) }
}

// Sends a message that an author has named, with the other person if its method takes one.
fn listener._ask_own(message, asker) {
    if !has_users_method(this, message, 1) { return ask(this, message); }
    // With nobody played, there is nobody for a condition to be about.
    if asker != () { ask(this, message, asker) }
}
