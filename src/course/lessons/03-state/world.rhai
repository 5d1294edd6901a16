//! A clicker counts the people who come through a door.

class("clicker", "object", #{ count: 0 });

/// How many it has counted.
fn clicker.count() { this.count }

/// Counts one more.
fn clicker.click() { this.count += 1; }
