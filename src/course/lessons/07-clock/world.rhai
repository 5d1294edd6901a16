//! A town of three streets in a ring, and a pound for the cars that are towed.

let market = make_place("market");
let harbour = make_place("harbour");
let park = make_place("park");
can_go(market, "onward", harbour);
can_go(harbour, "onward", park);
can_go(park, "onward", market);
can_go_both_ways(harbour, "in", "out", make_place("pound"));

class("pigeon", "mobile_object", #{ pecks: 0 });

/// Pecks once.
fn pigeon.clock_tick() { this.pecks += 1; }

/// How many times it has pecked.
fn pigeon.pecks() { this.pecks }

class("car", "mobile_object", #{ minutes: 0, fines: 0 });

/// The parking time that is left.
fn car.minutes() { this.minutes }

/// Buys more time.
fn car.pay(minutes) { this.minutes += minutes; }

/// Gets a fine.
fn car.fine() {
    this.fines += 1;
    narrate(`${this.name()} is fined`);
}

/// How many fines it has had.
fn car.fines() { this.fines }

/// Is taken to the pound.
fn car.tow() { this.move_to(the("pound")) }
