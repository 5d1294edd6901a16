//! Names ignore letter case, and `-` equals `_`.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHasher};

fn folded(name: &str) -> impl Iterator<Item = char> {
    // One character for one, which is quick, and the same as `to_lowercase` for all but the dotted capital I.
    name.chars().map(|c| match c {
        '-' => '_',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    })
}

/// The one spelling that stands for all spellings of `name`.
pub fn canonical(name: &str) -> String {
    folded(name).collect()
}

pub fn same_name(a: &str, b: &str) -> bool {
    a == b || folded(a).eq(folded(b))
}

/// Names come in crowds only by being numbered. Neighbours in number are neighbours in hash, which keeps
/// work on a crowd within a few pages of the index.
pub(super) fn name_hash(name: &str) -> u32 {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number =
        name[stem.len()..].bytes().fold(0u32, |n, digit| n.wrapping_mul(10).wrapping_add((digit - b'0').into()));
    let mut hasher = FxHasher::default();
    folded(stem).for_each(|c| c.hash(&mut hasher));
    (hasher.finish() as u32).wrapping_add(number)
}

thread_local! {
    static SYMBOLS: RefCell<IndexSet<&'static str, FxBuildHasher>> = RefCell::default();
}

/// The interned name of a class, slot or message. Its order is arbitrary: sort by text for display.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub const LEAST: Self = Self(0);

    pub fn new(name: &str) -> Self {
        SYMBOLS.with_borrow_mut(|symbols| {
            let index = symbols.get_index_of(name).unwrap_or_else(|| {
                let name = canonical(name);
                symbols.get_index_of(name.as_str()).unwrap_or_else(|| symbols.insert_full(name.leak()).0)
            });
            Self(index as u32)
        })
    }

    /// A message's name, which also drops a trailing `?`.
    pub fn message(name: &str) -> Self {
        Self::new(name.strip_suffix('?').unwrap_or(name))
    }

    pub fn as_str(self) -> &'static str {
        SYMBOLS.with_borrow(|symbols| symbols[self.0 as usize])
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
