//! What `web/build` made, if it ran before this was built.

use include_dir::{Dir, include_dir};

static BUILT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/embedded");

pub const PAGES_ADVICE: &str = "in its source, run `web/build` and build it again";

/// Empty if there is none.
pub fn built_text(name: &str) -> &'static str {
    let file = BUILT.get_file(name);
    file.and_then(|it| it.contents_utf8()).unwrap_or_default()
}

/// A file of the site, gzipped.
pub fn packed_page(path: &str) -> Option<&'static [u8]> {
    Some(BUILT.get_file(format!("site/{path}.gz"))?.contents())
}

pub fn page_paths() -> Vec<&'static str> {
    let mut folders = Vec::from_iter(BUILT.get_dir("site"));
    let mut paths = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let files = folder.files().filter_map(|it| it.path().to_str());
        paths.extend(files.filter_map(|it| it.strip_prefix("site/")?.strip_suffix(".gz")));
    }
    paths
}
