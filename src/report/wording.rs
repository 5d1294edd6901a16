//! Small turns of phrase that every report shares.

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

pub fn lower_first(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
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
    scored.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, candidate)| candidate)
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
