//! Small turns of phrase that every report shares.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// "1 tick", "2 ticks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The longest text that a report quotes whole.
pub const MAX_SHOWN_BYTES: usize = 2000;

pub fn abridge(mut text: String) -> String {
    if text.len() > MAX_SHOWN_BYTES {
        text.truncate(text.floor_char_boundary(MAX_SHOWN_BYTES));
        text.push_str("...");
    }
    text
}

/// Text that XML can hold: each character that it forbids becomes U+FFFD.
pub fn fit_for_xml(text: &str) -> String {
    let is_forbidden = |c: char| {
        (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{FFFE}' | '\u{FFFF}')
    };
    text.replace(is_forbidden, "\u{FFFD}")
}

/// With a space for each line break, tab or other control character.
pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text that a terminal will only show. Its line breaks and tabs stay.
pub fn without_controls(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_control = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.replace(|c| is_control(c) || reorders(c), "")
}

/// A path as it is written in a file that goes to other machines.
pub fn with_slashes(path: &std::path::Path) -> String {
    let text = path.to_string_lossy();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn lower_first(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(chars)
        .collect()
}

/// The candidate that `wrong` is most likely a slip for.
pub fn closest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let wrong = plain(wrong);
    if wrong.len() > 100 {
        return None;
    }
    let allowed = (wrong.chars().count() / 3).max(1);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let name = plain(candidate.as_ref());
        let distance = if name.len().abs_diff(wrong.len()) > 2 * allowed {
            usize::MAX
        } else {
            strsim::osa_distance(&wrong, &name)
        };
        let is_part = wrong.len() > 2 && name.split('_').any(|part| part == wrong);
        (distance <= allowed || is_part).then(|| ((distance.min(allowed + 1), name), candidate))
    });
    scored
        .min_by(|a, b| a.0.cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", article_for(noun))
}

/// "a" or "an", by the sound of a name's first word.
pub fn article_for(name: &str) -> &'static str {
    // The crate knows whole words, as an American says them. These settle every word that they start.
    const WITH_A: [&str; 9] = [
        "eu", "ewe", "herb", "unic", "unif", "unio", "unit", "univ", "use",
    ];
    const WITH_AN: [&str; 3] = ["heir", "honest", "hour"];
    let word = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let lower = word.to_lowercase();
    let is_among = |starts: &[&str]| starts.iter().any(|it| lower.starts_with(it));
    if is_among(&WITH_AN) || !is_among(&WITH_A) && in_definite::is_an(word) == in_definite::Is::An {
        "an"
    } else {
        "a"
    }
}

/// A shown value with each fraction outside quotes in one spelling, so that `6.0` is `6` and `0.1 +
/// 0.2` is `0.3`.
pub fn numbers_by_value(shown: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|-?\b\d+(?:\.\d+(?:e-?\d+)?|e-?\d+)\b"#)
            .expect("the pattern is sound")
    });
    let respelt = TOKEN.replace_all(shown, |found: &Captures| {
        let rounded = found[0]
            .parse::<f64>()
            .and_then(|number| format!("{number:.11e}").parse::<f64>());
        // Adding zero takes the sign off a negative zero.
        rounded.map_or(found[0].into(), |number| (number + 0.0).to_string())
    });
    respelt.into()
}
