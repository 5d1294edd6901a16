//! Any value as JSON.

use std::io;

use rhai::{Array, Blob, Dynamic, Map};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::eval::supervision::budget::Budget;
use crate::eval::{Notation, Procedure, Store, as_object, to_dynamic};
use crate::report::{Fault, Outcome};
use crate::world::{Table, Text, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JsonStyle {
    /// For `to_json`: as in Rhai, a closure is its name, or a list of its name and its curried
    /// values.
    Script,
    /// For `--json`: a closure is the text that the prompt would show.
    Reply,
    /// For a Rust program, which can hand an object back.
    Embedding,
}

struct Json<'a> {
    store: &'a Store,
    style: JsonStyle,
    value: std::borrow::Cow<'a, Dynamic>,
}

impl<'a> Json<'a> {
    fn of<'b>(&self, value: &'b Dynamic) -> Json<'b>
    where
        'a: 'b,
    {
        Json {
            value: std::borrow::Cow::Borrowed(value),
            store: self.store,
            style: self.style,
        }
    }

    fn owning(&self, value: Dynamic) -> Self {
        Self {
            value: std::borrow::Cow::Owned(value),
            ..*self
        }
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let store = self.store;
        let value = &*self.value;
        if let Some(object) = as_object(value) {
            let name = store.world().name(object);
            let mut fields = out.serialize_map(Some(2))?;
            if self.style == JsonStyle::Embedding {
                fields.serialize_entry("$object", &object.number())?;
                fields.serialize_entry("name", name.as_str())?;
            } else {
                fields.serialize_entry("object", name.as_str())?;
                fields.serialize_entry("class", store.world().label(object).as_str())?;
            }
            fields.end()
        } else if let Some(text) = value.read_lock::<Text>() {
            out.serialize_str(&text)
        } else if let Some(items) = value.read_lock::<Array>() {
            out.collect_seq(items.iter().map(|item| self.of(item)))
        } else if let Some(entries) = value.read_lock::<Map>() {
            out.collect_map(
                entries
                    .iter()
                    .map(|(key, item)| (key.as_str(), self.of(item))),
            )
        } else if let Some(items) = value.read_lock::<Vector>() {
            out.collect_seq(items.iter().map(|item| self.owning(to_dynamic(item))))
        } else if let Some(table) = value.read_lock::<Table>() {
            out.collect_map(table.iter().map(|(key, item)| {
                (
                    store.text_of(&to_dynamic(key)),
                    self.owning(to_dynamic(item)),
                )
            }))
        } else if let Some(bytes) = value.read_lock::<Blob>() {
            out.collect_seq(bytes.iter())
        } else if let Some(it) = value
            .read_lock::<Procedure>()
            .filter(|_| self.style == JsonStyle::Script)
        {
            let name = self.owning(it.name().into());
            if it.curried.is_empty() {
                return name.serialize(out);
            }
            out.collect_seq(
                [name]
                    .into_iter()
                    .chain(it.curried.iter().map(|arg| self.of(arg))),
            )
        } else if let Ok(number) = value.as_int() {
            out.serialize_i64(number)
        } else if let Ok(number) = value.as_float() {
            out.serialize_f64(number)
        } else if let Ok(truth) = value.as_bool() {
            out.serialize_bool(truth)
        } else if let Ok(letter) = value.as_char() {
            out.serialize_char(letter)
        } else if value.is_unit() {
            out.serialize_unit()
        } else {
            out.serialize_str(&store.show(value, Notation::Rhai))
        }
    }
}

/// A writer that enforces the memory limit. JSON repeats each shared part, so a small value can
/// produce a huge text.
struct Metered<'a> {
    text: Vec<u8>,
    budget: &'a Budget,
    refusal: Option<Fault>,
}

impl io::Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.text.len() + bytes.len();
        // At each megabyte, check that the memory limit allows a second copy of the text so
        // far, since the finished text is copied once.
        if length >> 20 != self.text.len() >> 20 {
            self.refusal = self
                .budget
                .afford(length)
                .and_then(|()| self.budget.spend(1 << 14))
                .err();
        }
        if self.refusal.is_some() {
            Err(io::ErrorKind::OutOfMemory.into())
        } else {
            self.text.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Store {
    pub fn json_text(&self, value: &Dynamic, style: JsonStyle, budget: &Budget) -> Outcome<String> {
        let mut out = Metered {
            text: Vec::new(),
            budget,
            refusal: None,
        };
        let written = serde_json::to_writer(
            &mut out,
            &Json {
                store: self,
                style,
                value: std::borrow::Cow::Borrowed(value),
            },
        );
        match written.ok().and_then(|()| String::from_utf8(out.text).ok()) {
            Some(text) => Ok(text),
            None => Err(out
                .refusal
                .unwrap_or_else(|| Fault::new("this value cannot be written as JSON"))),
        }
    }
}
