story("you");
let study = make_place("Study").describe("Books everywhere.");
can_go_both_ways(study, "east", "west", make_place("Garden"));
can_go(study, "up", make_place("Attic"));
for it in [make_person("hero"), make_thing("pen"), make_thing("cup"), make_thing("hat")] { install_object(it, study); }

fn add(kind, name) { put_inside(make(kind, name), the("Study")); }
