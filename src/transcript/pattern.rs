//! `[..]` matches any text within a line, and `...` alone any number of lines.

pub const ANY_LINES: &str = "...";
const ANY_TEXT: &str = "[..]";
/// Beyond this many pairs of a pattern and a line, they are not lined up.
const MAX_PAIRS: usize = 1 << 24;

/// A line as it is compared: text copied from a web page has non-breaking spaces that nobody can
/// see.
pub fn plain_spaces(line: &str) -> String {
    line.trim_end().replace('\u{A0}', " ")
}

pub fn matches_line(pattern: &str, line: &str) -> bool {
    let Some((first, rest)) = pattern.split_once(ANY_TEXT) else {
        return pattern == line;
    };
    let (middle, last) = rest.rsplit_once(ANY_TEXT).unwrap_or(("", rest));
    let between = line
        .strip_prefix(first)
        .and_then(|line| line.strip_suffix(last));
    between
        .and_then(|between| {
            middle
                .split(ANY_TEXT)
                .try_fold(between, |left, part| Some(left.split_once(part)?.1))
        })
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
                .filter(|&at| {
                    lines
                        .get(at)
                        .is_some_and(|line| matches_line(pattern, line))
                })
                .map(|at| at + 1)
                .collect(),
        };
    }
    reached.last() == Some(&lines.len())
}

/// The lines, each spelt as the pattern that it lines up with. No pattern stands for more than one
/// line.
pub fn aligned<'a>(patterns: &[&'a str], lines: &'a [String]) -> Vec<&'a str> {
    let mut spelt: Vec<_> = lines.iter().map(String::as_str).collect();
    if patterns.len().saturating_mul(lines.len()) > MAX_PAIRS {
        return spelt;
    }
    // The most matches in order between the patterns from one place on, and the lines from another.
    let mut most = vec![vec![0u32; lines.len() + 1]; patterns.len() + 1];
    for (p, pattern) in patterns.iter().enumerate().rev() {
        for (l, line) in lines.iter().enumerate().rev() {
            most[p][l] = if matches_line(pattern, line) {
                most[p + 1][l + 1] + 1
            } else {
                most[p + 1][l].max(most[p][l + 1])
            };
        }
    }
    let mut p = 0;
    let mut l = 0;
    while p < patterns.len() && l < lines.len() {
        if matches_line(patterns[p], &lines[l]) {
            spelt[l] = patterns[p];
            (p, l) = (p + 1, l + 1);
        } else if most[p + 1][l] >= most[p][l + 1] {
            p += 1;
        } else {
            l += 1;
        }
    }
    spelt
}

/// A line of output, written so that it does not read as input or as a comment.
pub fn escaped(line: &str) -> String {
    let is_markup =
        matches!(line, ">" | "+") || ["> ", "+ ", ";;"].iter().any(|mark| line.starts_with(mark));
    if is_markup {
        format!("{ANY_TEXT}{line}")
    } else {
        line.into()
    }
}
