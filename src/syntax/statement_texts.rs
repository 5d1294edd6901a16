//! Cuts a line that does not parse into its statements, so that each can be mended by itself.

/// The pieces of `line`, which join to make it again. One ends after a `;` or a block's `{`, and
/// a block's `}` is a piece of its own.
pub(super) fn statement_texts(line: &str) -> Vec<&str> {
    let mut cuts = vec![0];
    let mut open_brackets = 0_usize;
    let mut open_quote = None;
    let mut previous = ' ';
    for (at, c) in line.char_indices() {
        match (open_quote, c) {
            (Some(quote), _) if c == quote && previous != '\\' => open_quote = None,
            (Some(_), _) => {}
            (None, '"' | '`') => open_quote = Some(c),
            (None, '/') if line[at..].starts_with("//") => break,
            (None, '(' | '[') => open_brackets += 1,
            (None, '{') if open_brackets > 0 || "#=".contains(previous) => open_brackets += 1,
            (None, ')' | ']' | '}') if open_brackets > 0 => open_brackets -= 1,
            (None, '{' | ';') if open_brackets == 0 => cuts.push(at + 1),
            (None, '}') => cuts.extend([at, at + 1]),
            _ => {}
        }
        if !c.is_whitespace() {
            previous = c;
        }
    }
    cuts.push(line.len());
    cuts.windows(2).map(|cut| &line[cut[0]..cut[1]]).collect()
}
