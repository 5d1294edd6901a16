//! Something that is seen but out of reach, and so is whatever is on or in it. Put it before another parent:
//! `class("sentry", ["distant", "person"])`. The moon is `distant_scenery`.

import "play/rules";
import "scenery";

class("distant", "physical_object");
class("distant_scenery", ["distant", "scenery"]);

const DONE_FROM_AFAR = ["ask_about", "choose", "examine", "listen", "say_to", "talk_to", "tell_about", "wave"];

sentences(#{ too_far: "{Thing} [be] out of reach" });

/// Whether `person` can touch it after all, as from the top of a ladder.
fn distant.is_within_reach(person) { false }

/// Whether an `action` needs no touch. That includes any verb for which it has a rule or a reply of its own.
fn distant.is_done_from_afar(action) {
    let replies = sole_instance("everyday_responder").replies_of(this);
    let has_rule = has_users_method(this, `instead_of_${action.verb}`, 1);
    let is_target = action.verb == "throw" && action.other == this;
    action.verb in global::DONE_FROM_AFAR || action.verb in replies || has_rule || is_target
}

fn distant._why_too_far(object, action) {
    let is_allowed = this.is_within_reach(action.actor) || is_within(action.actor, this);
    let judge = if instance_of(object, "distant") { object } else { this };
    if !is_allowed && !judge.is_done_from_afar(action) { sentence("too_far", action.actor, object) }
}

// Whatever is on or in something distant is as far off.
fn rulebook._why_out_of_reach(actor, send) {
    for noun in (send.nouns ?? #{}).values().filter(|it| instance_of(it, "physical_object")) {
        let distant = if instance_of(noun, "distant") { noun } else { holder_of(noun, "distant") };
        let reason = distant?._why_too_far(noun, this.action_for(actor, send));
        if reason != () { return reason; }
    }
}
