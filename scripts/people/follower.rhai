//! A person who goes wherever a leader is.

import "walker";

class("follower", "walker", #{ leader: () });

/// Starts to follow `leader`. `()` stops.
fn follower.follow(leader) { this.leader = leader; }

/// Whom the person follows, or `()`.
fn follower.leader() { if exists(this.leader) { this.leader } }

/// The leader's place, while there is a leader.
fn follower.destination() { this.leader()?.location() ?? super.destination() }
