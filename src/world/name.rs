//! Names ignore letter case, and `-` equals `_`.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::Text;
use crate::report::Guest;

fn folded(name: &str) -> impl Iterator<Item = char> {
    // One character for one, which is quick, and the same as `to_lowercase` for all but the dotted
    // capital I.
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

/// Hashes a name so that consecutively numbered names get adjacent hashes. Large sets of names
/// are always numbered, so work on one stays within a few pages of the index.
pub(super) fn name_hash(name: &str) -> u32 {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].bytes().fold(0u32, |n, digit| {
        n.wrapping_mul(10).wrapping_add((digit - b'0').into())
    });
    let mut hasher = FxHasher::default();
    for c in folded(stem) {
        c.hash(&mut hasher);
    }
    (hasher.finish() as u32).wrapping_add(number)
}

thread_local! {
static SYMBOLS: RefCell<SymbolTable> = RefCell::default();
}

#[derive(Default)]
struct SymbolTable {
    numbers: FxHashMap<Text, u32>,
    entries: Vec<Entry>,
    free: Vec<u32>,
    guest_twins: FxHashMap<(Symbol, Guest), Symbol>,
}

#[derive(Default)]
struct Entry {
    text: Text,
    /// A name that stands in source text is kept for good. Any other lasts as long as its leases.
    is_permanent: bool,
    leases: u32,
    /// The library's own name with the same spelling, if it has one.
    library_twin: Option<Symbol>,
    is_library_own: bool,
    /// The guests' own names with the same spelling.
    guest_twins: Vec<Symbol>,
    guest: Option<Guest>,
}

/// Where text must tell the library's own name from anyone else's, this stands before it.
pub const LIBRARY_PREFIX: &str = "library::";

/// The two halves of `ann::wizard`.
#[inline]
pub fn split_owner(name: &str) -> Option<(&str, &str)> {
    // Most names have no owner, and a search for one byte is much quicker than one for two.
    name.as_bytes()
        .contains(&b':')
        .then(|| name.rsplit_once("::"))?
}

impl SymbolTable {
    fn find(&self, name: &str) -> Option<u32> {
        self.numbers
            .get(name)
            .or_else(|| self.numbers.get(canonical(name).as_str()))
            .copied()
    }

    fn find_or_add(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let text = Text::from(canonical(name));
            let number = self.free.pop().unwrap_or_else(|| {
                self.entries.push(Entry::default());
                self.entries.len() as u32 - 1
            });
            self.entries[number as usize].text = text.clone();
            self.numbers.insert(text, number);
            number
        })
    }
}

/// Keeps a name that a script computed interned.
pub struct Lease(Symbol);

impl Lease {
    /// The name's symbol, with a lease unless it is permanent.
    pub fn take(name: &str) -> (Symbol, Option<Self>) {
        SYMBOLS.with_borrow_mut(|table| {
            let number = table.find_or_add(name);
            let entry = &mut table.entries[number as usize];
            entry.leases += u32::from(!entry.is_permanent);
            (
                Symbol(number),
                (!entry.is_permanent).then(|| Self(Symbol(number))),
            )
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // The table may have gone first, if the thread is ending.
        let _ = SYMBOLS.try_with(|table| {
            let table = &mut *table.borrow_mut();
            let entry = &mut table.entries[self.0.0 as usize];
            entry.leases -= 1;
            if entry.leases == 0 && !entry.is_permanent {
                table
                    .numbers
                    .remove(std::mem::take(&mut entry.text).as_str());
                table.free.push(self.0.0);
            }
        });
    }
}

/// The interned name of a class, slot or message. Its order is arbitrary: sort by text for display.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub const LEAST: Self = Self(0);

    /// For a name in source text or in Rust. What a script computes must be leased instead, or it
    /// is never freed.
    pub fn new(name: &str) -> Self {
        SYMBOLS.with_borrow_mut(|table| {
            let number = table.find_or_add(name);
            table.entries[number as usize].is_permanent = true;
            Self(number)
        })
    }

    /// Nothing if no class, slot or message can have that name. It is for use at once, and not to
    /// be kept.
    pub fn existing(name: &str) -> Option<Self> {
        SYMBOLS.with_borrow(|table| table.find(name)).map(Self)
    }

    /// The library's own name with this spelling. No text that a script computes is equal to it.
    pub fn library_own(name: &str) -> Self {
        let plain = Self::new(name);
        SYMBOLS.with_borrow_mut(|table| {
            let Entry {
                text, library_twin, ..
            } = &table.entries[plain.0 as usize];
            if let Some(twin) = *library_twin {
                return twin;
            }
            let twin = Self(table.entries.len() as u32);
            let text = text.clone();
            table.entries.push(Entry {
                text,
                is_permanent: true,
                is_library_own: true,
                ..Entry::default()
            });
            *table.entries[plain.0 as usize].library_twin.insert(twin)
        })
    }

    pub fn library_twin(self) -> Option<Self> {
        SYMBOLS.with_borrow(|table| table.entries[self.0 as usize].library_twin)
    }

    pub fn is_library_own(self) -> bool {
        SYMBOLS.with_borrow(|table| table.entries[self.0 as usize].is_library_own)
    }

    /// A guest's own class with this spelling.
    pub fn guests_own(guest: Guest, name: &str) -> Self {
        let plain = Self::new(name);
        if let Some(twin) = plain.guest_twin(guest) {
            return twin;
        }
        let text = plain.text();
        SYMBOLS.with_borrow_mut(|table| {
            let twin = Self(table.entries.len() as u32);
            table.entries.push(Entry {
                text,
                is_permanent: true,
                guest: Some(guest),
                ..Entry::default()
            });
            table.entries[plain.0 as usize].guest_twins.push(twin);
            table.guest_twins.insert((plain, guest), twin);
            twin
        })
    }

    pub fn guest_twin(self, guest: Guest) -> Option<Self> {
        SYMBOLS.with_borrow(|table| table.guest_twins.get(&(self, guest)).copied())
    }

    /// Of every world on this thread.
    pub fn guest_twins(self) -> Vec<Self> {
        SYMBOLS.with_borrow(|table| table.entries[self.0 as usize].guest_twins.clone())
    }

    /// The guest whose own name it is.
    pub fn guest(self) -> Option<Guest> {
        SYMBOLS.with_borrow(|table| table.entries[self.0 as usize].guest)
    }

    /// Its text, after its owner's name if it is the library's own or a guest's.
    pub fn qualified(self) -> Text {
        if self.is_library_own() {
            format!("{LIBRARY_PREFIX}{self}").into()
        } else {
            self.shown()
        }
    }

    /// How a list of classes shows it: a guest's is `ann::wizard`.
    pub fn shown(self) -> Text {
        match self.guest() {
            Some(guest) => format!("{guest}::{self}").into(),
            None => self.text(),
        }
    }

    /// A message's name, which also drops a trailing `?`.
    pub fn message(name: &str) -> Self {
        Self::new(name.strip_suffix('?').unwrap_or(name))
    }

    pub fn text(self) -> Text {
        SYMBOLS.with_borrow(|table| table.entries[self.0 as usize].text.clone())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
