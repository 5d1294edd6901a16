//! Values in a save. JSON's own kinds stand for themselves, and every other kind is an object with
//! one key.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Behaviour, LIBRARY_PREFIX, MAX_NESTING, ObjectId, Symbol, Table, TimerId, Value, Vector,
    WorldError, split_owner,
};
use crate::report::Guest;

fn tagged<S: Serializer>(
    serializer: S,
    tag: &str,
    contents: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(1))?;
    map.serialize_entry(tag, contents)?;
    map.end()
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => serializer.serialize_unit(),
            Self::Bool(it) => it.serialize(serializer),
            Self::Int(it) => it.serialize(serializer),
            Self::Float(it) if it.0.is_finite() => it.0.serialize(serializer),
            Self::Text(it) => it.as_str().serialize(serializer),
            Self::List(items) => items.as_slice().serialize(serializer),
            Self::Float(it) => tagged(serializer, "float", &it.0.to_string()),
            Self::Char(it) => tagged(serializer, "char", it),
            Self::Object(it) => tagged(serializer, "object", it),
            Self::Timer(it) => tagged(serializer, "timer", &it.0),
            Self::Map(entries) => tagged(
                serializer,
                "map",
                &entries
                    .iter()
                    .map(|(key, item)| (key.as_str(), item))
                    .collect::<BTreeMap<_, _>>(),
            ),
            Self::Vector(items) => tagged(serializer, "vector", &items.iter().collect::<Vec<_>>()),
            Self::Table(entries) => tagged(
                serializer,
                "table",
                &entries
                    .iter()
                    .flat_map(|(key, item)| [key, item])
                    .collect::<Vec<_>>(),
            ),
            Self::Behaviour(it) => {
                let name = Self::Text(it.name.clone());
                tagged(
                    serializer,
                    "behaviour",
                    &[&name].into_iter().chain(it.values()).collect::<Vec<_>>(),
                )
            }
            Self::Blob(bytes) => tagged(serializer, "blob", &**bytes),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ValueVisitor { depth: 0 }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct ValueVisitor {
    depth: usize,
}

/// Reads the inside of `{"map": ...}`, whose keys are the user's and not tags.
struct MapReader(ValueVisitor);

impl<'de> DeserializeSeed<'de> for ValueVisitor {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.depth > MAX_NESTING {
            Err(de::Error::custom(WorldError::TooDeep))
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, it: bool) -> Result<Value, E> {
        Ok(Value::Bool(it))
    }

    fn visit_i64<E>(self, it: i64) -> Result<Value, E> {
        Ok(Value::Int(it))
    }

    fn visit_u64<E: de::Error>(self, it: u64) -> Result<Value, E> {
        it.try_into()
            .map(Value::Int)
            .map_err(|_| E::custom("this integer is too large"))
    }

    fn visit_f64<E>(self, it: f64) -> Result<Value, E> {
        Ok(Value::float(it))
    }

    fn visit_str<E>(self, it: &str) -> Result<Value, E> {
        Ok(Value::Text(it.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        ListReader(self).visit_seq(items).map(Value::list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let tag: String = map
            .next_key()?
            .ok_or_else(|| de::Error::custom("`{}` is not a value"))?;
        Ok(match tag.as_str() {
            "float" => Value::float(
                map.next_value::<String>()?
                    .parse()
                    .map_err(de::Error::custom)?,
            ),
            "char" => Value::Char(map.next_value()?),
            "object" => Value::Object(map.next_value()?),
            "timer" => Value::Timer(TimerId(map.next_value()?)),
            "blob" => Value::Blob(Rc::new(map.next_value()?)),
            "behaviour" => match &map.next_value_seed(ListReader(self))?[..] {
                [
                    Value::Text(name),
                    owner @ (Value::Object(_) | Value::Text(_)),
                    curried @ ..,
                ] => Value::Behaviour(Rc::new(Behaviour {
                    owner: owner.clone(),
                    name: name.clone(),
                    curried: curried.into(),
                })),
                _ => return Err(de::Error::custom("a behaviour needs a name and an owner")),
            },
            "map" => map.next_value_seed(MapReader(self))?,
            "vector" => Value::Vector(
                Vector::of(map.next_value_seed(ListReader(self))?).map_err(de::Error::custom)?,
            ),
            "table" => match map.next_value_seed(ListReader(self))?.as_chunks() {
                (pairs, []) => Value::Table(
                    Table::of(pairs.iter().map(|[key, item]| (key.clone(), item.clone())))
                        .map_err(de::Error::custom)?,
                ),
                _ => return Err(de::Error::custom("a table's last key has no value")),
            },
            _ => return Err(de::Error::custom(format!("`{tag}` is not a kind of value"))),
        })
    }
}

struct ListReader(ValueVisitor);

impl<'de> DeserializeSeed<'de> for ListReader {
    type Value = Vec<Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Value>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ListReader {
    type Value = Vec<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Value>, A::Error> {
        std::iter::from_fn(|| {
            items
                .next_element_seed(ValueVisitor {
                    depth: self.0.depth + 1,
                })
                .transpose()
        })
        .collect()
    }
}

impl<'de> DeserializeSeed<'de> for MapReader {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for MapReader {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            entries.insert(
                key.into(),
                map.next_value_seed(ValueVisitor {
                    depth: self.0.depth + 1,
                })?,
            );
        }
        Ok(Value::Map(Rc::new(entries)))
    }
}

/// Stands before `ann::wizard`, since a guest may have any name, even `library`.
const GUEST_PREFIX: &str = "guest::";

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.guest() {
            Some(_) => serializer.serialize_str(&format!("{GUEST_PREFIX}{}", self.qualified())),
            None => serializer.serialize_str(&self.qualified()),
        }
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(SymbolReader)
    }
}

/// Reads a name without copying it, since a large save has millions.
struct SymbolReader;

impl Visitor<'_> for SymbolReader {
    type Value = Symbol;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, name: &str) -> Result<Symbol, E> {
        if let Some((guest, class)) = name.strip_prefix(GUEST_PREFIX).and_then(split_owner) {
            return Ok(Symbol::guests_own(Guest::called(guest), class));
        }
        Ok(name
            .strip_prefix(LIBRARY_PREFIX)
            .map_or_else(|| Symbol::new(name), Symbol::library_own))
    }
}

impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.index)
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self::in_fresh_world)
    }
}
