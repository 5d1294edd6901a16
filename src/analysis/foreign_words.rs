//! Names from Python, Java and JavaScript, each with what to write here instead.

use crate::report::Fault;

pub(super) fn with_counterpart(fault: Fault, word: &str) -> Fault {
    match counterpart(word) {
        Some(ours) => fault.help(format!("here that is {ours}")),
        None => fault,
    }
}

/// What to write for a word from another language.
pub(super) fn counterpart(word: &str) -> Option<&'static str> {
    Some(match word {
        "self" => "`this`",
        "True" => "`true`",
        "False" => "`false`",
        "None" | "null" | "nil" | "undefined" => "`()`",
        "join" => "`joined(list, separator)`",
        "add" => "`push(item)`",
        "sum" => "`list.reduce(|sum, it| sum + it, 0)`, or a `for` loop",
        "count" => "`list.filter(|it| it == wanted).len()`, or a `for` loop",
        "equals" => "`==`",
        "length" | "size" => "`len()`",
        "str" | "String" | "toString" => "`to_string()`",
        "super" => "`super.message(...)`, as in `super.init()`",
        "pass" => "an empty block, `{}`",
        "isinstance" => "`instance_of(value, \"class\")`",
        "println" | "display" | "console" | "System" => "`print(text)`",
        "random" | "rand" | "randint" => "`roll(low, high)`, `chance(p)` or `pick(list)`",
        "input" => "`read_line(prompt)`",
        _ => return None,
    })
}
