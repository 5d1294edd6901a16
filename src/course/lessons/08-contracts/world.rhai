//! A jug that keeps its promises.

class("jug", "object", #{ cups: 3 });

requires("jug.pour", "there is enough", |cups| cups <= this.cups);
ensures("jug.pour", "that much is gone", |cups, answer| this.cups == old("cups") - cups);
invariant("jug", "it never holds less than nothing", || this.cups >= 0);

/// How many cups it holds.
fn jug.cups() { this.cups }

/// Pours out that many cups.
fn jug.pour(cups) { this.cups -= cups; }
