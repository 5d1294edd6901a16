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
