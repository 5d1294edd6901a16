//! Mrs Orrin, who knows everything that the player needs to.

import "map";

class("widow", "person", #{ pronoun: "she" });

let widow = make_widow("Mrs Orrin", #{
    aliases: ["ada", "woman", "widow", "wife", "lady", "ghost"],
    description: "A small woman in grey, listening. I can see the back of her chair rather well.",
    topics: #{
        "her husband Tom": "He has only gone for oil. He would come straight in, if he could see the way.",
        "the tower key": "I took it with me, when I went. Lift the slate. You will not be disturbing anyone.",
        "the light": "It wants filling. There is oil below, but take the lantern. I never liked that store.",
        "the oil": "Under the tower. It washed up the morning after, with the cap still on.",
        "the great lamp": "Fill it and light it, that is all. My hands go through the can.",
        "the bell": "Light *first*, then bell. I did it the other way. Do not *you* do it the other way.",
        "the oilskin": "In his chest, up the ladder. You will want it on the gallery.",
    },
});
install_object(widow, the("The Kitchen"));
