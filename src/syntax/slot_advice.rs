//! Tells how to give a class one more slot, by showing its own declaration with the slot added.

use regex_lite::Regex;

/// `declaration` is the line on which the class is declared, and `slot` is such as `lives: 9`.
pub fn how_to_add_slot(declaration: &str, slot: &str) -> String {
    match with_slot(declaration.trim(), slot) {
        Some(mended) => format!("declare it in the class, with a default: `{mended}`"),
        None => format!("add `{slot}` to the map of slots where the class is declared"),
    }
}

fn with_slot(declaration: &str, slot: &str) -> Option<String> {
    let pattern = r#"^class\((?<name>"\w+")(?<parents>, *(?:"\w+"|\[[^\]]*\]))?(?:, *#\{(?<slots>[^;]*)\})?\);?$"#;
    let found = Regex::new(pattern).ok()?.captures(declaration)?;
    let parents = found
        .name("parents")
        .map_or(", \"object\"", |it| it.as_str());
    let others = found
        .name("slots")
        .map_or("", |it| it.as_str().trim().trim_end_matches(','));
    let comma = if others.is_empty() { "" } else { ", " };
    Some(format!(
        "class({}{parents}, #{{ {others}{comma}{slot} }});",
        &found["name"]
    ))
}
