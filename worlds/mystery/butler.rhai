//! Crane, the butler, who has not been paid since Easter.

import "suspect";

class("butler", "suspect", #{ pronoun: "he" });

/// He answers what he is asked, and no more.
fn butler.choices(asker) {
    [
        #{ text: "How long have you been here?", reply: "Thirty years, of which twenty-nine were paid.", once: true },
        #{ text: "How is the sapphire kept?", reply: "In a safe, in the dark, behind a bookcase.", then: "on_safe" },
        this.alibi("Wherever I was wanted. One is not meant to be noticed."),
    ]
}

/// The follow-up.
fn butler.on_safe(asker) {
    [
        #{ text: "And the key?", reply: "Her ladyship hides it somewhere new each week. We all know where." },
        #{ text: "In the dark?", reply: "One would need the candle, or the lantern. So one would for the cellar." },
    ]
}

/// What he says when he is caught.
fn butler.confession() { "I had thought of it as arrears. Will that be all?" }

install_object(make_butler("Crane", #{
    aliases: ["butler"], description: "Long and grey. His cuffs have been turned twice.",
    topics: #{ dinner: "Dinner is delayed. It is generally for the best." },
    routine: #{ "19:00": #{ at: the("Hall") }, "19:30": #{ at: the("Dining Room") }, "21:00": #{ at: the("Pantry") } },
}), the("Hall"));
