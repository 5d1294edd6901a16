/// Faces the opposite way, without moving.
fn robot.turn_around() {
    this.turn_left();
    this.turn_left();
}

/// Takes `distance` steps ahead.
fn robot.walk(distance) {
    for step in 0..distance { this.forward(); }
}

/// Goes straight ahead for as long as it can.
fn robot.run_to_wall() {
    while this.can_go("ahead") { this.forward(); }
}

/// Gets to the flag along a path with corners, but no forks.
fn robot.follow_path() {
    while !this.is_at_flag() {
        if this.can_go("ahead") {
            this.forward();
        } else if this.can_go("right") {
            this.turn_right();
        } else {
            this.turn_left();
        }
    }
}

/// Gets to the flag in a maze with forks and dead ends.
fn robot.solve() {
    while !this.is_at_flag() {
        if this.can_go("right") { this.turn_right(); }
        if this.can_go("ahead") { this.forward(); } else { this.turn_left(); }
    }
}
