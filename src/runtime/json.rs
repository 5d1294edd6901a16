//! Values and errors as the JSON that `--json` prints.

use serde_json::{Value as Json, json};

use super::Runtime;
use crate::script::{Dynamic, Fault, Notation, to_dynamic, to_value};
use crate::world::Value;

impl Runtime {
    /// What is not data, such as a closure, becomes the text that the prompt would show.
    pub fn to_json(&self, value: &Dynamic) -> Json {
        to_value(value)
            .map_or_else(|_| self.interpreter.show(value, Notation::Rhai).into(), |value| self.data_to_json(&value))
    }

    pub fn data_to_json(&self, value: &Value) -> Json {
        match value {
            Value::Nothing => Json::Null,
            Value::Bool(it) => json!(it),
            Value::Int(it) => json!(it),
            Value::Float(it) => json!(it.0),
            Value::Char(it) => json!(it),
            Value::Text(it) => json!(it.as_str()),
            Value::Blob(it) => json!(**it),
            Value::Object(it) => {
                let world = self.interpreter.world();
                json!({ "object": world.name(*it).as_str(), "class": world.label(*it) })
            }
            Value::List(items) => items.iter().map(|item| self.data_to_json(item)).collect(),
            Value::Vector(items) => items.iter().map(|item| self.data_to_json(item)).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(key, item)| (key.to_string(), self.data_to_json(item))).collect()
            }
            Value::Table(entries) => entries
                .iter()
                .map(|(key, item)| (self.interpreter.text_of(&to_dynamic(key)), self.data_to_json(item)))
                .collect(),
            _ => self.interpreter.show(&to_dynamic(value), Notation::Rhai).into(),
        }
    }

    pub fn fault_to_json(fault: &Fault) -> Json {
        let mut error = json!({ "message": fault.message(), "notes": fault.notes() });
        if let Some(location) = fault.location() {
            error["file"] = json!(location.source.name);
            error["line"] = json!(location.line);
        }
        error
    }
}
