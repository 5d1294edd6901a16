//! Lets the lighthouse's keeper put things down.

fn relief_keeper.why_not_drop(thing) { super.why_not_drop(thing) }
