//! What the library does about guests. It is loaded with the first of them.

import "rights";
import "departure";

everyday_verb("who_made", [
    "who made this place", "who made this", "who made {thing}", "who built {thing}", "who wrote {thing}",
]);

sentences(#{
    made_by_guest: "{Thing} [be] the work of {guest}.",
    made_by_host: "{Thing} came with the world.",
});

/// The rule that answers `who made THING`.
fn instead_of_who_made(action) {
    let object = action.thing ?? action.place;
    let name = if guest_of(object) == () { "made_by_host" } else { "made_by_guest" };
    sentence(name, action.actor, #{ thing: object, guest: guest_of(object) })
}

/// For `askworld check`: has a visitor look over all that the guests have put in the world, and walk past it.
private fn visit_guests() {
    let visitor = make_person("visitor");
    for place in objects("place") {
        let inside = with_visible_contents(contents_of(place));
        let guests_things = instances_among(inside, "physical_object").filter(|it| guest_of(it) != ());
        if guests_things.is_empty() && guest_of(place) == () { continue; }
        hypothetically(|| visit(visitor, place, guests_things));
    }
}

private fn visit(visitor, place, things) {
    visitor.move_to(place);
    place.description();
    for way in place.exits() { place.why_not_leave(visitor, way); }
    for thing in things {
        if !exists(thing) { continue; }
        thing.name();
        thing.aliases();
        thing.description();
    }
}
