//! The built pages, over HTTP. No path of a request's ever reaches the disk, but for a checkout's.

use std::io::Read;
use std::path::Path;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;

use crate::host::{PAGES_ADVICE, packed_page, page_paths};

const CONTENT_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

fn media_type(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("webmanifest") => "application/manifest+json",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    }
}

/// Every file of the site, with its path.
pub fn whole_site() -> Vec<(&'static str, Vec<u8>)> {
    let unpack = |path| Some((path, unpacked(packed_page(path)?)?));
    page_paths().into_iter().filter_map(unpack).collect()
}

fn unpacked(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// `file` is a path in the site. With a `checkout` the pages are its own, so work on them needs no
/// build of this.
pub fn page(file: &str, request: &HeaderMap, checkout: Option<&Path>) -> Response {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    if !file.chars().all(is_plain) || file.contains("..") || file.starts_with('/') {
        return StatusCode::NOT_FOUND.into_response();
    }
    let takes_gzip = request
        .get(header::ACCEPT_ENCODING)
        .and_then(|it| it.to_str().ok())
        .is_some_and(|it| it.contains("gzip"));
    let is_packed = takes_gzip && checkout.is_none();
    let body = match checkout {
        Some(root) => std::fs::read(root.join("web/dist").join(file))
            .ok()
            .map(Body::from),
        None if is_packed => packed_page(file).map(Body::from),
        None => packed_page(file).and_then(unpacked).map(Body::from),
    };
    let Some(body) = body else {
        let text = match packed_page("index.html") {
            Some(_) => "There is no such page.".into(),
            None => format!("This askworld has no pages: {PAGES_ADVICE}."),
        };
        return (StatusCode::NOT_FOUND, text).into_response();
    };
    // An asset's name changes with its contents.
    let caching = match file.starts_with("assets/") {
        true => "max-age=31536000, immutable",
        false => "no-cache",
    };
    let mut response = Response::builder()
        .header(header::CONTENT_TYPE, media_type(file))
        .header(header::CACHE_CONTROL, caching)
        .header(header::VARY, "accept-encoding")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "no-referrer");
    if is_packed {
        response = response.header(header::CONTENT_ENCODING, "gzip");
    }
    if ["join.html", "host.html"].contains(&file) {
        response = response.header(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY);
    }
    response.body(body).unwrap_or_default()
}
