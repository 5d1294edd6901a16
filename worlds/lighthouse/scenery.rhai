//! What is there only to be looked at, clues included.

import "things/scenery";
import "map";

const REPLIES = #{
    skiff: #{ enter: "Not until the light is lit.", untie: "I shall want it in the morning.", tie: "It is tied fast." },
    cottage: #{ open: "It is on the latch. I need only go north.", knock: "\"It is open,\" says someone inside." },
    tower: #{ enter: "The only way in is through the cottage.", climb: "The stair is on the inside." },
    kettle: #{ touch: "Hot.", pour: "It is not meant for me.", drink: "It is not meant for me." },
    cups: #{ drink: "They are empty, and not set out for me." },
    barrels: #{ open: "They are empty, but for the one that knocks. I leave that shut." },
    desk: #{ open: "It has no drawer." },
    logbook: #{ turn: "Page after page: \"Fill the lamp. Light the lamp. Then the bell.\"", open: "It lies open." },
    oars: #{ talk_to: "The wind takes my voice. Only the bell would carry.", wave: "He cannot see me." },
};

private fn detail(place, name, aliases, text) { passage(place, (), name, aliases, text) }

private fn passage(place, way, name, aliases, text) {
    let replies = global::REPLIES[name] ?? #{};
    let thing = make_scenery(name, #{ aliases: aliases, description: text, way: way, replies: replies });
    install_object(thing, the(place));
    thing
}

let fog = detail("The Landing", "fog", ["mist", "sea", "water", "waves", "ocean"],
    "It moves a little, in time with something far out.");
for place in ["The Yard", "The Graves", "The Gallery"] { the(place).add_fixture(fog); }

detail("The Landing", "skiff", ["boat"], "I tied it with a hitch. It is tied now with a better knot than mine.");
detail("The Landing", "mooring ring", ["rings", "knot", "rope"],
    "There are two. The empty one has been kept free of rust.");
passage("The Landing", "north", "steps", ["stone", "shelf", "rock", "weed"],
    "Green with weed, except for a strip as wide as one person.");
detail("The Landing", "notice", ["sign"], "LIGHT DISCONTINUED. STATION UNINHABITED. The UN has been scratched out.");

detail("The Yard", "tower", ["lighthouse"], "Ninety feet of granite. The only way in is through the cottage.");
passage("The Yard", "north", "cottage", ["house", "door", "step"],
    "No smoke and no light. The step has been scrubbed today.");
passage("The Yard", "north", "footprints", ["prints"], "Small and bare. They come from the graves, and none go back.");
passage("The Yard", "west", "path", [], "Small and bare, the footprints come along it from the graves.");

detail("The Graves", "headstones", ["headstone", "stones", "grave", "graves"],
    "ADA ORRIN, WHO WAITED. The other says only TOM ORRIN, and the ground before it has never been dug.");

detail("The Kitchen", "stove", ["range"], "Rusted shut. The kettle on top is just off the boil.");
detail("The Kitchen", "kettle", ["tea"], "Just off the boil, on a stove that has been cold for forty years.");
detail("The Kitchen", "table", [], "Two plates, two cups, and dust on everything but those.");
detail("The Kitchen", "cups", ["cup", "plates", "plate"], "Two plates, two cups, and dust on everything but those.");
detail("The Kitchen", "chair", ["seat"], "Turned to face the door. The cushion is not dented.");
passage("The Kitchen", "up", "ladder", ["rungs"],
    "The rungs are worn thin in the middle.");

detail("The Loft", "bed", ["quilt", "blanket"], "One side is turned down. The other has not been slept in either.");
detail("The Loft", "window", ["pane", "glass", "roof"], "It faces the reef. A forehead has worn a dip in the glass.");

passage("The Foot of the Tower", "up", "iron stair", ["stairs", "staircase"],
    "It rings a moment after each of my steps.");
detail("The Foot of the Tower", "pegs", ["peg", "row", "card"], "All bare. A card says: OILSKINS ON THE GALLERY.");

detail("The Oil Store", "barrels", ["barrel", "casks"], "I knock on each. All are empty, and one knocks back.");
detail("The Oil Store", "chalk marks", ["wall", "tally", "vault"], "Nights, in fives. The last stroke is tonight's.");

detail("The Watch Room", "stopped clock", ["hands", "pendulum"],
    "Ten past four. The pendulum has stopped in mid-swing.");
detail("The Watch Room", "desk", ["pen", "ink"], "The inkwell is dry. The nib is wet.");
detail("The Watch Room", "logbook", ["log", "book", "page", "pages"],
    "\"Nov. 9. Lamp dry, Tom gone for oil. Fog. I rang to bring him in, and he steered for the sound.\"\n"
    + "Every later page says: \"Fill the lamp. Light the lamp. Then the bell.\"");

detail("The Lamp Room", "lens", ["prisms", "glass"], "A hive of prisms. In each I am upside down, and not alone.");
passage("The Lamp Room", "out", "arch", ["archway"], "Low, and full of sleet. The gallery is beyond it.");
detail("The Lamp Room", "sea", ["fog", "water", "window"], "Black, where the fog tears. The gallery has the view.");

detail("The Gallery", "rail", ["railing", "ledge"], "Two patches are rubbed bright, a small pair of hands apart.");
detail("The Gallery", "reef", ["rocks"], "A white seam in the dark. It has one gap, which no one could find by ear.");
detail("The Gallery", "oars", ["boat", "man", "tom", "rower"], "A slow stroke, and a rest. He is rowing in a ring.");
detail("The Gallery", "brass plate", ["plaque", "sign"], "NEVER SOUND THE BELL UNLESS THE LIGHT IS SHOWING.");
