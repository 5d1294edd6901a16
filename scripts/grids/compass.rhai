//! The four ways on a grid, and the four sides of whoever faces one of them.

const WAYS = ["north", "east", "south", "west"];
const SIDES = ["ahead", "right", "behind", "left"];

/// North, east, south and west.
fn compass_ways() { global::WAYS }

/// The way that lies to one `side` of someone who is `facing` a way. A way stands for itself.
fn compass_way(facing, side) {
    if side in global::WAYS { return side; }
    let turns = global::SIDES.index_of(side);
    if turns < 0 { throw `a way is one of ${joined(global::SIDES + global::WAYS, ", ")}; not ${spoken(side)}`; }
    global::WAYS[(global::WAYS.index_of(facing) + turns) % 4]
}
