//! Miss Vane, the niece, who will inherit the sapphire if she waits long enough.

import "suspect";

class("niece", "suspect", #{ pronoun: "she" });

/// She is enjoying herself.
fn niece.choices(asker) {
    [
        #{ text: "Do you like it here?", reply: "I have the boat trains to Paris by heart.", once: true },
        #{ text: "Who gets the sapphire?", reply: "I do, in the end. But we are a long-lived family.", once: true },
        this.alibi("Drifting from room to room. It is all there is to do."),
    ]
}

/// What she says when she is caught.
fn niece.confession() { "It was going to be mine anyway. I was only being early." }

install_object(make_niece("Miss Vane", #{
    aliases: ["niece"], description: "Last year's dress, worn as if it were next year's.",
    topics: #{ Paris: "A room, a stove and some paints. It would take four hundred pounds." },
    reactions: #{ theft: #{ reply: "At last, something has happened.", when: "knows_of_theft" } },
    routine: #{ "19:00": #{ at: the("Drawing Room") }, "21:00": #{ at: the("Conservatory") } },
}), the("Drawing Room"));
