// The class `car` is in the world already. Write its new methods here.

class("officer", "person");

/// Fines each overdue car here that has no fines yet, and answers how many.
fn officer.check_cars() {
    // Look at each car in this place.
}

// Write the officer's `clock_tick` here.
