//! A person who offers a numbered menu to whoever talks to them. Override `choices`.

import "listener";

/// `patience` is how many ticks the talker will stay for an answer, when there is somewhere else to be.
class("talker", "listener", #{ patience: 3, _menus: table(), _used: table(), _waiting: 0 });

const FIELDS = ["text", "reply", "once", "when", "then"];

sentences(#{ menu_choice: "  {number}) {text}", choice_lapsed: "The moment for that has passed", parting: "Goodbye." });

/// What `asker` can say now: a list of `#{ text, reply, once, when, then }`. All but `text` are optional.
/// With `once: true` a choice goes when it has been used. `when` names a method that says whether it is on offer.
/// `then` names a method to run after the reply, and a list that this answers is the next menu.
fn talker.choices(asker) { [] }

/// The choices on the menu that `asker` has been offered, or `[]`.
fn talker.menu_for(asker) { this._menus[asker]?.choices ?? [] }

/// Whether `asker` has ever picked the choice with this `text`.
fn talker.has_heard(text, asker) { [asker, text] in this._used }

/// Has `asker` pick from their menu, by its number from 1.
fn talker.choose(asker, number) {
    if refused(this.why_not_choose(asker, number), asker) { return false; }
    let choice = this.menu_for(asker)[number_in(number) - 1];
    this.end_conversation(asker);
    this._used[[asker, choice.text]] = true;
    asker._say_as(this, choice.text);
    let next = this._give_answer(choice, asker);
    if !exists(this) || !exists(asker) || asker.location() != this.location() || next == false { return true; }
    let is_follow_up = type_of(next) == "array";
    this._offer(asker, if is_follow_up { next } else { this.choices(asker) }, is_follow_up);
    true
}
verb("talker.choose", "choose {number:text} for {this}", #{ listed: false });

/// Why `asker` cannot pick that, or `()`.
fn talker.why_not_choose(asker, number) {
    let menu = this._menus[asker];
    if menu == () || asker.location() != this.location() { return sentence("choice_lapsed", asker); }
    if number_in(number) !in 1..=menu.choices.len() {
        return sentence("no_such_choice", asker, #{ last: menu.choices.len() });
    }
    // The world may have changed since the menu was shown.
    let choice = menu.choices[number_in(number) - 1];
    let current = if menu.is_follow_up { menu.choices } else { this.choices(asker) };
    if !this._on_offer(current, asker).some(|it| it.text == choice.text) { sentence("choice_lapsed", asker) }
}

/// Takes away the menu that `asker` has been offered. So does a `then` that answers `false`.
fn talker.end_conversation(asker) {
    this._menus.remove(asker);
    if this._menus.is_empty() { this._waiting = 0; }
}

/// Ends the conversation that the person is having, if there is one.
fn person.goodbye() {
    this._menu_partner()?.end_conversation(this);
    this.say(sentence("parting", this))
}
verb("person.goodbye", ["goodbye", "bye", "farewell"], #{ listed: false });

/// A look around shows an open menu again.
fn talker.on_seen(person) {
    super.on_seen(person);
    if is_played(person) { this.tell_menu(person, this.menu_for(person)); }
}

/// Shows `asker` a menu. Override it to set one out differently.
fn talker.tell_menu(asker, choices) {
    for (choice, i) in choices {
        narrate_privately(asker, sentence("menu_choice", asker, #{ number: i + 1, text: choice.text }));
    }
}

/// Loses a little patience.
fn talker.clock_tick() {
    super.clock_tick();
    if exists(this) && this._waiting > 0 { this._waiting -= 1; }
}

private fn number_in(number) { if type_of(number) == "i64" { number } else { number_meant(spoken(number)) ?? 0 } }

// With no choices, a talker has topics like anyone.
fn talker._open_conversation(asker) {
    if !this._offer(asker, this.choices(asker), false) { super._open_conversation(asker); }
}

// Answers whether there was anything to offer.
fn talker._offer(asker, choices, is_follow_up) {
    let choices = this._on_offer(choices, asker);
    asker._menu_partner()?.end_conversation(asker);
    if choices.is_empty() { return false; }
    this._menus[asker] = #{ choices: choices, is_follow_up: is_follow_up };
    this._waiting = this.patience;
    if is_played(asker) || current_player() == () { this.tell_menu(asker, choices); }
    true
}

fn talker._on_offer(choices, asker) {
    if type_of(choices) != "array" { throw `a menu is a list of choices, not ${in_words(choices)}`; }
    let me = this;
    for choice in choices { check_choice(choice); }
    choices.filter(|it| !(it.once == true && me.has_heard(it.text, asker)) && me._is_on_offer(it, asker))
}

private fn check_choice(choice) {
    if type_of(choice) != "map" || type_of(choice.text) != "string" {
        throw `a choice is a map such as #{ text: "Hello", reply: "Good day." }, not ${in_words(choice)}`;
    }
    for field in choice.keys() {
        if field !in global::FIELDS { throw `a choice has no "${field}"; it can have ${joined(global::FIELDS, ", ")}`; }
        if field in ["when", "then"] && type_of(choice[field]) !in ["string", "()"] {
            throw `a choice's "${field}" is the name of a method, in quotes`;
        }
    }
}

fn talker._has_menu_for(asker) { asker in this._menus }

fn talker._sends_for_menu(asker) {
    let me = this;
    this.menu_for(asker).map(|choice, i| #{
        receiver: me, message: "choose", args: [asker, i + 1], nouns: #{ "this": me, number: i + 1 },
        command: `${i + 1}) ${choice.text}`, is_choice: true,
    })
}

fn talker._detains(person) { person == this && this._waiting > 0 || super._detains(person) }

// A conversation ends when either of the two leaves.
fn talker._perceive(event) {
    super._perceive(event);
    if this._menus.is_empty() || event.what !in ["leave", "arrive"] { return; }
    for asker in this._menus.keys() {
        if !exists(asker) || asker.location() != this.location() { this.end_conversation(asker); }
    }
}

fn talker._mind() {
    let lines = [];
    for asker in this._menus.keys() { lines += this.menu_for(asker).map(|it| `to ${name_of(asker)}: ${it.text}`); }
    super._mind() + [["menu"] + if lines.is_empty() { ["none is open"] } else { lines }]
}
