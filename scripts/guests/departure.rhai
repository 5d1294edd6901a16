//! Clears the world of a guest that is sent away, so that nobody is stranded.

/// For the runtime, which then destroys the guest's `own` objects.
private fn see_off(guest, own) {
    let refuges = table();
    for place in instances_among(own, "place") { refuges[place] = refuge_from(place, guest); }
    for place in objects("place") {
        if guest_of(place) != guest { place._see_off(guest, refuges); }
    }
    for holder in own {
        if !exists(holder) { continue; }
        let place = if instance_of(holder, "place") { holder } else { holder_of(holder, "place") };
        let refuge = if place == () { any_place_but(guest) } else if place in refuges { refuges[place] } else { place };
        for inner in contents_of(holder) {
            if exists(inner) && guest_of(inner) != guest { rescue(inner, refuge); }
        }
    }
}

// Closes the guest's exits. Another's exit into one of its places may be the only way out, so it leads to the refuge.
fn place._see_off(guest, refuges) {
    let exits = this.ways.zip(this.neighbors, |way, beyond| #{ way: spoken(way), beyond: beyond });
    for exit in exits {
        let is_guests = this._guest_of_exit(exit.way) == guest;
        if !is_guests && exit.beyond !in refuges { continue; }
        let refuge = if !is_guests { refuges[exit.beyond] };
        if refuge in [(), this] {
            this._close_exit(exit.way);
        } else {
            this.neighbors[this.ways.index_of(|it| spoken(it) == exit.way)] = refuge;
        }
    }
    if !this.fixtures.is_empty() { this.fixtures = this.fixtures.filter(|it| exists(it) && guest_of(it) != guest); }
}

/// The nearest of the host's places.
private fn refuge_from(start, guest) {
    let seen = table();
    let frontier = vector([start]);
    while !frontier.is_empty() {
        let place = frontier.shift();
        if guest_of(place) == () { return place; }
        for way in place.exits() {
            let next = place.neighbor_towards(way);
            if exists(next) && next !in seen { frontier.push(next); }
            seen[next] = true;
        }
    }
    any_place_but(guest)
}

private fn any_place_but(guest) {
    let places = objects("place").filter(|it| guest_of(it) != guest);
    places.find(|it| guest_of(it) == ()) ?? places.get(0)
}

private fn rescue(object, refuge) {
    if refuge != () && instance_of(object, "person") { object.move_to(refuge); }
    // Another guest's method may not have moved it.
    if exists(object) && guest_of(holder_of(object) ?? object) != () { put_inside(object, refuge); }
}
