//! A stall starts with 10 apples and no takings, and sells each apple for 3.
//! Try yours with `askworld test . --load starter.rhai`.

class("stall", "thing", #{ stock: 10, takings: 0 });

/// How many apples are left.
fn stall.stock() { this.stock }

/// How much the stall has earned.
fn stall.takings() { this.takings }

/// Answers a list of `count` new apples, or `false` if there are too few. Throws if `count` is less than 1.
fn stall.sell(count) {
    false
}
