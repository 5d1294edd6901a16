/// Uses up a minute, if there is one.
fn car.clock_tick() {
    if this.minutes > 0 { this.minutes -= 1; }
}

/// Whether its time has run out.
fn car.is_overdue() { this.minutes == 0 }

/// Is towed, unless the driver has paid.
fn car.last_chance() {
    if this.is_overdue() { this.tow(); }
}

class("officer", "person");

/// Fines each overdue car here that has no fines yet, and answers how many.
fn officer.check_cars() {
    let count = 0;
    for car in contents_of(this.location(), "car") {
        if car.is_overdue() && car.fines() == 0 {
            car.fine();
            after(3, car, "last_chance");
            count += 1;
        }
    }
    count
}

/// Writes tickets, or else walks on.
fn officer.clock_tick() {
    if this.check_cars() == 0 { this.go("onward"); }
}
