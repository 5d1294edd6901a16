//! The evaluator's value type. Rhai boxes an object's id twice, and copies or drops even a number
//! through a call, so the commonest values stay in our own form until they are passed to Rhai.

use std::borrow::Cow;

use rhai::{Dynamic, DynamicReadLock};

use crate::eval::{to_dynamic, to_value};
use crate::report::Outcome;
use crate::world::{ObjectId, Text, Value};

/// `repr(usize)` gives the tag its own word: packed into the tag of Rhai's value, it splits
/// each move into several odd-sized copies, which stall the processor.
#[derive(Clone)]
#[repr(usize)]
pub enum Operand {
    Nothing,
    False,
    True,
    Int(i64),
    Object(ObjectId),
    /// Never an object, though it may hold some. It is one of the others only if Rhai's `set_tag`
    /// has marked it.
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
    pub const NOTHING: Self = Self::Nothing;

    /// The value in our own form, if it has one.
    #[inline(always)]
    fn unboxed(value: &Dynamic) -> Option<Self> {
        let unboxed = if let Ok(number) = value.as_int() {
            Self::Int(number)
        } else if let Ok(truth) = value.as_bool() {
            truth.into()
        } else if value.is_unit() {
            Self::Nothing
        } else {
            return as_object(value).map(Self::Object);
        };
        (value.tag() == 0).then_some(unboxed)
    }

    #[inline]
    pub fn copy_of(value: &Dynamic) -> Self {
        Self::unboxed(value).unwrap_or_else(|| Self::Plain(value.clone()))
    }

    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    #[inline]
    pub fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::False => Dynamic::FALSE,
            Self::True => Dynamic::TRUE,
            Self::Int(number) => Dynamic::from_int(number),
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

    /// For any type that has no variant here.
    #[inline]
    pub fn read<T: Clone + 'static>(&self) -> Option<DynamicReadLock<'_, T>> {
        self.plain()?.read_lock()
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Plain(value) => value.as_int().ok(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::False => Some(false),
            Self::True => Some(true),
            Self::Plain(value) => value.as_bool().ok(),
            _ => None,
        }
    }

    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing) || self.plain().is_some_and(Dynamic::is_unit)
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
            Self::Nothing => Ok(Value::Nothing),
            Self::False => Ok(Value::Bool(false)),
            Self::True => Ok(Value::Bool(true)),
            Self::Int(number) => Ok(Value::Int(*number)),
            Self::Object(object) => Ok(Value::Object(*object)),
            Self::Plain(value) => to_value(value),
        }
    }
}

impl From<Dynamic> for Operand {
    #[inline]
    fn from(value: Dynamic) -> Self {
        Self::unboxed(&value).unwrap_or(Self::Plain(value))
    }
}

impl From<&Value> for Operand {
    #[inline]
    fn from(value: &Value) -> Self {
        match *value {
            Value::Nothing => Self::Nothing,
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => Self::Int(number),
            Value::Object(object) => Self::Object(object),
            Value::Text(ref text) => text.clone().into(),
            _ => Self::Plain(to_dynamic(value)),
        }
    }
}

impl From<()> for Operand {
    #[inline]
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl From<bool> for Operand {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<i64> for Operand {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Int(number)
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

plain_operands!(f64, char, &str, String, Text, rhai::Array, rhai::Map);
