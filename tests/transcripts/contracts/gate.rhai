class("gate");
sealed("gate");
protocol("gate", "shut");
fn gate.shut() {}
class("relay");
fn relay.push(g) { g.shut(); g.shut(); }
