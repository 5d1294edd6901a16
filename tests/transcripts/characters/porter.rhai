//! A porter who does as he is told, and has rules for being spoken to.

import "things/container";

story("you");
class("porter", "person");

fn porter.why_not_obey(action) {}
fn porter.instead_of_talk_to(action) { "Otto only nods." }
fn porter.instead_of_ask_about(action) { if action.topic == "gong" { "Otto winces." } }

let hall = make_place("Hall");
for it in [make_person("hero"), make_porter("Otto", #{ topics: #{ gong: "Do not." } }), make_container("box")] {
    install_object(it, hall);
}
install_object(make_thing("pen"), the("hero"));
install_object(make_thing("coin"), the("box"));
