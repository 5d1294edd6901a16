//! Keeps the time, and gives every object on its list a turn at each tick.
//! The world's own is `the("clock")`.

import "object";

class("world_clock");

/// Puts an object on the list. The newest one takes its turn first.
fn world_clock.add(object) { clock_add(this, object); }

/// Takes an object off the list.
fn world_clock.remove(object) { clock_remove(this, object); }

/// Lets one tick pass.
fn world_clock.clock_tick() { clock_advance(this); }

/// How many ticks have passed.
fn world_clock.time() { clock_time(this) }

/// Marks the start of a tick, except in a published story or a served world.
private fn world_clock.announce(time) {
    if is_published() || is_served() { return; }
    for hearer in hearers() {
        if hearer == () || hearer.hears_clock() { narrate_to(hearer, `[Clock] Tick ${time}`); }
    }
}

/// Puts an object in a place and on the world's clock.
fn install_object(object, place) {
    let answer = object.install(place);
    the("clock").add(object);
    answer
}

make_world_clock("clock");
