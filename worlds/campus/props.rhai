//! The things on campus, and where they start.

import "things/chest";
import "things/food";
import "things/money";
import "things/wearable";
import "bulletin";
import "cast";
import "furniture";
import "lost_and_found";
import "poster";
import "statue";

// The thesis: the manual hides the key, and the key opens the trunk.
let key = put(make_key("brass-key"), "Its tag says: NOT the key to Ben's trunk.",
    put(make_container("reference-manual", #{ aliases: ["book"] }),
        "In mint condition, since nobody has ever opened it. It rattles.", the("somdergal-library")));
let trunk = put(make_chest("trunk", #{ key: key, aliases: ["chest"] }),
    "Ben's, and the only thing of his that has ever been secure. A note says: For key, read the manual.",
    the("new-dorms"));
put(make_thing("thesis", #{ aliases: ["dissertation", "paper"] }),
    "On the Halting of Undergraduates, by Alyssa P. Hacker. Ben has pencilled in 'et al.'", trunk);

// The gown: the money buys the permit, and the permit moves the troll. There is just enough for the donut too.
let sofa = put(make_campus_furniture("sofa", #{ aliases: ["couch", "cushions"] }),
    "It has been swallowing pocket money since 1951. The cushions open like jaws.", the("old-dorms"));
put(make_money("five-dollar-bill", #{ worth: 5 }), "Lincoln looks as if he has seen things down there.", sofa);
put(make_food("pizza-slice", #{ taste: "It tastes of the spring semester, though not this year's." }),
    "It has been here long enough to qualify for in-state tuition.", sofa);
let fountain = put(make_campus_furniture("fountain", #{ is_open: true }),
    "Students throw in coins and wish for extensions.", the("oldbrushe-hall"));
put(make_money("dollar-coin"), "The wish has expired.", fountain);
let hamper = put(make_campus_furniture("hamper", #{ aliases: ["basket", "laundry"] }),
    "It is marked REGALIA AND SHIN GUARDS.", the("cloakner-stadium"));
put(make_wearable("gown", #{ aliases: ["robe", "cloak", "regalia"] }),
    "Eight centuries of scholarship, in pure polyester. In law it does not count as clothing.", hamper);

// The streak, and what comes of it.
put(make_campus_statue("bronze-bart", #{ aliases: ["statue", "poet"] }),
    "The blind poet Bart, official witness to every streak. He was chosen with care.", the("bart-statue"));
put(make_campus_poster("poster", #{ aliases: ["hole"], leads_to: the("steam-tunnel") }),
    "Ada Lovelace, life size, over a hole of the same size. You could crawl behind it.", the("jail"));
put(make_campus_lost_and_found("lost-and-found", #{ aliases: ["box", "evidence"], officer: the("officer-krumpke") }),
    "Whatever the police confiscate ends up in this box, on the honor system.", the("green"));
the("clock").add(the("lost-and-found"));
put(make_campus_bulletin("crime-bulletin", #{ aliases: ["notice", "sign"], suspect: the("louis-reasoner") }),
    "Robbed? Take it back, or try the lost-and-found once the thief is caught.", the("green"));

// For the curious.
put(make_wearable("traffic-cone", #{ aliases: ["hat"] }),
    "By ancient custom, it may be worn as a hat.", the("steam-tunnel"));
put(make_thing("closing-parenthesis", #{ aliases: ["paren", "bracket"] }),
    "Somebody has been looking for this since Tuesday.", the("cdrs-hill"));

/// Describes `thing`, installs it in `holder`, and answers it. Props take no turns, so they stay off the clock.
private fn put(thing, description, holder) {
    thing.describe(description).install(holder);
    thing
}
