//! Whose a definition or an object is. That decides what its names mean, and what it may do.

use std::cell::RefCell;
use std::fmt;
use std::num::NonZeroU32;
use std::rc::Rc;

use indexmap::IndexSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    /// The scripts under `scripts/`.
    Library,
    /// The world's files, those loaded over them, and the prompt.
    #[default]
    Host,
    Guest(Guest),
}

impl Owner {
    #[inline]
    pub fn guest(self) -> Option<Guest> {
        match self {
            Self::Guest(guest) => Some(guest),
            Self::Library | Self::Host => None,
        }
    }
}

thread_local! {
    static GUEST_NAMES: RefCell<IndexSet<Rc<str>>> = RefCell::default();
}

/// An author whose files join someone else's world, as an interned name.
/// Its order is arbitrary: sort by name for display.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guest(NonZeroU32);

impl Guest {
    pub fn called(name: &str) -> Self {
        let index = GUEST_NAMES.with_borrow_mut(|names| names.insert_full(name.into()).0);
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn name(self) -> Rc<str> {
        GUEST_NAMES.with_borrow(|names| names[self.0.get() as usize - 1].clone())
    }
}

impl fmt::Display for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Guest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}

impl<'de> Deserialize<'de> for Guest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self::called(&name))
    }
}
