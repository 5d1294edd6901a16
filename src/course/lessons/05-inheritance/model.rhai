class("first_class", "ticket");

/// Up in the fresh air.
fn first_class.deck() { "upper" }

/// Fifteen coins more than a plain ticket.
fn first_class.price() { super.price() + 15 }

class("cabin", "first_class");

/// Three times first class.
fn cabin.price() { super.price() * 3 }

/// Mentions the bed.
fn cabin.label() { super.label() + ", with a bed" }

class("group_ticket", "ticket", #{ people: 2 });

/// The plain price for each person.
fn group_ticket.price() { super.price() * this.people }

/// Makes the group one larger.
fn group_ticket.add_person() { this.people += 1; }
