//! Who is on campus, and what they know. Every hint that a player needs comes from someone who stands still.

import "charlottansville";
import "people/troll";
import "things/food";
import "dean";
import "donut_break";
import "grocer";
import "pickpocket";

install_cast();

the("alyssa-p-hacker").describe("Four years of correct answers, and one thesis short of a degree.");

let ben = the("ben-bitdiddle").describe("He has the calm of a man whose programs have never been tested.");
ben.learn_topic("thesis", "I only changed the variable names. It's locked in my trunk, in the new dorms.");
ben.learn_topic("key", "I hid it in the library, in the one book that no programmer will ever open.");
ben.learn_topic("money", "I had five dollars once. Then I sat on the sofa in the old dorms.");

let officer = the("officer-krumpke").describe("Twenty years on the force, most of them spent averting his eyes.");
officer.learn_topic("streaking", "A cherished tradition. So is arresting you for it.");
officer.learn_topic("donuts", "Give me one and I'm off duty for twenty ticks. That's not a bribe, it's a side effect.");
officer.learn_topic("evidence", "Whatever I confiscate goes in the lost-and-found on the Green. Saves on paperwork.");
officer.learn_topic("jail", "Escape-proof. We even put up a poster over the hole.");

install_object(make_campus_dean("dean-lambda", #{
    description: "The Dean of Deferred Evaluation does nothing until it is needed, and seldom then.",
    topics: #{
        degree: "Streak, dress, put on a gown, and give me your thesis. I shall then not read it.",
        thesis: "Mr Bitdiddle has it in his trunk, in the new dorms, far to the west of the Green.",
        key: "If I wished to hide a thing from students, I should put it in the manual. Try the library.",
        gown: "At the stadium: north to the end, then west. You will need a permit from University Avenue.",
        money: "The endowment is invested in the sofa in the old dorms.",
        streaking: "Forbidden, and required. Undress at the Recursa and run to the statue. The officer likes donuts.",
    },
}), the("cabal-hall"));

let permit = make_thing("parking-permit", #{
    description: "It entitles the bearer to look for a space.", aliases: ["pass", "ticket"],
});
let grocer = make_campus_grocer("lem-e-tweakit", #{
    description: "He left the doctoral program on finding out what students will pay for a donut.",
    aliases: ["shopkeeper", "grocer", "clerk"],
    topics: #{
        prices: "Five for a parking permit, one for a donut. Only one of them is any good with coffee.",
        money: "Try the sofa in the old dorms, or the fountain in Oldbrushe Hall. It all comes to me in the end.",
        thief: "Louis? Take it right back off him, or let the officer do it. The bulletin on the Green tracks him.",
    },
});
install_object(grocer, the("university-ave"));
grocer.stock(permit, 5);
grocer.stock(make_food("glazed-donut", #{
    description: "A circular structure, of great interest to the police.",
    aliases: ["doughnut"],
    taste: "The donut is garbage-collected, all but the hole.",
}), 1);

install_object(make_troll("parking-troll", #{
    description: "He had a bridge once, but Parking and Transportation offered more scope for cruelty.",
    aliases: ["attendant"],
    way: "west",
    toll: permit,
    topics: #{
        permit: "No permit, no stadium. Lem sells them on University Avenue.",
        car: "Don't matter that you haven't got one. You're standing in a space.",
    },
}), the("u-haul"));

install_object(make_campus_pickpocket("louis-reasoner", #{
    description: "He has reasoned that what is yours is shared state.",
    aliases: ["thief", "pickpocket"],
    restlessness: 0.3,
    topics: #{ stealing: "I prefer to say borrowing. Take it back if you like; I never check lifetimes." },
}), the("oldbrushe-hall"));
