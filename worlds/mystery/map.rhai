//! The fifteen rooms of Ashcombe, and the ways between them. The bookcase is hung in `props`.

import "places/dark_place";

let hall = make_place("Hall").describe(
    "Antlers, and a wide stair. The drawing room is east, the dining room west, and the study north.");
let drawing = make_place("Drawing Room").describe(
    "Too many chairs, all facing a small fire. The billiard room is north, and the conservatory east.");
let billiards = make_place("Billiard Room").describe(
    "Green baize under a haze of cigar smoke. Doors lead south and west.");
let conservatory = make_place("Conservatory").describe(
    "Rain runs down the glass. A potting box stands among the ferns.");
let study = make_place("Study").describe(
    "Unpaid bills cover the bureau. The hall is south, and the billiard room east.");
let dining = make_place("Dining Room").describe(
    "The table is laid for four, beside a black oak sideboard. The kitchen is west.");
let kitchen = make_place("Kitchen").describe(
    "The one warm room in the house. The back stairs go up, the cellar steps down, and the pantry is north.");
let pantry = make_place("Pantry").describe(
    "Shelves of jam, each jar dated. A tea caddy has the top one to itself.");
let cellar = make_dark_place("Cellar").describe(
    "Long racks, and very few bottles left in them.");
let landing = make_place("Landing").describe(
    "Dead Ashcombes line the wall. The library is north, the nursery east, and the linen room west.");
let library = make_place("Library").describe(
    "Books bought by the yard. A brass lever juts from the wall, beside a bookcase to the north.");
let strongroom = make_dark_place("Strongroom").describe(
    "A brick closet with no window, built round a safe.");
let nursery = make_place("Nursery").describe(
    "Dust sheets, and a toy box that nobody has needed for twenty years.");
let linen = make_place("Linen Room").describe(
    "It smells of starch. Beside the hamper a ladder goes up, and the back stairs go down.");
let attic = make_place("Attic").describe(
    "The rain is loud here. A cabin trunk has been pushed under the eaves.");

can_go_both_ways(hall, "east", "west", drawing);
can_go_both_ways(hall, "west", "east", dining);
can_go_both_ways(hall, "north", "south", study);
can_go_both_ways(hall, "up", "down", landing);
can_go_both_ways(drawing, "north", "south", billiards);
can_go_both_ways(drawing, "east", "west", conservatory);
can_go_both_ways(study, "east", "west", billiards);
can_go_both_ways(dining, "west", "east", kitchen);
can_go_both_ways(kitchen, "north", "south", pantry);
can_go_both_ways(kitchen, "down", "up", cellar);
can_go_both_ways(kitchen, "up", "down", linen);
can_go_both_ways(landing, "north", "south", library);
can_go_both_ways(landing, "east", "west", nursery);
can_go_both_ways(landing, "west", "east", linen);
can_go_both_ways(linen, "up", "down", attic);
