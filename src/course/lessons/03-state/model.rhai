class("card", "object", #{ stamps: 0, free_drinks: 0 });

/// How many stamps are on the card.
fn card.stamps() { this.stamps }

/// Adds one stamp.
fn card.stamp() { this.stamps += 1; }

/// Trades five stamps for a free drink, and answers whether it could.
fn card.redeem() {
    if this.stamps < 5 { return false; }
    this.stamps -= 5;
    this.free_drinks += 1;
    true
}

/// How many free drinks the card has had.
fn card.free_drinks() { this.free_drinks }

class("tip_jar", "object", #{ total: 0, biggest: 0 });

/// Puts in a tip.
fn tip_jar.add(amount) {
    this.total += amount;
    if amount > this.biggest { this.biggest = amount; }
}

/// The sum of all the tips.
fn tip_jar.total() { this.total }

/// The biggest single tip, or 0.
fn tip_jar.biggest() { this.biggest }
