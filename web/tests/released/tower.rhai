story("you");
title_page("The Tower", #{ author: "A. Writer" });
let hall = make_place("Hall");
let yard = make_place("Yard");
can_go_both_ways(hall, "north", "south", yard);
can_go_both_ways(yard, "north", "south", make_place("Turret"));
install_object(make_person("hero"), hall);
install_object(make_thing("gong"), hall);
