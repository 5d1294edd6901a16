/// How many cups of water the two kettles hold together.
fn total_water(first, second) {
    first.cups() + second.cups()
}

/// Adds one cup, boils it, and answers what the kettle pours.
fn brew(kettle) {
    kettle.fill(1);
    kettle.boil();
    kettle.pour()
}

/// Answers a cup of tea. Fills only an empty kettle, and boils only a cold one.
fn serve(kettle) {
    if kettle.cups() == 0 { kettle.fill(1); }
    if !kettle.is_hot() { kettle.boil(); }
    kettle.pour()
}

/// Fills the kettle to the brim.
fn kettle.top_up() {
    this.fill(this.room())
}
