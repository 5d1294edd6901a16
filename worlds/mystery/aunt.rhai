//! Aunt Maud sees everything in the library, and keeps it secret until she is persuaded.

import "resident";

class("aunt", "resident", #{ pronoun: "she", is_persuaded: false });

/// Whether she has agreed to talk.
fn aunt.is_persuaded() { this.is_persuaded }

/// She agrees to talk.
fn aunt.relent() {
    this.is_persuaded = true;
    award(10, "persuading Aunt Maud");
}

/// She was asleep, she says, to anyone but the police.
fn aunt.will_tell(event, hearer) { this.is_persuaded || hearer == the("Sergeant Budd") }

/// Nobody hides a jewel from a sleeping woman.
fn aunt.on_learn(event) {
    let is_thief = event.what == "arrive" && instance_of(event.who, "suspect") && is_within(the("sapphire"), event.who);
    if is_thief { this.remember(#{ what: "pocket", who: event.who, thing: the("sapphire") }); }
}

/// Whether `asker` has had her secret from Dot.
fn aunt.has_been_found_out(asker) { the("Dot").has_heard("What does she do up there?", asker) }

/// Her story, until she drops it.
fn aunt.choices(asker) {
    let reply = if this.is_persuaded { "Plenty. Ask me about the sapphire." } else { "I was asleep. I always am." };
    [#{ text: "What did you see?", reply: reply }, #{ text: "Is that a telephone?", reply: "No.", once: true }]
}

let plea = "Not a word to the family! Very well, I was awake, and waiting for the result. Ask me about the sapphire.";
install_object(make_aunt("Aunt Maud", #{
    aliases: ["old lady"], description: "Ninety, in a wing chair. A telephone cord runs under her rug.",
    reactions: #{ "her bookmaker": #{ reply: plea, when: "has_been_found_out", then: "relent" } },
}), the("Library"));
