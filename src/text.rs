//! The one place where bytes become text, whatever the editor that saved them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The most that a script or a line may hold.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("there is no file `{}`", .0.display())]
    Missing(PathBuf),
    #[error("`{}` is a folder, not a file", .0.display())]
    Folder(PathBuf),
    #[error("`{}` is larger than the limit of {} MiB", .0.display(), .1 >> 20)]
    TooLarge(PathBuf, usize),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

pub fn read_file(path: &Path) -> Result<String, FileError> {
    read_file_up_to(path, MAX_TEXT_BYTES)
}

pub fn read_file_up_to(path: &Path, limit: usize) -> Result<String, FileError> {
    if path.is_dir() {
        return Err(FileError::Folder(path.into()));
    }
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size > limit => Err(FileError::TooLarge(path.into(), limit)),
        Ok(_) => Ok(decode(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FileError::Missing(path.into())),
        Err(error) => Err(FileError::Unreadable(path.into(), error)),
    }
}

/// The first few lines of a file, or nothing if there is no such file.
pub fn opening_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        drop(std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)));
    }
    decode(start).trim_start().into()
}

/// Replaces a file whole or not at all.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<(), FileError> {
    if path.is_dir() {
        return Err(FileError::Folder(path.into()));
    }
    let attempt = || {
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let existing = std::fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return write(&mut std::fs::File::create(&target)?);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder `{}`", folder.display())));
        }
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        let mut buffered = io::BufWriter::new(file.as_file_mut());
        write(&mut buffered)?;
        buffered.into_inner()?.sync_all()?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(target).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| FileError::Unwritable(path.into(), error))
}

/// UTF-16 is known by its byte-order mark, or else by the zero half of its first character.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode(bytes: Vec<u8>) -> String {
    let mut text = match utf16(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => decode_narrow(bytes),
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

/// UTF-8 if it is valid, else Windows-1252.
fn decode_narrow(mut bytes: Vec<u8>) -> String {
    if bytes.starts_with(b"\xEF\xBB\xBF") {
        bytes.drain(..3);
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|invalid| WINDOWS_1252.decode_without_bom_handling(invalid.as_bytes()).0.into_owned())
}

/// Lines from a pipe, decoded like a file's, without waiting for more input than one line needs.
pub struct Lines<R> {
    input: R,
    wide: Option<Option<&'static Encoding>>,
    after_return: bool,
}

impl<R: io::BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, wide: None, after_return: false }
    }

    /// A line beyond the limit comes back cut, but still beyond it.
    pub fn next_line(&mut self) -> Option<String> {
        if self.wide.is_none() {
            self.wide = Some(utf16(self.input.fill_buf().ok()?));
        }
        let wide = self.wide.flatten();
        let mut bytes = Vec::new();
        loop {
            let mut buffer = [0; 2];
            let unit = &mut buffer[..if wide.is_some() { 2 } else { 1 }];
            if self.input.read_exact(unit).is_err() {
                if bytes.is_empty() {
                    return None;
                }
                break;
            }
            let code = match *unit {
                [low, high] if wide == Some(UTF_16LE) => u16::from_le_bytes([low, high]),
                [high, low] => u16::from_be_bytes([high, low]),
                _ => u16::from(unit[0]),
            };
            match (code, std::mem::replace(&mut self.after_return, code == 13)) {
                (10, true) => {}
                (10 | 13, _) => break,
                _ if bytes.len() <= (MAX_TEXT_BYTES + 4) * unit.len() => bytes.extend_from_slice(unit),
                _ => {}
            }
        }
        Some(match wide {
            Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
            None => decode_narrow(bytes),
        })
    }
}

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

/// Does not ask the disk, so the file need not exist. An empty path is the current folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into())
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
