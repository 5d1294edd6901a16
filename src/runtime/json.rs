//! Values and errors as JSON.

use serde_json::{Value as Json, json};

use super::Runtime;
use crate::script::{Dynamic, Fault, Interpreter, Notation, Outcome, to_dynamic, to_value};
use crate::world::{ObjectId, Value};

/// How many times its own size a value takes as a tree of JSON and then as text.
const EXPANSION: u64 = 8;

/// JSON shares nothing, so a small value made of shared parts can be too large for it.
pub(super) fn data_to_json(
    interpreter: &Interpreter,
    value: &Value,
    object: &dyn Fn(ObjectId) -> Json,
) -> Outcome<Json> {
    let bytes = usize::try_from(value.unshared_bytes().saturating_mul(EXPANSION)).unwrap_or(usize::MAX);
    interpreter
        .afford(bytes)
        .map_err(|fault| fault.note("the work is done, but its answer is too large to give as JSON"))?;
    Ok(convert(interpreter, value, object))
}

fn convert(interpreter: &Interpreter, value: &Value, object: &dyn Fn(ObjectId) -> Json) -> Json {
    let inner = |item| convert(interpreter, item, object);
    match value {
        Value::Nothing => Json::Null,
        Value::Bool(it) => json!(it),
        Value::Int(it) => json!(it),
        Value::Float(it) => json!(it.0),
        Value::Char(it) => json!(it),
        Value::Text(it) => json!(it.as_str()),
        Value::Blob(it) => json!(**it),
        Value::Object(it) => object(*it),
        Value::List(items) => items.iter().map(inner).collect(),
        Value::Vector(items) => items.iter().map(inner).collect(),
        Value::Map(entries) => entries.iter().map(|(key, item)| (key.to_string(), inner(item))).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(key, item)| (interpreter.text_of(&to_dynamic(key)), inner(item))).collect()
        }
        Value::Timer(_) => interpreter.show(&to_dynamic(value), Notation::Rhai).into(),
    }
}

impl Runtime {
    /// As `--json` prints it. What is not data, such as a closure, becomes the text that the prompt would show.
    pub fn to_json(&self, value: &Dynamic) -> Outcome<Json> {
        let world = self.interpreter.world();
        let object = |id| json!({ "object": world.name(id).as_str(), "class": world.label(id) });
        to_value(value).map_or_else(
            |_| Ok(self.interpreter.show(value, Notation::Rhai).into()),
            |value| data_to_json(&self.interpreter, &value, &object),
        )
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
