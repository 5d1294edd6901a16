//! How a script tells what happens, so that each hearer gets it in their own words.

import "narrator";

/// Tells what `person` did, in the stock sentence called `name`. Outside a story the person says it aloud.
fn recount(person, name) { recount(person, name, (), ()) }

/// As `recount(person, name)`, about a `thing`, or about the parts in a map.
fn recount(person, name, thing) { recount(person, name, thing, ()) }

/// As `recount(person, name)`, about two things.
fn recount(person, name, thing, other) {
    current_narrator().tell_deed(person, name, thing, other);
    return;
}

/// Tells what `actor` did, in a template such as "{Actor} [sing].", which is filled afresh for each hearer.
fn narrate_phrased(template, actor) { narrate_phrased(template, actor, (), ()) }

/// As `narrate_phrased(template, actor)`, about a `thing`, or about the parts in a map.
fn narrate_phrased(template, actor, thing) { narrate_phrased(template, actor, thing, ()) }

/// As `narrate_phrased(template, actor)`, about two things.
fn narrate_phrased(template, actor, thing, other) {
    let narrator = current_narrator();
    let event = narrator._event(actor, (), narrator._parts(thing, other));
    event.template = template;
    narrate_event(event);
}

/// Tells an `event`, as `narrator.word_event` describes one, to all who are at its place but `event.except`.
fn narrate_event(event) {
    if is_served() { return narrate_to_crowd(hearers(event.place), event, |narrator| narrator.word_event(event)); }
    for hearer in hearers(event.place) {
        if hearer != () && hearer == event.except { continue; }
        let text = narrator_of(hearer).word_event(event);
        if text != "" { narrate_to(hearer, text, event.place); }
    }
}

/// As `narrate(text)`, but if `person` is played then no other player hears it.
fn narrate_privately(person, text) { privately(person, || narrate(text)); }

/// Narrates `text` where `witness` is, unless it has been reworded to nothing.
fn tell_sentence(text, witness) { if text != "" { narrate(text, witness); } }

/// A stock sentence about `thing` for its description to end with, and the space before it.
fn remark(name, thing) { remark(name, thing, #{}) }

/// As `remark(name, thing)`, with more parts in a map.
fn remark(name, thing, parts) {
    let text = sentence(name, (), #{ thing: thing } + parts);
    if text == "" { "" } else { " " + text }
}
