//! The `file:` URIs by which an editor knows its files.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::report::with_slashes;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// Nothing if it names no file of this machine's, or of a Windows share.
pub fn path_on_disk(uri: &str) -> Option<PathBuf> {
    // Some editors leave brackets and accents unescaped, which a strict parser would refuse.
    let rest = uri.strip_prefix("file:")?;
    let (server, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    match server {
        // A drive's letter comes after the slash.
        "" | "localhost" if cfg!(windows) => Some(path.strip_prefix('/')?.into()),
        "" | "localhost" => Some(path.as_ref().into()),
        server => cfg!(windows).then(|| format!("//{server}{path}").into()),
    }
}

pub fn uri_for(path: &Path) -> String {
    let path = utf8_percent_encode(&with_slashes(path), ESCAPED).to_string();
    match path.strip_prefix("//") {
        Some(share) => format!("file://{share}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_comes_back_from_its_uri() {
        let path = std::path::absolute("week [1]/José's 100% #2.rhai").unwrap();
        let uri = uri_for(&path);
        assert!(
            uri.ends_with("/week%20%5B1%5D/Jos%C3%A9%27s%20100%25%20%232.rhai"),
            "{uri}"
        );
        assert_eq!(path_on_disk(&uri.replace("%5B", "[")), Some(path));
        assert_eq!(path_on_disk("git:/a.rhai?x"), None);
    }
}
