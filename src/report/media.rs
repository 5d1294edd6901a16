//! The kinds of file that a story can show, play or be set in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MediaKind {
    Picture,
    Sound,
    Font,
}

/// Only those that every browser takes.
const TYPES: [(&str, &str, MediaKind); 14] = [
    ("gif", "image/gif", MediaKind::Picture),
    ("jpeg", "image/jpeg", MediaKind::Picture),
    ("jpg", "image/jpeg", MediaKind::Picture),
    ("png", "image/png", MediaKind::Picture),
    ("svg", "image/svg+xml", MediaKind::Picture),
    ("webp", "image/webp", MediaKind::Picture),
    ("m4a", "audio/mp4", MediaKind::Sound),
    ("mp3", "audio/mpeg", MediaKind::Sound),
    ("ogg", "audio/ogg", MediaKind::Sound),
    ("wav", "audio/wav", MediaKind::Sound),
    ("otf", "font/otf", MediaKind::Font),
    ("ttf", "font/ttf", MediaKind::Font),
    ("woff", "font/woff", MediaKind::Font),
    ("woff2", "font/woff2", MediaKind::Font),
];

fn entry_for(file: &str) -> Option<(&'static str, &'static str, MediaKind)> {
    let (_, extension) = file.rsplit_once('.')?;
    TYPES
        .into_iter()
        .find(|it| it.0.eq_ignore_ascii_case(extension))
}

pub fn media_kind(file: &str) -> Option<MediaKind> {
    entry_for(file).map(|it| it.2)
}

/// Such as `image/png`.
pub fn media_type(file: &str) -> Option<&'static str> {
    entry_for(file).map(|it| it.1)
}

pub fn media_extensions() -> impl Iterator<Item = &'static str> {
    TYPES.iter().map(|it| it.0)
}
