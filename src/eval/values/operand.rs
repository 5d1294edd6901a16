//! The evaluator's value type. Rhai boxes an object's id twice, so the id stays unboxed until
//! it is passed to Rhai.

use std::borrow::Cow;

use rhai::{Dynamic, DynamicReadLock};

use crate::eval::{to_dynamic, to_value};
use crate::report::Outcome;
use crate::world::{ObjectId, Text, Value};

/// An object's id or a Rhai value. `repr(usize)` gives the tag its own word: packed into the
/// value's tag, it splits each move into several odd-sized copies, which stall the processor.
#[derive(Clone)]
#[repr(usize)]
pub enum Operand {
    Object(ObjectId),
    /// Never an object, though it may hold some.
    Plain(Dynamic),
}

#[inline]
pub fn as_object(value: &Dynamic) -> Option<ObjectId> {
    if value.is_variant() {
        value.read_lock::<ObjectId>().map(|id| *id)
    } else {
        None
    }
}

impl Default for Operand {
    #[inline]
    fn default() -> Self {
        Self::NOTHING
    }
}

impl Operand {
    pub const NOTHING: Self = Self::Plain(Dynamic::UNIT);

    #[inline]
    pub fn copy_of(value: &Dynamic) -> Self {
        as_object(value).map_or_else(|| Self::Plain(value.clone()), Self::Object)
    }

    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    #[inline]
    pub fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Object(object) => Dynamic::from(object),
            Self::Plain(value) => value,
        }
    }

    pub fn as_dynamic(&self) -> Cow<'_, Dynamic> {
        self.plain()
            .map_or_else(|| Cow::Owned(self.clone().into_dynamic()), Cow::Borrowed)
    }

    #[inline]
    pub fn plain(&self) -> Option<&Dynamic> {
        if let Self::Plain(value) = self {
            Some(value)
        } else {
            None
        }
    }

    #[inline]
    pub fn as_object(&self) -> Option<ObjectId> {
        if let Self::Object(object) = *self {
            Some(object)
        } else {
            None
        }
    }

    #[inline]
    pub fn read<T: Clone + 'static>(&self) -> Option<DynamicReadLock<'_, T>> {
        self.plain()?.read_lock()
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        self.plain()?.as_int().ok()
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        self.plain()?.as_bool().ok()
    }

    #[inline]
    pub fn is_nothing(&self) -> bool {
        self.plain().is_some_and(Dynamic::is_unit)
    }

    /// The items of a list. Any other value has none.
    pub fn into_items(self) -> impl Iterator<Item = Self> {
        self.into_dynamic()
            .try_cast::<rhai::Array>()
            .into_iter()
            .flatten()
            .map(Self::from)
    }

    pub fn map_of(entries: impl Iterator<Item = Outcome<(String, Self)>>) -> Outcome<Self> {
        entries
            .map(|entry| entry.map(|(key, item)| (key.into(), item.into_dynamic())))
            .collect::<Outcome<rhai::Map>>()
            .map(Self::from)
    }

    /// Refuses what is not data.
    #[inline]
    pub fn to_value(&self) -> Outcome<Value> {
        match self {
            Self::Object(object) => Ok(Value::Object(*object)),
            Self::Plain(value) => to_value(value),
        }
    }
}

impl From<Dynamic> for Operand {
    #[inline]
    fn from(value: Dynamic) -> Self {
        as_object(&value).map_or(Self::Plain(value), Self::Object)
    }
}

impl From<&Value> for Operand {
    #[inline]
    fn from(value: &Value) -> Self {
        if let Value::Object(object) = *value {
            Self::Object(object)
        } else {
            Self::Plain(to_dynamic(value))
        }
    }
}

impl From<ObjectId> for Operand {
    #[inline]
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl<T: Into<Self>> From<Option<T>> for Operand {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NOTHING, Into::into)
    }
}

/// A list.
impl<T: Clone + 'static> FromIterator<T> for Operand {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Plain(items.into_iter().collect())
    }
}

macro_rules! plain_operands {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Operand {
            #[inline]
            fn from(value: $plain) -> Self {
                Self::Plain(value.into())
            }
        }
    )*};
}

plain_operands!(
    (),
    bool,
    i64,
    f64,
    char,
    &str,
    String,
    Text,
    rhai::Array,
    rhai::Map
);
