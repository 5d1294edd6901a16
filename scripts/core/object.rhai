//! The root of every class: something with a name, that can speak.

class("object", #{ _protocol_states: #{}, _protocol_pasts: #{} });

const THIRD_PERSON = #{
    am: "is", are: "is", were: "was", have: "has", "do": "does", "don't": "doesn't",
    see: "sees", need: "needs", know: "knows", want: "wants", keep: "keeps", get: "gets",
};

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
fn called(object) { current_player()?.word_for(object) ?? usual_word_for(object) }

/// The name of something, which in a story has its article.
fn usual_word_for(object) { if is_story() && is_object(object) { definite_name(object) } else { spoken(object) } }

/// Says why something will not be done, and answers `false`. Unless the player asked, the speaker is refused.
fn refuse(reason) {
    narrate(retold(reason, if sender() != current_player() { speaker() }));
    false
}

/// Gives the reason, if there is one, and answers whether there was. A `why_not_` message supplies it.
fn refused(reason) { reason != () && !refuse(reason) }

/// As `refused(reason)`, but it is `person` who is refused, and it is heard where they are.
fn refused(reason, person) {
    if reason != () { narrate(retold(reason, person), person); }
    reason != ()
}

/// The reason why `who` is refused, worded for the player who hears it.
private fn retold(reason, who) {
    if type_of(reason) == "bool" { throw `a why_not_ method answers a reason as text, or () to allow; not ${reason}`; }
    let player = current_player();
    if player == () { return if is_story() { as_sentence(spoken(reason)) } else { reason }; }
    let is_someone_else = who != player && instance_of(who, "person") && !is_story();
    player.retell(if is_someone_else { in_third_person(spoken(reason), who.name()) } else { reason })
}

/// For a reason that a script wrote with the player in mind: puts `name` for each "I" and "you".
/// One that still does not say who is meant gets the name in front.
private fn in_third_person(reason, name) {
    let pronouns = #{ i: name, you: name, me: name, my: `${name}'s`, your: `${name}'s` };
    let words = reason.split(" ");
    let told = words;
    for (word, i) in words {
        let bare = word;
        for mark in ".,;:!?" { bare.remove(mark); }
        if bare.to_lower() !in pronouns { continue; }
        told[i] = pronouns[bare.to_lower()] + word.sub_string(bare.len());
        let verb = if words.get(i + 1) == "already" { i + 2 } else { i + 1 };
        let agreed = global::THIRD_PERSON[words.get(verb) ?? ""];
        if agreed != () && word in ["I", "You", "you"] { told[verb] = agreed; }
    }
    let text = joined(told, " ");
    let is_named = ` ${text} `.to_lower().contains(` ${name} `.to_lower());
    if told != words || is_named { text } else { `${name} is refused: ${text}` }
}

/// Why `value` will not do where an object of some class is needed, as the end of a sentence.
fn not_one(value) {
    let is_a_name = type_of(value) == "string" && exists(value);
    if !is_a_name { return `${spoken(value)} is not one`; }
    `"${value}" is only text; for the object of that name, write the("${value}")`
}
