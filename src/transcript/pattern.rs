//! `[..]` matches any text within a line, and `...` alone any number of lines.

pub const ANY_LINES: &str = "...";
const ANY_TEXT: &str = "[..]";

/// A line as it is compared: text copied from a web page has non-breaking spaces that nobody can see.
pub fn plain_spaces(line: &str) -> String {
    line.trim_end().replace('\u{A0}', " ")
}

fn matches_line(pattern: &str, line: &str) -> bool {
    let Some((first, rest)) = pattern.split_once(ANY_TEXT) else { return pattern == line };
    let (middle, last) = rest.rsplit_once(ANY_TEXT).unwrap_or(("", rest));
    let between = line.strip_prefix(first).and_then(|line| line.strip_suffix(last));
    between
        .and_then(|between| middle.split(ANY_TEXT).try_fold(between, |left, part| Some(left.split_once(part)?.1)))
        .is_some()
}

pub fn matches(patterns: &[&str], lines: &[String]) -> bool {
    // How many lines the patterns so far can have consumed, in rising order.
    let mut reached = vec![0];
    for &pattern in patterns {
        reached = match (pattern, reached.first()) {
            (_, None) => return false,
            (ANY_LINES, Some(&least)) => (least..=lines.len()).collect(),
            _ => reached
                .into_iter()
                .filter(|&at| lines.get(at).is_some_and(|line| matches_line(pattern, line)))
                .map(|at| at + 1)
                .collect(),
        };
    }
    reached.last() == Some(&lines.len())
}

/// The first pattern that matches `line`, or else the line itself.
pub fn spelling<'a>(patterns: &[&'a str], line: &'a str) -> &'a str {
    patterns.iter().copied().find(|pattern| matches_line(pattern, line)).unwrap_or(line)
}

/// A line of output, written so that it does not read as input or as a comment.
pub fn escaped(line: &str) -> String {
    let is_markup = matches!(line, ">" | "+") || ["> ", "+ ", ";;"].iter().any(|mark| line.starts_with(mark));
    if is_markup { format!("{ANY_TEXT}{line}") } else { line.into() }
}
