//! Sergeant Budd finishes his supper first. Then he solves the case, unless the player has.

import "people/constable";
import "resident";

class("sergeant", ["constable", "resident"], #{ pronoun: "he", has_chatted: false });

const TICKS_AT_SUPPER = 60;
const CHAT = ["Any more of that pie, Dot?", "That's the old lady's. She's had a bad day at Kempton.", "At ninety?"];

/// Chats while he eats, and in the end gets up.
fn sergeant.clock_tick() {
    if !this.has_chatted && this.can_see(the("Dot")) && this.can_see(the("detective")) {
        this.has_chatted = true;
        this.chat_with(the("Dot"), global::CHAT);
    }
    if the("case").age() == global::TICKS_AT_SUPPER {
        announce("A chair scrapes in the kitchen. Sergeant Budd has finished his supper, and is on the case.");
        this.investigate(the("sapphire"));
    }
    super.clock_tick();
}

/// The crime is to have had the sapphire, and nothing is a crime during supper.
fn sergeant.is_crime(event) { this.inquiry() != () && event.thing == this.inquiry() && event.who.is_a("suspect") }

/// The player has been too slow.
fn sergeant.on_arrest(suspect, crimes) {
    the("detective").lose_game(`Sergeant Budd has arrested ${suspect.name()}. It is his name that is in the papers.`);
}

/// He is in no hurry.
fn sergeant.choices(asker) {
    [#{ text: "Will you investigate?", reply: "Give me two hours to finish this pie.", when: "knows_of_theft" }]
}

install_object(make_sergeant("Sergeant Budd", #{
    aliases: ["constable", "policeman"], description: "He called about a dog licence, and was offered pie.",
}), the("Kitchen"));
