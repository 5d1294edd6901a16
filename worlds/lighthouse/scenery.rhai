//! What is there only to be looked at, clues included.

import "things/scenery";
import "map";

private fn detail(place, name, aliases, text) { passage(place, (), name, aliases, text) }

private fn passage(place, way, name, aliases, text) {
    let thing = make_scenery(name, #{ aliases: aliases, description: text, way: way });
    install_object(thing, the(place));
    thing
}

let fog = detail("The Landing", "fog", ["mist", "sea", "water"], "It moves a little, in time with something far out.");
for place in ["The Yard", "The Graves", "The Gallery"] { the(place).add_fixture(fog); }

detail("The Landing", "skiff", ["boat"], "I tied it with a hitch. It is tied now with a better knot than mine.");
detail("The Landing", "mooring ring", ["rings", "knot"], "There are two. The empty one has been kept free of rust.");
passage("The Landing", "north", "steps", ["stone", "shelf"],
    "Green with weed, except for a strip as wide as one person.");
detail("The Landing", "notice", ["sign"], "LIGHT DISCONTINUED. STATION UNINHABITED. The UN has been scratched out.");

detail("The Yard", "tower", ["lighthouse"], "Ninety feet of granite. The only way in is through the cottage.");
passage("The Yard", "north", "cottage", ["house"],
    "No smoke and no light. The step has been scrubbed today.");
detail("The Yard", "footprints", ["prints", "path"], "Small and bare. They come from the graves, and none go back.");

detail("The Graves", "headstones", ["headstone", "stones", "grave", "graves"],
    "ADA ORRIN, WHO WAITED. The other says only TOM ORRIN, and the ground before it has never been dug.");

detail("The Kitchen", "stove", ["range", "kettle"], "Rusted shut. The kettle on top is just off the boil.");
detail("The Kitchen", "table", ["plates", "cups"], "Two plates, two cups, and dust on everything but those.");
detail("The Kitchen", "chair", ["seat"], "Turned to face the door. The cushion is not dented.");
passage("The Kitchen", "up", "ladder", ["rungs"],
    "The rungs are worn thin in the middle.");

detail("The Loft", "bed", ["quilt", "blanket"], "One side is turned down. The other has not been slept in either.");
detail("The Loft", "window", ["pane", "glass", "roof"], "It faces the reef. A forehead has worn a dip in the glass.");

passage("The Foot of the Tower", "up", "iron stair", ["stairs", "staircase"],
    "It rings a moment after each of my steps.");
detail("The Foot of the Tower", "pegs", ["peg", "row"], "All bare. A card says: OILSKINS ON THE GALLERY.");

detail("The Oil Store", "barrels", ["barrel", "casks"], "I knock on each. All are empty, and one knocks back.");
detail("The Oil Store", "chalk marks", ["wall", "tally", "vault"], "Nights, in fives. The last stroke is tonight's.");

detail("The Watch Room", "stopped clock", ["hands"], "Ten past four. The pendulum has stopped in mid-swing.");
detail("The Watch Room", "desk", ["pen", "ink"], "The inkwell is dry. The nib is wet.");
detail("The Watch Room", "logbook", ["log", "book"],
    "\"Nov. 9. Lamp dry, Tom gone for oil. Fog. I rang to bring him in, and he steered for the sound.\"\n"
    + "Every later page says: \"Fill the lamp. Light the lamp. Then the bell.\"");

detail("The Lamp Room", "lens", ["prisms", "glass"], "A hive of prisms. In each I am upside down, and not alone.");

detail("The Gallery", "rail", ["railing", "ledge"], "Two patches are rubbed bright, a small pair of hands apart.");
detail("The Gallery", "reef", ["rocks"], "A white seam in the dark. It has one gap, which no one could find by ear.");
detail("The Gallery", "oars", ["boat", "man", "tom", "rower"], "A slow stroke, and a rest. He is rowing in a ring.");
detail("The Gallery", "brass plate", ["plaque", "sign"], "NEVER SOUND THE BELL UNLESS THE LIGHT IS SHOWING.");
