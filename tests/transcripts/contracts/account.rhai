//! An account with one contract of each kind, and a customer to blame.

class("account", "object", #{ balance: 0 });

protocol("account", "open (deposit | withdraw)* close");
requires("account.withdraw", "the money is there", |n| n <= this.balance);
ensures("account.withdraw", "the balance drops by n", |n, result| this.balance == old("balance") - n);
invariant("account", "never overdrawn", || this.balance >= 0);

/// Opens it.
fn account.open() {}

/// Pays in.
fn account.deposit(n) { this.balance += n; }

/// Pays out.
fn account.withdraw(n) { this.balance -= n; }

/// Closes it.
fn account.close() {}

/// What it holds.
fn account.balance() { this.balance }

class("customer");

/// Withdraws from an account.
fn customer.spend(account, n) { account.withdraw(n); }

/// An open account of that class, holding 10.
fn opened(kind) {
    let account = make(kind, "savings", #{ balance: 10 });
    account.open();
    account
}
