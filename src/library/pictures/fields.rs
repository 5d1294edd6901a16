//! One of a picture's maps, read field by field. A missing field and `()` mean the same.

use std::collections::BTreeMap;

use crate::eval::{Notation, Store, to_dynamic};
use crate::report::{Colour, Fault, Outcome};
use crate::world::{Text, Value};

const LONGEST_TEXT: usize = 500;

pub struct Fields<'a> {
    store: &'a Store,
    map: &'a BTreeMap<Text, Value>,
}

pub fn wrong(store: &Store, what: &str, wanted: &str, value: &Value) -> Fault {
    let found = store.show_up_to(&to_dynamic(value), Notation::Rhai, 80);
    Fault::new(format!("{what} must be {wanted}, not {found}"))
}

/// Text, a character or a number, on one line. A terminal would obey a control character.
pub fn as_text(value: &Value) -> Option<String> {
    let plain = |c: char| if c.is_control() { ' ' } else { c };
    match value {
        Value::Text(text) => Some(text.chars().take(LONGEST_TEXT).map(plain).collect()),
        Value::Char(letter) => Some(plain(*letter).into()),
        Value::Int(_) | Value::Float(_) => Some(to_dynamic(value).to_string()),
        _ => None,
    }
}

pub fn as_list(value: &Value) -> Option<Vec<&Value>> {
    value.items().map(Iterator::collect)
}

pub fn as_colour(store: &Store, value: &Value) -> Outcome<Colour> {
    let parsed = match value {
        Value::Text(text) => csscolorparser::parse(text).ok(),
        _ => None,
    };
    let wanted = "a name such as \"gold\", or a code such as \"#ffd700\"";
    let parsed = parsed.ok_or_else(|| wrong(store, "a colour", wanted, value))?;
    let [red, green, blue, _] = parsed.to_rgba8();
    Ok(Colour([red, green, blue]))
}

impl<'a> Fields<'a> {
    /// `what` is such as "a cell", and `known` has every field that it may have.
    pub fn of(
        store: &'a Store,
        map: &'a BTreeMap<Text, Value>,
        what: &str,
        known: &[&str],
    ) -> Outcome<Self> {
        let is_known = |key: &str| known.contains(&if key == "color" { "colour" } else { key });
        match map.keys().find(|key| !is_known(key)) {
            Some(key) => Err(Fault::new(format!("{what} has no field `{key}`"))
                .suggest(key, known)
                .note(format!("its fields are {}", known.join(", ")))),
            None => Ok(Self { store, map }),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Value> {
        let value = self.map.get(key).filter(|it| **it != Value::Nothing);
        value.or_else(|| (key == "colour").then(|| self.get("color")).flatten())
    }

    /// `read` answers nothing for a value that is not what is `wanted`.
    pub fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let Some(value) = self.get(key) else {
            return Ok(None);
        };
        match read(value) {
            None => Err(wrong(self.store, &format!("`{key}`"), wanted, value)),
            found => Ok(found),
        }
    }

    pub fn text(&self, key: &str) -> Outcome<Option<String>> {
        Ok(self.read(key, "text", as_text)?.filter(|it| !it.is_empty()))
    }

    pub fn truth(&self, key: &str) -> Outcome<bool> {
        let truth = self.read(key, "true or false", |value| match value {
            Value::Bool(truth) => Some(*truth),
            _ => None,
        });
        Ok(truth?.unwrap_or_default())
    }

    pub fn integer(&self, key: &str) -> Outcome<Option<i32>> {
        self.read(key, "a whole number", |value| match value {
            Value::Int(number) => i32::try_from(*number).ok(),
            _ => None,
        })
    }

    pub fn list(&self, key: &str) -> Outcome<Vec<&'a Value>> {
        Ok(self.read(key, "a list", as_list)?.unwrap_or_default())
    }

    pub fn map(&self, key: &str) -> Outcome<Option<&'a BTreeMap<Text, Value>>> {
        self.read(key, "a map", |value| match value {
            Value::Map(map) => Some(&**map),
            _ => None,
        })
    }

    pub fn colour(&self, key: &str) -> Outcome<Option<Colour>> {
        let value = self.get(key);
        value.map(|it| as_colour(self.store, it)).transpose()
    }
}
