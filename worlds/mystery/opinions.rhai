//! What each resident says of a subject when they have seen nothing that bears on it. The guilty say the same.

const SUBJECTS = #{
    crane: "crane, butler", pike: "major, pike", vane: "vane, niece", dot: "dot, maid",
    maud: "maud, aunt, old lady", budd: "budd, sergeant, police, policeman", lady: "ashcombe, ladyship, note",
    sapphire: "sapphire, jewel, gem", theft: "theft, thief, robbery, crime, scream, steal, stole, who did",
    alibi: "whereabouts, alibi, evening", safe: "safe, key, strongroom, lever, bookcase",
    money: "money, debts, debt, wages, bills, cards", racing: "kempton, telephone, phone, bookmaker, racing",
};

const OPINIONS = #{
    Crane: #{
        myself: "I am the butler. There is very little else.", pike: "The Major came for a weekend. In March.",
        vane: "Miss Vane has expectations, and a dressmaker.", dot: "Dot dusts wherever there is a keyhole.",
        maud: "Miss Maud is said to be asleep.", budd: "The Sergeant is detaining a pie.",
        lady: "Her ladyship is in town. So are my wages.", sapphire: "It would pay the household for thirty years.",
        theft: "Most irregular. One might ask Dot.", alibi: "Wherever I was wanted.",
        safe: "The safe is behind the library bookcase. The key moves weekly.", money: "Not since Easter.",
    },
    "Major Pike": #{
        myself: "Soldier. Retired. Between engagements.", crane: "Looks at a man as if he were a bill.",
        vane: "Charming girl. Not a penny, yet.", dot: "Always behind a door, that one.",
        maud: "Sleeps all day. Knows a horse, oddly.", budd: "Came about a dog. Stayed for the pie.",
        lady: "Splendid woman. Has not asked me to leave.",
        sapphire: "Never gave it a thought. Nine thousand, they say.",
        theft: "Disgraceful. Was it insured?", alibi: "Stretching my legs.",
        safe: "Upstairs somewhere, I believe.", money: "A temporary embarrassment.",
    },
    "Miss Vane": #{
        myself: "I am the poor relation. It is a full-time post.", crane: "He counts the spoons, and sighs.",
        pike: "He has pawned his watch, and still he is late for nothing.", dot: "Ask her anything. Or just wait.",
        maud: "She misses nothing, for someone asleep.", budd: "I feel so safe.",
        lady: "My aunt is in excellent health. Everyone remarks on it.", sapphire: "It will be mine when I am sixty.",
        theft: "At last, something has happened.", alibi: "Drifting from room to room.",
        safe: "Behind the sham books. Every child here knew.", money: "I have heard it well spoken of.",
    },
    Dot: #{
        myself: "Me? I only dust. You hear a lot, dusting.", crane: "Not been paid since Easter, he hasn't.",
        pike: "Owes everybody. He owes *me*.", vane: "Wants to go to Paris and paint people with nothing on.",
        maud: "Never leaves the library, and not so sleepy as she looks. You talk to me.",
        budd: "That's his third slice.",
        lady: "Gone to town, and counted the sugar first.", sapphire: "Big as a plum! They all look at it funny.",
        theft: "It was me that screamed! The old lady was right there, too.", alibi: "Kitchen, landing, kitchen.",
        safe: "In the strongroom, off the library. They all know where the key goes.",
        money: "They're all short.", racing: "That's the old lady. Ask me who else is in the house.",
    },
    "Aunt Maud": #{
        myself: "I am ninety, and asleep.", crane: "He was a sly boy, and is a sly man.",
        pike: "No judge of a horse.", vane: "She has my chin, and no patience.", dot: "That girl talks.",
        budd: "I remember him in a sailor suit.", lady: "A careful woman. It has made her no friends.",
        sapphire: "A vulgar stone. If I had been awake, I might have seen it go by.",
        theft: "What I know of that, I know of the sapphire. If I was awake.",
        alibi: "In this chair, since the spring.",
        safe: "People will keep pulling that lever.", racing: "If you have something to *tell* me, tell me.",
    },
    "Sergeant Budd": #{
        myself: "Twenty years in the force, and never missed a meal.", crane: "Keeps a good pantry.",
        pike: "We have had letters about him.", vane: "Rides a bicycle without a lamp.", dot: "A very useful witness.",
        maud: "Lovely pie, she has.", lady: "She has a dog, and no licence.", sapphire: "Blue, I understand.",
        theft: "All in good time. After supper.", alibi: "Here, with the pie.",
    },
};

/// The answers of the resident called `name`, as `unlisted_topics` wants them.
fn opinions_of(name, is_theft_known) {
    let opinions = global::OPINIONS[name] ?? #{};
    if !is_theft_known { opinions.theft = "Nothing has been stolen, that I know of."; }
    let answers = #{ you: "The detective, I am told." };
    for subject in opinions.keys() { answers[global::SUBJECTS[subject] ?? subject] = opinions[subject]; }
    answers
}
