const LIMIT = 1;
fn label() { "first" }
private fn hidden() { "hidden" }
fn from_first() { [label(), hidden(), global::LIMIT] }
fn first_closure() { || [hidden(), global::LIMIT] }
print("loading first");
