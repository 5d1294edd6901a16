//! The four ways on a grid, and the four sides of whoever faces one of them.

/// North, east, south and west.
fn compass_ways() { ["north", "east", "south", "west"] }

/// The way that lies to one `side` of someone who is `facing` a way. A way stands for itself.
fn compass_way(facing, side) {
    switch side {
        "north" | "east" | "south" | "west" => side,
        "ahead" => facing,
        "right" => right_of(facing),
        "behind" => right_of(right_of(facing)),
        "left" => right_of(right_of(right_of(facing))),
        _ => throw `a way is ahead, right, behind, left, north, east, south or west; not ${spoken(side)}`,
    }
}

private fn right_of(way) { switch way { "north" => "east", "east" => "south", "south" => "west", _ => "north" } }
