//! How much the campus tells: more than the assignment about what is near, and nothing about what is far.

/// The player hears only what happens nearby.
fn person.hears_everything() { false }

/// The player looks around on arrival. A served world is told as a story is, which does that anyway.
fn place.on_enter(who) { if who == current_player() && !is_served() { who.look(); } }

/// What a visitor sees. Outside a game, a person's `look` keeps to the assignment's two lines.
fn place.description() { if current_player() == () && instance_of(sender(), "person") { "" } else { this.description } }
