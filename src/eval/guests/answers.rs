//! Checks what a guest's object answers to the library, whose code takes answers on trust.

use rustc_hash::FxHashSet;

use super::rights::is_fit_name;
use super::shares::lines_in;
use crate::eval::Operand;
use crate::program::AnswerKind;
use crate::world::{ObjectId, Symbol, Value, World};

const MOST_LINES: usize = 40;
const MOST_NAMES: usize = 100;
const MOST_BYTES: u64 = 64 << 10;

/// Whether an answer is short enough for someone else to narrate.
pub(super) fn is_modest(answer: &Operand) -> bool {
    match answer.to_value() {
        Ok(Value::Text(text)) => lines_in(&text) <= MOST_LINES,
        Ok(data) => data.bytes() <= MOST_BYTES,
        Err(_) => false,
    }
}

pub(super) fn is_of_kind(
    world: &World,
    receiver: ObjectId,
    answer: &Operand,
    kind: AnswerKind,
) -> bool {
    let Ok(answer) = answer.to_value() else {
        return false;
    };
    let is_name = |value: &Value| matches!(value, Value::Text(text) if is_fit_name(text));
    let is_a = |value: &Value, class| matches!(*value, Value::Object(it) if world.is_a(it, Symbol::new(class)));
    match (kind, &answer) {
        (AnswerKind::Name, _) => is_name(&answer),
        (AnswerKind::Names, Value::List(items)) => {
            items.len() <= MOST_NAMES && items.iter().all(is_name)
        }
        (AnswerKind::Text | AnswerKind::TextOrNothing | AnswerKind::Reason, Value::Text(_)) => true,
        (AnswerKind::Reason, Value::List(items)) => {
            items.len() <= MOST_NAMES && items.iter().all(|it| is_name(it) || is_a(it, "object"))
        }
        (AnswerKind::Truth, Value::Bool(_)) => true,
        (AnswerKind::Number, Value::Int(_) | Value::Float(_)) => true,
        (AnswerKind::Objects, Value::List(items)) => {
            items.iter().all(|it| is_a(it, "physical_object"))
        }
        (AnswerKind::Contents, Value::List(items)) => {
            let mut inside: FxHashSet<_> = world.all_inside(receiver).into_iter().collect();
            let is_held = |item: &Value| matches!(item, Value::Object(it) if inside.remove(it));
            items.iter().all(|it| is_a(it, "physical_object")) && items.iter().all(is_held)
        }
        (AnswerKind::PersonOrNothing, Value::Object(_)) => is_a(&answer, "person"),
        // An exit may lead to a place that has been destroyed.
        (AnswerKind::PlaceOrNothing, &Value::Object(it)) => {
            is_a(&answer, "place") || !world.is_alive(it)
        }
        (_, Value::Nothing) => harmless(kind).is_nothing(),
        _ => false,
    }
}

/// What stands in for an answer that failed.
pub(super) fn harmless(kind: AnswerKind) -> Operand {
    match kind {
        AnswerKind::Name => "something".into(),
        AnswerKind::Text => "".into(),
        AnswerKind::Names | AnswerKind::Objects | AnswerKind::Contents => rhai::Array::new().into(),
        AnswerKind::Truth => false.into(),
        AnswerKind::Number => 0.into(),
        AnswerKind::TextOrNothing
        | AnswerKind::Reason
        | AnswerKind::PersonOrNothing
        | AnswerKind::PlaceOrNothing => Operand::NOTHING,
    }
}
