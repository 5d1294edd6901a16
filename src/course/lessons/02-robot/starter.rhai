/// Faces the opposite way, without moving.
fn robot.turn_around() {
    // Send messages to `this`.
}

/// Takes `distance` steps ahead.
fn robot.walk(distance) {
    // Use `for`.
}

/// Goes straight ahead for as long as it can.
fn robot.run_to_wall() {
    // Use `while`.
}

/// Gets to the flag along a path with corners, but no forks.
fn robot.follow_path() {
    // Ahead, or else right, or else left.
}

/// Gets to the flag in a maze with forks and dead ends.
fn robot.solve() {
    // Keep your right hand on the wall.
}
