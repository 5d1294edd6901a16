//! The Ashcombe Sapphire: a country-house theft that differs by seed. `askworld play mystery` begins it.
//!
//! `map` lays out the house and `props` and `scenery` furnish it. `plot` throws the dice.
//! `detective` is the player, and `opinions` has what people say when they have seen nothing.
//! The cast is `butler`, `major`, `niece`, `maid`, `aunt` and `sergeant`, who build on `resident` and `suspect`.

import "detective";
import "hints";
import "plot";
import "scenery";

story("you");
set_time_of_day("19:00", 2);
title_page("The Ashcombe Sapphire", #{
    opening: "Lady Ashcombe has gone to town, and left you a note. \"*Somebody in my house means to have my sapphire.\n"
        + "It is Crane, or the Major, or my niece. Come to dinner, let them try, and tell me which.*\"\n\n"
        + "(Talk to people, and ask them about each other and about things. When you are sure, **accuse** someone.)",
    about: "A country-house theft. The thief, the plan and the hiding place change from game to game, and people\n"
        + "know only what they have seen or been told. Try: [talk to dot](), ask dot about the lantern, accuse crane.",
    max_score: 100, headline: "A country-house mystery", markdown: true, cover: "cover.svg", language: "en-GB",
    ifid: "E4A0D6B9-1C57-4E83-A2F1-68B3C09D5E74",
});
reword(#{ know_nothing: "I can tell you nothing about {topic}." });
