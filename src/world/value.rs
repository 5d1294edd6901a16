//! What a slot can hold: no closure, only a function's name, so all state can be saved and
//! compared.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{ObjectId, Table, TimerId, Vector};

/// Shared with scripts, so that reading a slot never copies its text.
pub type Text = rhai::ImmutableString;

/// Bounds every recursion over data, and keeps a save within what JSON readers accept.
pub const MAX_NESTING: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(Float),
    Char(char),
    Text(Text),
    Object(ObjectId),
    Timer(TimerId),
    List(Rc<Vec<Value>>),
    Map(Rc<BTreeMap<Text, Value>>),
    Vector(Vector),
    Table(Table),
    Blob(Rc<Vec<u8>>),
    Behaviour(Rc<Behaviour>),
}

/// A named function or a bound method, with the values that have been curried into it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Behaviour {
    /// The receiver; or for a function, text that tells in which file its name was written.
    pub owner: Value,
    pub name: Text,
    pub curried: Vec<Value>,
}

impl Behaviour {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        [&self.owner].into_iter().chain(&self.curried)
    }
}

/// A float with a total order, so that any value can be a key.
#[derive(Clone, Copy, Debug)]
pub struct Float(pub f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Float {}

impl std::hash::Hash for Float {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

/// How much there is to walk in a value, with shared parts counted each time that they appear.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub bytes: u64,
    pub depth: usize,
}

impl Value {
    pub fn float(number: f64) -> Self {
        Self::Float(Float(number))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(items.into_iter().collect()))
    }

    /// Of a list or a vector, which a script may give alike.
    pub fn items(&self) -> Option<Box<dyn Iterator<Item = &Self> + '_>> {
        match self {
            Self::List(items) => Some(Box::new(items.iter())),
            Self::Vector(items) => Some(Box::new(items.iter())),
            _ => None,
        }
    }

    pub fn has_behaviour(&self) -> bool {
        self.any(&mut |it| matches!(it, Self::Behaviour(_)))
    }

    /// Its size if nothing in it were shared.
    pub fn bytes(&self) -> u64 {
        self.extent().bytes
    }

    pub fn depth(&self) -> usize {
        self.extent().depth
    }

    pub(super) fn extent(&self) -> Extent {
        let own = size_of::<Self>() as u64;
        let around = |items: &mut dyn Iterator<Item = &Self>| {
            items.map(Self::extent).fold(
                Extent {
                    bytes: own,
                    depth: 1,
                },
                |all, item| Extent {
                    bytes: all.bytes + item.bytes,
                    depth: all.depth.max(item.depth + 1),
                },
            )
        };
        match self {
            Self::List(items) => around(&mut items.iter()),
            Self::Map(entries) => around(&mut entries.values()),
            Self::Behaviour(it) => around(&mut it.values()),
            Self::Vector(vector) => vector.extent(),
            Self::Table(table) => table.extent(),
            Self::Text(text) => Extent {
                bytes: own + text.len() as u64,
                depth: 0,
            },
            Self::Blob(bytes) => Extent {
                bytes: own + bytes.len() as u64,
                depth: 0,
            },
            _ => Extent {
                bytes: own,
                depth: 0,
            },
        }
    }

    /// Equality, as far as it can be told without walking a persistent collection.
    pub fn is_plainly(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Vector(a), Self::Vector(b)) => a.is_copy_of(b),
            (Self::Table(a), Self::Table(b)) => a.is_copy_of(b),
            _ => self == other,
        }
    }

    /// The element under `key`, if this is a collection that has one.
    pub fn child(&self, key: &Self) -> Option<&Self> {
        match (self, key) {
            (Self::List(items), Self::Int(index)) => items.get(position(*index, items.len())?),
            (Self::Vector(vector), Self::Int(index)) => vector.get(*index),
            (Self::Map(entries), Self::Text(key)) => entries.get(key),
            (Self::Table(table), key) => table.get(key),
            _ => None,
        }
    }

    /// Changes the element at the end of `path`, which [`Self::child`] has already followed.
    pub fn edit<T>(
        &mut self,
        path: &[Self],
        edit: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, super::WorldError> {
        let Some((key, rest)) = path.split_first() else {
            return Ok(edit(self));
        };
        let mut child = match (&mut *self, key) {
            (Self::List(items), Self::Int(index)) => {
                if let Some(at) = position(*index, items.len()) {
                    return Rc::make_mut(items)[at].edit(rest, edit);
                }
                Self::Nothing
            }
            (Self::Map(entries), Self::Text(key)) => {
                return Rc::make_mut(entries)
                    .entry(key.clone())
                    .or_default()
                    .edit(rest, edit);
            }
            _ => self.child(key).cloned().unwrap_or_default(),
        };
        let answer = child.edit(rest, edit)?;
        match (self, key) {
            (Self::Vector(vector), Self::Int(index)) => drop(vector.set(*index, child)?),
            (Self::Table(table), key) => table.insert(key.clone(), child)?,
            _ => {}
        }
        Ok(answer)
    }

    /// A copy with `replacement` applied to each part. Unchanged collections stay shared.
    pub fn replacing(&self, replacement: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        if !self.any(&mut |it| replacement(it).is_some()) {
            return self.clone();
        }
        let mut inner = |item: &Self| item.replacing(replacement);
        match self {
            Self::List(items) => Self::list(items.iter().map(inner)),
            Self::Map(entries) => Self::Map(Rc::new(
                entries
                    .iter()
                    .map(|(key, item)| (key.clone(), inner(item)))
                    .collect(),
            )),
            Self::Vector(items) => {
                Vector::of(items.iter().map(inner)).map_or(Self::Nothing, Self::Vector)
            }
            Self::Table(entries) => {
                Table::of(entries.iter().map(|(key, item)| (inner(key), inner(item))))
                    .map_or(Self::Nothing, Self::Table)
            }
            Self::Behaviour(it) => match inner(&it.owner) {
                Self::Nothing => Self::Nothing,
                owner => Self::Behaviour(Rc::new(Behaviour {
                    owner,
                    name: it.name.clone(),
                    curried: it.curried.iter().map(inner).collect(),
                })),
            },
            other => other.clone(),
        }
    }

    /// Whether `found` holds for this value or for anything inside it.
    pub fn any(&self, found: &mut dyn FnMut(&Self) -> bool) -> bool {
        found(self)
            || match self {
                Self::List(items) => items.iter().any(|item| item.any(found)),
                Self::Map(entries) => entries.values().any(|item| item.any(found)),
                Self::Vector(vector) => vector.iter().any(|item| item.any(found)),
                Self::Table(table) => table
                    .iter()
                    .any(|(key, item)| key.any(found) || item.any(found)),
                Self::Behaviour(it) => it.values().any(|item| item.any(found)),
                _ => false,
            }
    }
}

/// Where `index` points among `len` items. A negative one counts from the end.
pub fn position(index: i64, len: usize) -> Option<usize> {
    let at = if index < 0 {
        index.checked_add(len as i64)?
    } else {
        index
    };
    usize::try_from(at).ok().filter(|&at| at < len)
}
