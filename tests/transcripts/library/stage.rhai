//! Three places in a row, with ann in the first. Loading it prints nothing.

can_go_both_ways(make_place("hall"), "north", "south", make_place("yard"));
can_go_both_ways(the("yard"), "north", "south", make_place("field"));
put_inside(make_person("ann"), the("hall"));

/// Makes an object inside the one called `holder`, without a word.
fn add(kind, name, holder, slots) {
    let object = make(kind, name, slots);
    put_inside(object, the(holder));
    the("clock").add(object);
    object
}

/// The same, with the class's own slots.
fn add(kind, name, holder) { add(kind, name, holder, #{}) }
