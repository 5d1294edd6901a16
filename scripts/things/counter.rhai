//! Counts. Each counter has a count of its own.

class("counter", "object", #{ count: 0 });

/// Adds one.
fn counter.next() { this.count += 1; }

/// Starts again from 0.
fn counter.reset() { this.count = 0; }

/// The count so far.
fn counter.how_many() { this.count }
