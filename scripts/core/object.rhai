//! The root of every class: something with a name, that can speak.

class("object", #{ _times_told: #{}, _protocol_states: #{}, _protocol_pasts: #{}, _failed_turns: 0 });

/// Runs once, when the object is made.
fn object.init() {}

/// The name that the object was made with.
fn object.name() { name_of(this) }

/// The name of the object's class.
fn object.class() { class_of(this) }

/// Whether the object is of class `kind`, or of a class that inherits from it.
fn object.is_a(kind) { instance_of(this, kind) }

/// Whether the object has a method for `message`.
fn object.responds_to(message) { has_method(this, message) }

/// Says some text, or the items of a list with spaces between.
fn object.say(stuff) {
    let words = spoken(stuff);
    if words != "" { narrate(words); }
    "nuf-said"
}

fn object._say_as(manner, stuff) { this.say(stuff) }

/// A plain object has no body, so it is installed without going anywhere.
fn object.install(place) { "installed" }

/// Takes a turn. An object on the clock is sent this at every tick.
fn object.clock_tick() {}

/// Hears of something that happened nearby. `event` has `what`, `who`, and perhaps `thing` and `to`.
fn object.notice(event) {}

/// Stuff as it sounds aloud: an object is its name, and a list is its items.
fn spoken(stuff) {
    if is_object(stuff) { return stuff.name(); }
    let kind = type_of(stuff);
    if kind == "string" { return stuff; }
    if kind != "array" && kind != "vector" { return in_words(stuff); }
    let words = [];
    for item in stuff { words.push(spoken(item)); }
    joined(words, " ")
}

/// The items of a list as one text, with `separator` between them.
fn joined(items, separator) {
    let text = "";
    for (item, i) in items { text += if i == 0 { `${item}` } else { `${separator}${item}` }; }
    text
}

/// The name of each object in a list.
fn names_of(objects) { objects.map(|it| it.name()) }

/// What to call something in a reason to refuse: its name, in the manner of whoever is being played.
fn called(object) { current_narrator().called(object) }

/// Says why something will not be done, and answers `false`. Unless the player asked, the speaker is refused.
fn refuse(reason) {
    tell_refusal(reason, if sender() != current_player() { speaker() }, ());
    false
}

/// Gives the reason, if there is one, and answers whether there was. A `why_not_` message supplies it.
fn refused(reason) { reason != () && !refuse(reason) }

/// As `refused(reason)`, but it is `person` who is refused, and it is heard where they are.
fn refused(reason, person) {
    if reason != () { tell_refusal(reason, person, person); }
    reason != ()
}

/// Tells those at `place` why `who` is refused. A player's own refusal is nobody else's business.
private fn tell_refusal(reason, who, place) {
    if type_of(reason) == "bool" { throw `a why_not_ method answers a reason as text, or () to allow; not ${reason}`; }
    let person = if instance_of(who, "person") { who } else { current_player() };
    for hearer in hearers(place) {
        if hearer != person && is_played(person) { continue; }
        narrate_to(hearer, narrator_of(hearer).word_refusal(reason, who), place);
    }
}

/// Why `value` will not do where an object of some class is needed, as the end of a sentence.
fn not_one(value) {
    let is_a_name = type_of(value) == "string" && exists(value);
    if !is_a_name { return `${spoken(value)} is not one`; }
    `"${value}" is only text; for the object of that name, write the("${value}")`
}
