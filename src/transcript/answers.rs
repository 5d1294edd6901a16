//! Answers as they are compared, and words for how two of them differ.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::report::numbers_by_value;

/// Two answers that are no longer than this can be compared by eye.
const SHORT: usize = 50;
/// How much is shown on each side of a difference.
const CONTEXT: usize = 20;

/// A shown value in one spelling: numbers by value, a vector as a list, and an object that has no
/// name of its own without its ordinal.
pub fn by_value(shown: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|#<(?:\w+::)?(\w+) ([\w-]+)-\d+>|\bvector\(|[()]"#;
        Regex::new(pattern).expect("the pattern is sound")
    });
    // For each bracket that is open, whether it is a vector's.
    let mut open = Vec::new();
    let respell = |found: &Captures| match (&found[0], found.get(1).zip(found.get(2))) {
        (_, Some((class, name))) if class.as_str().replace('_', "-") == name.as_str() => {
            format!("#<{}>", class.as_str())
        }
        (token @ ("vector(" | "("), _) => {
            let is_vector = *open.push_mut(token != "(");
            if is_vector { "" } else { token }.into()
        }
        (")", _) if open.pop() == Some(true) => String::new(),
        (token, _) => token.into(),
    };
    numbers_by_value(&TOKEN.replace_all(shown, respell))
}

fn first_difference(expected: &str, actual: &str) -> String {
    let same = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let start = same.saturating_sub(CONTEXT);
    let cut = if start > 0 { "..." } else { "" };
    let around = |text: &str| {
        let more = if text.chars().count() > same + CONTEXT {
            "..."
        } else {
            ""
        };
        let part = String::from_iter(text.chars().take(same + CONTEXT).skip(start));
        format!("{cut}{}{more}", part.replace('\n', " "))
    };
    format!(
        "they first differ at character {}:\n  expected: {}\n   but got: {}\n            {}^\n",
        same + 1,
        around(expected),
        around(actual),
        " ".repeat(cut.len() + same - start),
    )
}

/// Lines that help to see why two answers differ, or nothing if that is plain.
pub fn explain_difference(expected: &str, actual: &str) -> String {
    let expected = by_value(expected);
    let actual = by_value(actual);
    let without = |text: &str, marks: &[char]| text.replace(marks, "");
    if expected.replace('\'', "\"") == actual.replace('\'', "\"") {
        "help: 'x' is a character and \"x\" is a text, and they are not equal. `c.to_string()` makes a \
         text of a character, and `text[0]` is a text's first character\n"
            .into()
    } else if without(&expected, &['"', '\'']) == without(&actual, &['"', '\'']) {
        "help: only the quotes differ. \"3\" is a text and 3 is a number, and they are not equal\n"
            .into()
    } else if expected.len().min(actual.len()) > SHORT && !expected.contains("[..]") {
        first_difference(&expected, &actual)
    } else {
        String::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_does_not_matter_is_respelt() {
        for (shown, plain) in [
            ("vector([1, vector([(), 2.0])])", "[1, [(), 2]]"),
            (
                "[#<red_apple red-apple-3>, #<apple pip-3>]",
                "[#<red_apple>, #<apple pip-3>]",
            ),
            (
                r#"["vector([1])", ')', "apple-3"]"#,
                r#"["vector([1])", ')', "apple-3"]"#,
            ),
            ("table(#{1: vector([])})", "table(#{1: []})"),
        ] {
            assert_eq!(by_value(shown), plain);
        }
    }
}
