//! Divides a script into its top-level items by its lines alone, for one that may not parse.

use std::ops::Range;

use super::Script;
use crate::report::Source;

/// How many further lines that might start an item are tried as the rest of this one.
const MOST_JOINED: usize = 200;

/// A function or a statement, on whole lines.
pub struct Item {
    /// Counted from 0.
    pub lines: Range<usize>,
    pub parses: bool,
}

fn starts_function(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("fn ") || line.starts_with("private fn ")
}

fn may_start_item(line: &str) -> bool {
    starts_function(line) || (line.starts_with(char::is_alphabetic) && !line.starts_with("else"))
}

/// A function ends at a `}` in the first column, even if the lines of its body start there too.
fn end_of_broken(lines: &[&str], start: usize, next_start: usize) -> usize {
    if !starts_function(lines[start]) || lines[start].trim_end().ends_with('}') {
        return next_start;
    }
    let rest = (start + 1..lines.len()).take_while(|&at| !starts_function(lines[at]));
    let closing = rest.filter(|&at| lines[at].trim_end() == "}").min();
    closing.map_or(next_start, |at| at + 1)
}

pub fn items_of(text: &str) -> Vec<Item> {
    let lines = Vec::from_iter(text.split('\n'));
    let parses =
        |range: Range<usize>| Script::parse(Source::typed(&lines[range].join("\n"))).is_ok();
    let mut items = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        let later_starts = (start + 1..lines.len()).filter(|&at| may_start_item(lines[at]));
        let mut ends = later_starts.chain([lines.len()]).take(MOST_JOINED);
        let next_start = ends.clone().next().unwrap_or(lines.len());
        let end = ends.find(|&end| parses(start..end));
        let item = Item {
            lines: start..end.unwrap_or_else(|| end_of_broken(&lines, start, next_start)),
            parses: end.is_some(),
        };
        start = item.lines.end;
        items.push(item);
    }
    items
}
