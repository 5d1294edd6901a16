//! A coin or a note.

class("money", "thing", #{ worth: 1, aliases: ["money"] });

/// How much it buys.
fn money.worth() { this.worth }

/// Adds its worth.
fn money.description() { super.description() + remark("is_worth", this, #{ other: this.worth }) }

/// The money that the person has to hand.
fn person.cash() { with_visible_contents(this.get_possessions()).filter(|it| instance_of(it, "money")) }

/// What all the person's cash is worth.
fn person.funds() { this.cash().reduce(|sum, it| sum + it.worth(), 0) }

/// Pays `amount` to `payee`, smallest pieces first, and gets change. Answers whether there was enough.
fn person.pay(amount, payee) {
    if this.funds() < amount { return false; }
    let pieces = this.cash();
    pieces.sort(|a, b| a.worth() - b.worth());
    for piece in pieces {
        if amount > 0 { amount -= piece.hand_over(amount, payee); }
    }
    true
}

/// Gives `payee` up to `amount` of its worth, and answers how much that was. The rest stays behind as change.
fn money.hand_over(amount, payee) {
    if amount < this.worth {
        make_money("change", #{ worth: this.worth - amount }).pass_to(holder_of(this));
        this.worth = amount;
    }
    this.pass_to(payee);
    this.worth
}
