//! What is there only to be looked at. None of it is a clue.

import "things/scenery";
import "map";

const REPLIES = #{
    "billiard table": #{ play: "You pot the red. Nobody is there to see it." },
    chairs: #{ sit_on: "You try one, and see why they are all empty." },
    fire: #{ sit_on: "You draw up to it for a moment, and are no warmer." },
    "dinner table": #{ eat: "Dinner is delayed.", sit_on: "Dinner is delayed." },
    pie: #{ eat: "Sergeant Budd has an arm round it." },
    rug: #{ look_under: "A telephone, and the racing page. Aunt Maud twitches the rug back." },
    "dust sheets": #{ look_under: "A rocking horse, and more dust.", lift: "A rocking horse, and more dust." },
};

private fn detail(place, name, aliases, text) { passage(place, (), name, aliases, text) }

private fn passage(place, way, name, aliases, text) {
    let replies = global::REPLIES[name] ?? #{};
    let thing = make_scenery(name, #{ aliases: aliases, description: text, way: way, replies: replies });
    install_object(thing, the(place));
}

detail("Hall", "antlers", [], "Twelve points. They were bought with the house.");
passage("Hall", "up", "wide stair", ["stairs", "staircase"], "It goes up to the landing, and creaks all the way.");
detail("Drawing Room", "fire", ["fireplace", "hearth"], "Three coals, a long way apart.");
detail("Drawing Room", "chairs", ["chair", "armchair", "sofa"], "Gilt, and not meant for sitting.");
detail("Billiard Room", "billiard table", ["baize", "billiards", "balls", "cue"], "Somebody has been losing on it.");
detail("Conservatory", "ferns", ["fern", "plants", "plant"], "Damp, and hiding nothing but woodlice.");
detail("Conservatory", "glass", ["window", "windows", "rain"], "Nobody has come in or gone out that way tonight.");
detail("Study", "bills", ["bill", "papers"], "The butcher, the coal merchant and the wine merchant, in rising tones.");
detail("Dining Room", "dinner table", ["food", "plates"], "Four places, and no sign of dinner.");
detail("Kitchen", "pie", ["food", "supper"], "Veal and ham, and going fast.");
detail("Kitchen", "stove", ["range", "oven"], "Black, and roaring.");
passage("Kitchen", "up", "back stairs", [], "Narrow and bare. They go up to the linen room.");
detail("Pantry", "jam", ["jar", "jars", "shelves", "shelf"], "Plum, back to the Armistice.");
detail("Cellar", "racks", ["rack", "bottles", "wine"], "Somebody has been working along them from the good end.");
detail("Landing", "portraits", ["portrait", "paintings", "pictures", "ashcombes"], "Six wear the same sapphire.");
detail("Library", "rug", ["cord"], "The cord goes in at one side, and does not come out.");
detail("Library", "telephone", ["phone"], "Most of it is under the rug. The receiver is still warm.");
detail("Nursery", "dust sheets", ["sheet"], "Nobody has moved them.");
detail("Linen Room", "linen", ["sheets", "laundry", "towels"], "Folded, counted and darned.");
passage("Linen Room", "up", "ladder", [], "It goes up to the attic.");
