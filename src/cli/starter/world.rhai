//! A small house. Edit this while the prompt is open: the next command uses the new code.

import "cat";

let kitchen = make_place("kitchen");
let garden = make_place("garden");
can_go_both_ways(kitchen, "north", "south", garden);

install_object(make_person("robin"), kitchen);
install_object(make_thing("fish"), kitchen);
install_object(make_cat("tom"), garden);
