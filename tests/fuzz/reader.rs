//! Fuzzes the reader that `READER` names.

#![no_main]

use std::sync::LazyLock;

use askworld::readers::{READERS, Reader};

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    let names = READERS.map(|(name, ..)| name);
    let found = READERS.into_iter().find(|(name, ..)| *name == wanted);
    let (name, read, sample) = found.unwrap_or_else(|| panic!("set READER to one of {names:?}"));
    // The fuzzer takes up new files in its corpus as it goes.
    std::fs::write(format!("corpus/{name}/sample"), sample)
        .expect("`run` makes the corpus's folder");
    read
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    READER(text);
});
