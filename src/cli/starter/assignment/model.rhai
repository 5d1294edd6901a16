//! The teacher's solution. Keep it from the students.

class("stall", "thing", #{ stock: 10, takings: 0 });

fn stall.stock() { this.stock }

fn stall.takings() { this.takings }

fn stall.sell(count) {
    if count < 1 { throw "a sale is of one apple or more"; }
    if count > this.stock { return false; }
    this.stock -= count;
    this.takings += 3 * count;
    let apples = [];
    for sold in 0..count { apples.push(make_apple()); }
    apples
}
