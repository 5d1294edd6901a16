//! Rhai's own errors and names for types, in plain words.

use rhai::EvalAltResult;

use crate::report::{Fault, lower_first, with_article};

pub(super) fn from_rhai(error: &EvalAltResult) -> Fault {
    match error {
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => wrong_type(wanted, found),
        EvalAltResult::ErrorFor(_) => Fault::new("`for` needs a list, a range or a string")
            .help("for a map or a table, go through its `keys()` or `values()`"),
        EvalAltResult::Exit(..) => Fault::new("a script cannot `exit`")
            .help("use `return`; the integer that `main` answers is the exit status"),
        other => Fault::new(lower_first(&other.to_string())),
    }
}

pub(super) fn wrong_type(wanted: &str, found: &str) -> Fault {
    let fault = Fault::new(format!(
        "this needs {}, not {}",
        type_in_words(wanted),
        type_in_words(found)
    ));
    match wanted {
        "bool" => Fault::new(format!(
            "a condition must be true or false, not {}",
            type_in_words(found)
        ))
        .help("compare it with something, as in `there != ()`"),
        "string" => {
            fault.help("a map's keys are text; in a `table()` any data can be a key, objects too")
        }
        _ => fault,
    }
}

pub(super) fn type_in_words(name: &str) -> String {
    match name {
        "()" => "nothing, `()`".into(),
        "i64" => "an integer".into(),
        "f64" => "a float".into(),
        "Fn" => "a closure".into(),
        _ if name.contains("String") => "a string".into(),
        _ if name.ends_with("::ObjectId") => "an object".into(),
        _ if name.ends_with("::TimerId") => "a timer".into(),
        _ => with_article(&name.rsplit("::").next().unwrap_or(name).to_lowercase()),
    }
}
