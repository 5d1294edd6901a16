//! Major Pike, who came for a weekend in March.

import "suspect";

class("major", "suspect", #{ pronoun: "he" });

/// He blusters.
fn major.choices(asker) {
    [
        #{ text: "Which regiment, Major?", reply: "You wouldn't know it. Disbanded.", once: true },
        #{ text: "Do you play cards?", reply: "Constantly. My luck is bound to turn.", once: true },
        this.alibi("Stretching my legs. Is that a crime?"),
    ]
}

/// What he says when he is caught.
fn major.confession() { "A debt of honour, you see. I could think of no other way to pay it." }

install_object(make_major("Major Pike", #{
    description: "A fine moustache, and a pale band where his watch used to be.",
    topics: #{ debts: "A gentleman has no debts. He has correspondence." },
    reactions: #{ theft: #{ reply: "Disgraceful. Was it insured?", when: "knows_of_theft" } },
    routine: #{ "19:00": #{ at: the("Billiard Room") }, "21:00": #{ at: the("Drawing Room") } },
}), the("Billiard Room"));
