//! Between Rhai's values and the world's.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Map};

use crate::eval::{Procedure, as_object};
use crate::kit::Lexicon;
use crate::report::{Fault, Outcome};
use crate::world::{Behaviour, MAX_NESTING, Table, Text, TimerId, Value, Vector, WorldError};

pub fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Bool(it) => (*it).into(),
        Value::Int(it) => (*it).into(),
        Value::Float(it) => it.0.into(),
        Value::Char(it) => (*it).into(),
        Value::Text(it) => it.clone().into(),
        Value::Object(it) => Dynamic::from(*it),
        Value::Timer(it) => Dynamic::from(*it),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(entries) => Dynamic::from_map(
            entries
                .iter()
                .map(|(key, item)| (key.as_str().into(), to_dynamic(item)))
                .collect(),
        ),
        Value::Vector(it) => Dynamic::from(it.clone()),
        Value::Table(it) => Dynamic::from(it.clone()),
        Value::Behaviour(it) => Dynamic::from(Procedure::from(&**it)),
        Value::Blob(bytes) => Dynamic::from_blob(bytes.to_vec()),
    }
}

/// Refuses what is not data.
#[inline]
pub fn to_value(value: &Dynamic) -> Outcome<Value> {
    match value.as_int() {
        Ok(number) => Ok(Value::Int(number)),
        Err(_) => convert(value, 0),
    }
}

fn convert(value: &Dynamic, depth: usize) -> Outcome<Value> {
    if depth > MAX_NESTING {
        return Err(WorldError::TooDeep.into());
    }
    Ok(if let Some(it) = as_object(value) {
        Value::Object(it)
    } else if let Ok(it) = value.as_int() {
        Value::Int(it)
    } else if let Some(it) = value.read_lock::<Text>() {
        Value::Text(it.clone())
    } else if value.is_unit() {
        Value::Nothing
    } else if let Ok(it) = value.as_bool() {
        Value::Bool(it)
    } else if let Ok(it) = value.as_float() {
        Value::float(it)
    } else if let Ok(it) = value.as_char() {
        Value::Char(it)
    } else if let Some(items) = value.read_lock::<Array>() {
        Value::List(Rc::new(
            items
                .iter()
                .map(|item| convert(item, depth + 1))
                .collect::<Outcome<_>>()?,
        ))
    } else if let Some(entries) = value.read_lock::<Map>() {
        let entries = entries
            .iter()
            .map(|(key, item)| Ok((key.as_str().into(), convert(item, depth + 1)?)));
        Value::Map(Rc::new(entries.collect::<Outcome<_>>()?))
    } else {
        let native = convert_native(value, depth)?;
        if depth + native.depth() > MAX_NESTING {
            return Err(WorldError::TooDeep.into());
        }
        native
    })
}

fn convert_native(value: &Dynamic, depth: usize) -> Outcome<Value> {
    if let Some(it) = value.read_lock::<Vector>() {
        Ok(Value::Vector(it.clone()))
    } else if let Some(it) = value.read_lock::<Table>() {
        Ok(Value::Table(it.clone()))
    } else if let Some(it) = value.read_lock::<TimerId>() {
        Ok(Value::Timer(*it))
    } else if let Some(it) = value.read_lock::<Blob>() {
        Ok(Value::Blob(Rc::new(it.clone())))
    } else if let Some(it) = value.read_lock::<Procedure>() {
        let owner = it.target.owner().ok_or_else(|| {
            Fault::new("a closure cannot be stored in the world, which holds only data").help(
                "store `Fn(\"name\")` or `get_method(object, \"message\")`, with `.curry(value)` \
                 for what it needs",
            )
        })?;
        let curried = it
            .curried
            .iter()
            .map(|item| convert(item, depth + 1))
            .collect::<Outcome<_>>()?;
        Ok(Value::Behaviour(Rc::new(Behaviour {
            owner,
            name: it.name(),
            curried,
        })))
    } else {
        Err(Fault::new(
            "a range, an iterator or a lexicon cannot be stored in the world, which holds only \
             data",
        )
        .help("store what it was made from"))
    }
}

/// Rhai copies and drops data by recursion, so nesting is refused wherever it can grow.
#[inline]
pub fn check_nesting(value: &Dynamic) -> Outcome<()> {
    fn fits(value: &Dynamic, room: usize) -> bool {
        let all = |items: &mut dyn Iterator<Item = &Dynamic>| {
            room > 0
                && items
                    .filter(|item| !item.is_int())
                    .all(|item| fits(item, room - 1))
        };
        if let Some(items) = value.read_lock::<Array>() {
            all(&mut items.iter())
        } else if let Some(entries) = value.read_lock::<Map>() {
            all(&mut entries.values())
        } else {
            !value.is_variant()
                || value
                    .read_lock::<Procedure>()
                    .is_none_or(|it| all(&mut it.curried.iter()))
        }
    }
    if fits(value, MAX_NESTING) {
        Ok(())
    } else {
        Err(WorldError::TooDeep.into())
    }
}

/// Equality for any two values. A closure equals only its own copies.
pub fn is_same_value(a: &Dynamic, b: &Dynamic) -> bool {
    let all = |a: &[Dynamic], b: &[Dynamic]| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_value(a, b))
    };
    if let (Some(a), Some(b)) = (a.read_lock::<Array>(), b.read_lock::<Array>()) {
        all(&a, &b)
    } else if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_same_value(a, b))
    } else if let (Some(a), Some(b)) = (a.read_lock::<Procedure>(), b.read_lock::<Procedure>()) {
        *a == *b
    } else if let (Ok(a), Ok(b)) = (to_value(a), to_value(b)) {
        a.is_plainly(&b)
    } else {
        both(a, b, Rc::<Lexicon>::ptr_eq)
            || both::<Range<i64>>(a, b, PartialEq::eq)
            || both::<RangeInclusive<i64>>(a, b, PartialEq::eq)
    }
}

fn both<T: Clone + 'static>(a: &Dynamic, b: &Dynamic, are_same: fn(&T, &T) -> bool) -> bool {
    a.read_lock::<T>()
        .zip(b.read_lock::<T>())
        .is_some_and(|(a, b)| are_same(&a, &b))
}

/// Roughly the memory that a value takes.
pub fn weight(value: &Dynamic) -> usize {
    weigh::<true>(value)
}

/// What a copy of it adds, since copies share their text.
#[inline]
pub(in crate::eval) fn copy_weight(value: &Dynamic) -> usize {
    weigh::<false>(value)
}

#[inline]
fn weigh<const WITH_TEXT: bool>(value: &Dynamic) -> usize {
    size_of::<Dynamic>()
        + match value {
            _ if value.is_array() || value.is_map() || value.is_blob() => {
                weigh_inside::<WITH_TEXT>(value)
            }
            _ if WITH_TEXT && value.is_string() => {
                value.read_lock::<Text>().map_or(0, |text| text.len())
            }
            _ => usize::from(value.is_variant()) * 64,
        }
}

fn weigh_inside<const WITH_TEXT: bool>(value: &Dynamic) -> usize {
    if let Some(items) = value.read_lock::<Array>() {
        items.iter().map(weigh::<WITH_TEXT>).sum::<usize>() + 32
    } else if let Some(entries) = value.read_lock::<Map>() {
        entries
            .values()
            .map(|item| weigh::<WITH_TEXT>(item) + 48)
            .sum::<usize>()
            + 500
    } else {
        value.read_lock::<Blob>().map_or(0, |bytes| bytes.len()) + 32
    }
}

/// As `copy_weight`, for the copy that `to_dynamic` makes.
pub(in crate::eval) fn stored_copy_weight(value: &Value) -> usize {
    size_of::<Dynamic>()
        + match value {
            Value::List(items) => items.iter().map(stored_copy_weight).sum(),
            Value::Map(entries) => {
                entries
                    .values()
                    .map(|item| stored_copy_weight(item) + 48)
                    .sum::<usize>()
                    + 500
            }
            Value::Blob(bytes) => bytes.len(),
            Value::Object(_) => 64,
            _ => 0,
        }
}
