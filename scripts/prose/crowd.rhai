//! Narration in a served world, where most hearers are bystanders who would be told the same words.
//! Those words are found once.

import "events";

/// Tells each of the `hearers` of an `event`, as the closure `wording` words it with their narrator.
fn narrate_to_crowd(hearers, event, wording) {
    let concerned = table();
    for part in (event.parts?.values() ?? []) + [event.actor] {
        for it in if type_of(part) == "array" { part } else { [part] } {
            if is_object(it) { concerned[it] = true; }
        }
    }
    let usual_text = ();
    for hearer in hearers {
        if hearer != () && hearer == event.except { continue; }
        let is_bystander = if hearer == () {
            !has_users_methods(narrator_of(()))
        } else {
            concerned[hearer] == () && hearer._player()._has_usual_voice()
        };
        let text = if is_bystander && usual_text != () { usual_text } else { wording.call(narrator_of(hearer)) };
        if is_bystander { usual_text = text; }
        if text != "" { narrate_to(hearer, text, event.place); }
    }
}

fn player._has_usual_voice() { this._has_usual_voice }

// A world's own narrator, or a person's own names for things, may tell each hearer something else.
fn player._note_voice() {
    let is_stock = !has_users_methods(this.narrator) && class_of(this.narrator) == "story_narrator";
    this._has_usual_voice = is_stock && !has_users_method(this.person, "word_for", 1);
}

// Only its player makes a character speak, or else the host at a prompt, who is no `sender`.
fn person._say_to_crowd(stuff, sender) {
    if sender != () && is_played(this) && this != current_player() { return "nuf-said"; }
    let me = this;
    narrate_to_crowd(hearers(), #{ actor: me, place: me }, |narrator| narrator.word_speech(me, stuff));
    this._be_heard(stuff);
    "nuf-said"
}
