//! `vector` and `table`: persistent collections, whose copies share their contents.
//!
//! Sharing lets sixty steps build a value too large ever to print or save,
//! so each collection keeps a running extent and refuses to pass a bound.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::value::{Extent, position};
use super::{MAX_NESTING, Value, WorldError};

const MAX_BYTES: u64 = 1 << 32;

#[derive(Clone, Debug, Default)]
struct Measured<T> {
    items: T,
    /// Of the contents. The depth is the greatest that they have had.
    extent: Extent,
}

impl<T> Measured<T> {
    fn admit(&mut self, value: &Value) -> Result<(), WorldError> {
        let added = value.extent();
        if added.depth >= MAX_NESTING {
            return Err(WorldError::TooDeep);
        }
        if self.extent.bytes + added.bytes > MAX_BYTES {
            return Err(WorldError::TooLarge);
        }
        self.extent = Extent {
            bytes: self.extent.bytes + added.bytes,
            depth: self.extent.depth.max(added.depth),
        };
        Ok(())
    }

    fn release(&mut self, value: Value) -> Value {
        self.extent.bytes = self.extent.bytes.saturating_sub(value.extent().bytes);
        value
    }

    fn whole(&self) -> Extent {
        Extent {
            bytes: self.extent.bytes + size_of::<Value>() as u64,
            depth: self.extent.depth + 1,
        }
    }
}

impl<T: Ord> PartialEq for Measured<T> {
    fn eq(&self, other: &Self) -> bool {
        self.extent.bytes == other.extent.bytes && self.items == other.items
    }
}

impl<T: Ord> Eq for Measured<T> {}

impl<T: Hash> Hash for Measured<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

impl<T: Ord> PartialOrd for Measured<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> Ord for Measured<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.items.cmp(&other.items)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector(Rc<Measured<imbl::Vector<Value>>>);

impl Vector {
    pub fn of(items: impl IntoIterator<Item = Value>) -> Result<Self, WorldError> {
        let mut vector = Self::default();
        for item in items {
            vector.push(item)?;
        }
        Ok(vector)
    }

    pub fn len(&self) -> usize {
        self.0.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.0.items.iter()
    }

    pub fn into_items(self) -> impl Iterator<Item = Value> {
        self.0.items.clone().into_iter()
    }

    pub fn get(&self, index: i64) -> Option<&Value> {
        self.0.items.get(position(index, self.len())?)
    }

    /// Answers the element replaced, or nothing if `index` is out of range.
    pub fn set(&mut self, index: i64, value: Value) -> Result<Option<Value>, WorldError> {
        let Some(at) = position(index, self.len()) else {
            return Ok(None);
        };
        let inner = Rc::make_mut(&mut self.0);
        inner.admit(&value)?;
        let old = inner.items.set(at, value);
        Ok(Some(inner.release(old)))
    }

    pub fn push(&mut self, value: Value) -> Result<(), WorldError> {
        self.insert(i64::MAX, value)
    }

    /// As for an array, an index beyond either end means that end.
    pub fn insert(&mut self, index: i64, value: Value) -> Result<(), WorldError> {
        let at = position(index, self.len()).unwrap_or(if index < 0 { 0 } else { self.len() });
        let inner = Rc::make_mut(&mut self.0);
        inner.admit(&value)?;
        inner.items.insert(at, value);
        Ok(())
    }

    pub fn remove(&mut self, index: i64) -> Option<Value> {
        let at = position(index, self.len())?;
        let inner = Rc::make_mut(&mut self.0);
        let old = inner.items.remove(at);
        Some(inner.release(old))
    }

    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn extent(&self) -> Extent {
        self.0.whole()
    }
}

/// Ordered by key, so that two tables with the same entries are the same table.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table(Rc<Measured<imbl::OrdMap<Value, Value>>>);

impl Table {
    pub fn of(entries: impl IntoIterator<Item = (Value, Value)>) -> Result<Self, WorldError> {
        let mut table = Self::default();
        for (key, value) in entries {
            table.insert(key, value)?;
        }
        Ok(table)
    }

    pub fn len(&self) -> usize {
        self.0.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.0.items.iter()
    }

    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.0.items.get(key)
    }

    pub fn insert(&mut self, key: Value, value: Value) -> Result<(), WorldError> {
        let inner = Rc::make_mut(&mut self.0);
        inner.admit(&key)?;
        inner.admit(&value)?;
        if let Some(old) = inner.items.insert(key.clone(), value) {
            inner.release(key);
            inner.release(old);
        }
        Ok(())
    }

    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        let inner = Rc::make_mut(&mut self.0);
        let (key, old) = inner.items.remove_with_key(key)?;
        inner.release(key);
        Some(inner.release(old))
    }

    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn extent(&self) -> Extent {
        self.0.whole()
    }
}
