//! Mrs Orrin, who knows everything that the player needs to.

import "map";

class("widow", "person", #{ pronoun: "she" });

/// What she will answer, but does not bring up.
fn widow.unlisted_topics() {
    #{
        "myself, ada, orrin, name": "Ada Orrin. I keep the house until he is back. It has been a long evening.",
        "ghost, dead, death, alive, died": "I do not care for that word, dear. I am *waiting*.",
        "man, boat, rower, oars, tom": "That is my Tom. He rows and rows, and cannot find the gap without the light.",
        "grave, graves, headstone, headstones, slate, footprints": "I am the one on the left. The key is by me.",
        "door, tower, lighthouse, lock": "I locked it, after. The key is under the slate, by the graves.",
        "lantern": "Take it, and light it before you go below. I trimmed it for you.",
        "fog, sea, reef, weather, wind, storm, rock, island": "It was just like this, that night. It always is.",
        "logbook, log, clock, news, wreck, night": "I rang, and there was no light. It is all in the log.",
        "tea, kettle, stove, table, cups, food, supper": "We shall have it when he is in, and not before.",
        "chalk, marks, barrels, store": "One for each night. I do not like to lose count.",
        "chest, coat, loft, gallery": "His oilskin is in the chest, up the ladder. You will want it on the gallery.",
        "you, keeper, help, do": "You have come to light the lamp, dear. And then to ring him home.",
    }
}

/// To show her a thing is to ask about it.
fn widow.instead_of_show(action) { action.other == this && action.actor.ask_about(this, action.thing.name()) }

/// The one piece of news that she wants.
fn widow.instead_of_ask_about(action) {
    let is_of_lamp = words_in(action.topic).some(|word| word in ["lamp", "light"]);
    if is_of_lamp && the("great lamp").gives_light() { "\"I saw it on the fog. Now the bell, dear. Call him in.\"" }
}

let widow = make_widow("Mrs Orrin", #{
    aliases: ["ada", "woman", "widow", "wife", "lady", "ghost"],
    description: "A small woman in grey, listening. I can see the back of her chair rather well.",
    replies: #{
        touch: "My hand finds only cold air, and the chair.", ask_for: "\"I can hand you nothing, dear. Ask.\"",
    },
    topics: #{
        "my husband Tom": "He has only gone for oil. He would come straight in, if he could see the way.",
        "the tower key": "I took it with me, when I went. Lift the slate. You will not be disturbing anyone.",
        "the light": "It wants filling. There is oil below, but take the lantern. I never liked that store.",
        "the oil": "Under the tower. It washed up the morning after, with the cap still on.",
        "the great lamp": "Fill it and light it, that is all. My hands go through the can.",
        "the bell": "Light *first*, then bell. I did it the other way. Do not *you* do it the other way.",
        "the oilskin": "In his chest, up the ladder. You will want it on the gallery.",
    },
});
install_object(widow, the("The Kitchen"));
