//! Takes the command line out of what the runtime says, since a page has none.

use regex_lite::Regex;

use super::RESUMED;

/// A limit names the option that raises it, and a save that the page opened has no file.
pub fn for_page(text: &str) -> String {
    let text = text
        .replace(&format!("`{RESUMED}`"), "this save")
        .replace(RESUMED, "a save");
    if !text.contains("--") && !text.contains("`askworld ") {
        return text;
    }
    let option = r" \(--(?:max-[a-z]+|exhaustive goes on)\)";
    let help = r"(?m)\n? *(?:= )?help: .*`(?:--[a-z]|askworld ).*$";
    match Regex::new(&format!("{option}|{help}")) {
        Ok(mention) => mention.replace_all(&text, "").into(),
        Err(_) => text,
    }
}
