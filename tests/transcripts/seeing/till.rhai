//! Counts the coins paid in.

class("till", #{ coins: 0 });

/// Adds `n` coins.
fn till.pay(n) { this.coins += n; }

/// How many coins it holds.
fn till.total() { this.coins }

/// Pays `n` coins into `other`.
fn till.forward(other, n) { other.pay(n) }
