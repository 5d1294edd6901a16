//! Values as text, in either notation.

use std::fmt::Write;

use rhai::{Array, Dynamic, Map};

use crate::eval::{Operand, Procedure, Store, as_object, to_dynamic};
use crate::host::MAX_TEXT_BYTES;
use crate::report::{Mention, counted, with_article};
use crate::world::{ObjectId, Table, Text, TimerId, Value, Vector, World};

const GLIMPSE_BYTES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `true`, `["down", "north"]`
    Rhai,
    /// `#t`, `(down north)`
    Words,
}

impl Store {
    /// "alyssa-p-hacker (a student)".
    pub fn introduce(&self, object: ObjectId) -> String {
        let world = self.world();
        format!(
            "{} ({})",
            world.name(object),
            with_article(&world.label(object))
        )
    }

    pub fn mention(&self, object: ObjectId) -> Mention {
        Mention {
            id: object.number(),
            name: self.world().name(object).to_string(),
        }
    }

    pub fn show(&self, value: &Dynamic, notation: Notation) -> String {
        self.show_up_to(value, notation, 4 * MAX_TEXT_BYTES)
    }

    /// Short enough to stand inside a sentence.
    pub fn show_briefly(&self, value: &Operand) -> String {
        self.show_up_to(&value.as_dynamic(), Notation::Rhai, GLIMPSE_BYTES)
    }

    /// As `show_briefly`, with the length of a collection that is cut short.
    pub fn glimpse(&self, value: &Dynamic) -> String {
        let text = self.show_up_to(value, Notation::Rhai, GLIMPSE_BYTES);
        let length = (value.read_lock::<Array>().map(|it| it.len()))
            .or_else(|| value.read_lock::<Map>().map(|it| it.len()))
            .or_else(|| value.read_lock::<Vector>().map(|it| it.len()))
            .or_else(|| value.read_lock::<Table>().map(|it| it.len()));
        match length.filter(|_| text.ends_with("...")) {
            Some(length) => format!("{text} ({})", counted(length, "item")),
            None => text,
        }
    }

    /// The same for a slot's value, of which no more is copied than shows.
    pub fn glimpse_stored(&self, value: &Value) -> String {
        match value {
            Value::List(items) if items.len() > GLIMPSE_BYTES => {
                let start = Value::list(items.iter().take(GLIMPSE_BYTES).cloned());
                let text = self.show_briefly(&Operand::from(&start));
                format!("{text} ({})", counted(items.len(), "item"))
            }
            _ => self.glimpse(&to_dynamic(value)),
        }
    }

    /// As `print` has it: a string is its own text.
    pub fn text_of(&self, value: &Dynamic) -> String {
        if value.is_string() || value.is_char() || value.is_unit() {
            value.to_string()
        } else {
            self.show(value, Notation::Rhai)
        }
    }

    pub fn show_up_to(&self, value: &Dynamic, notation: Notation, limit: usize) -> String {
        let mut writer = ValueWriter {
            world: &self.world(),
            notation,
            limit,
            out: String::new(),
        };
        writer.value(value);
        let mut text = writer.out;
        if text.len() > limit {
            text.truncate(text.floor_char_boundary(limit));
            text.push_str("...");
        }
        text
    }
}

struct ValueWriter<'a> {
    world: &'a World,
    notation: Notation,
    limit: usize,
    out: String,
}

impl ValueWriter<'_> {
    fn value(&mut self, value: &Dynamic) {
        let words = self.notation == Notation::Words;
        if let Some(object) = as_object(value) {
            self.put(format_args!(
                "#<{} {}>",
                self.world.label(object),
                self.world.name(object)
            ));
        } else if let Some(text) = value.read_lock::<Text>() {
            let text = &text[..text.ceil_char_boundary(self.limit + 1)];
            if words {
                self.out.push_str(text)
            } else {
                self.put(format_args!("{text:?}"))
            }
        } else if let Some(items) = value.read_lock::<Array>() {
            self.sequence(("[", "]"), items.iter(), Self::value);
        } else if let Some(entries) = value.read_lock::<Map>() {
            self.sequence(("#{", "}"), entries.iter(), |this, (key, item)| {
                this.entry(&key.as_str().into(), item)
            });
        } else if let Some(vector) = value.read_lock::<Vector>() {
            self.sequence(("vector([", "])"), vector.iter(), |this, item| {
                this.value(&to_dynamic(item))
            });
        } else if let Some(table) = value.read_lock::<Table>() {
            self.sequence(("table(#{", "})"), table.iter(), |this, (key, item)| {
                this.entry(&to_dynamic(key), &to_dynamic(item))
            });
        } else if value.is::<TimerId>() {
            self.out.push_str("#<timer>");
        } else if value.is::<Procedure>() {
            self.out.push_str("#<procedure>");
        } else if let (Ok(truth), true) = (value.as_bool(), words) {
            self.out.push_str(if truth { "#t" } else { "#f" });
        } else if value.is_unit() || (value.is_char() && !words) {
            self.put(format_args!("{value:?}"));
        } else if value.is_variant() && value.to_string() == value.type_name() {
            // Rhai would give the type's path in Rust.
            self.out
                .push_str(if value.is::<std::rc::Rc<crate::kit::Lexicon>>() {
                    "#<lexicon>"
                } else {
                    "#<iterator>"
                });
        } else {
            self.put(format_args!("{value}"));
        }
    }

    fn put(&mut self, text: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.out.write_fmt(text);
    }

    fn entry(&mut self, key: &Dynamic, item: &Dynamic) {
        let (open, between, close) = if self.notation == Notation::Words {
            ("(", " ", ")")
        } else {
            ("", ": ", "")
        };
        self.out.push_str(open);
        self.value(key);
        self.out.push_str(between);
        self.value(item);
        self.out.push_str(close);
    }

    fn sequence<T>(
        &mut self,
        (open, close): (&str, &str),
        items: impl Iterator<Item = T>,
        each: impl Fn(&mut Self, T),
    ) {
        let (open, between, close) = if self.notation == Notation::Words {
            ("(", " ", ")")
        } else {
            (open, ", ", close)
        };
        self.out.push_str(open);
        for (index, item) in items.enumerate() {
            if self.out.len() > self.limit {
                break;
            }
            self.out.push_str(if index > 0 { between } else { "" });
            each(self, item);
        }
        self.out.push_str(close);
    }
}
