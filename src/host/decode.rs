//! Where bytes become text, whatever the editor that saved them.

use std::io::{BufRead, BufReader};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::MAX_TEXT_BYTES;

/// The library honours a byte-order mark. This names the encodings that the docs promise without
/// one.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ if Encoding::utf8_valid_up_to(bytes) == bytes.len() => UTF_8,
        _ => WINDOWS_1252,
    }
}

pub fn text(bytes: &[u8]) -> String {
    let text = encoding_of(bytes).decode(bytes).0;
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// Lines from a pipe, decoded like a file's, without waiting for more input than one line needs.
pub struct Lines {
    input: Box<dyn BufRead>,
    is_begun: bool,
    is_after_return: bool,
}

impl Lines {
    pub fn new(input: impl BufRead + 'static) -> Self {
        Self {
            input: Box::new(input),
            is_begun: false,
            is_after_return: false,
        }
    }

    /// UTF-16 must be decoded before its line breaks can be found.
    fn begin(&mut self) -> Option<()> {
        let start = self.input.fill_buf().ok()?;
        let encoding =
            Encoding::for_bom(start).map_or_else(|| encoding_of(start), |(marked, _)| marked);
        if !encoding.is_ascii_compatible() {
            let wide = std::mem::replace(&mut self.input, Box::new(std::io::empty()));
            self.input = Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .build(wide),
            ));
        }
        Some(())
    }

    /// A line beyond the limit comes back cut, but still beyond it.
    pub fn next_line(&mut self) -> Option<String> {
        if !std::mem::replace(&mut self.is_begun, true) {
            self.begin()?;
        }
        let mut line = Vec::new();
        for byte in std::io::Read::bytes(&mut self.input).map_while(Result::ok) {
            match (
                byte,
                std::mem::replace(&mut self.is_after_return, byte == b'\r'),
            ) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Some(text(&line)),
                _ if line.len() <= MAX_TEXT_BYTES + 4 => line.push(byte),
                _ => {}
            }
        }
        (!line.is_empty()).then(|| text(&line))
    }
}
