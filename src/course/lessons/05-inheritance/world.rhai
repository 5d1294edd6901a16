//! Tickets for a ferry.

class("ticket", "object", #{ miles: 10 });

/// What the ticket costs, in coins.
fn ticket.price() { 4 + 2 * this.miles }

/// Where its holder sits.
fn ticket.deck() { "lower" }

/// What is printed on it.
fn ticket.label() { `${this.deck()} deck, ${this.price()} coins` }

class("crew_pass", "ticket");

/// The crew travel free.
fn crew_pass.price() { 0 }

class("round_trip", "ticket");

/// There and back.
fn round_trip.price() { super.price() * 2 }

class("saver", "round_trip");

/// Ten coins off a round trip.
fn saver.price() { super.price() - 10 }
