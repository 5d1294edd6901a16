//! Passes an order along to a cook, who fails.

class("waiter");
class("cook");

fn waiter.order(dish) { the("carla").prepare(dish) }

fn cook.prepare(dish) { this.fry(dish) }

fn cook.fry(dish) { throw `no pan for the ${dish}`; }
