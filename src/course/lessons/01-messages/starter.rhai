/// How many cups of water the two kettles hold together.
fn total_water(first, second) {
    // Ask each kettle, and add the answers.
}

/// Adds one cup, boils it, and answers what the kettle pours.
fn brew(kettle) {
    // Send three messages.
}

/// Answers a cup of tea. Fills only an empty kettle, and boils only a cold one.
fn serve(kettle) {
    // Ask before you act.
}

// Write the method `top_up` here.
