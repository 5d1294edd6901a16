import "first";
const LIMIT = 2;
fn label() { "second" }
fn from_second() { [label(), global::LIMIT] }
