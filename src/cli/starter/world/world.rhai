//! A small house. Edit this while the prompt is open: the next command uses the new code.

import "cat";

// Tells it as prose, with the player as "you". Without this line, it has the assignment's words.
story("you");
title_page("A Fish for Tom", #{
    opening: "Tom has not been fed since breakfast, and wants you to know it.",
    // This is your game's alone. Keep it, and players' saves are found whatever else you change.
    ifid: "NEW-GAMES-IFID",
});

let kitchen = make_place("Kitchen").describe("Warm, and smelling of supper. The garden is north.");
let garden = make_place("Garden").describe("Long grass, with a cat-shaped dent in it.");
can_go_both_ways(kitchen, "north", "south", garden);

install_object(make_person("Robin"), kitchen);
install_object(make_thing("fish", #{ replies: #{ smell: "Yesterday's, at best." } }), kitchen);
install_object(make_cat("Tom", #{ pronoun: "he" }), garden);
