//! Direct answers for the commonest questions about lists, maps and text. Each gives what Rhai's own function would.

use rhai::{Array, Dynamic};

use super::access::Key;
use super::guard::LONGEST_FREE_SCAN;
use crate::script::convert::check_nesting;
use crate::script::syntax::Shortcut;
use crate::script::{Outcome, as_object};
use crate::world::{Text, Value};

#[inline]
pub fn send(shortcut: Shortcut, target: &mut Dynamic, args: &mut [Dynamic]) -> Option<Outcome> {
    let mut items = (shortcut != Shortcut::None).then(|| target.write_lock::<Array>())??;
    Some(Ok(match shortcut {
        Shortcut::Len => (items.len() as i64).into(),
        Shortcut::IsEmpty => items.is_empty().into(),
        Shortcut::Push => return Some(check_nesting(&args[0]).map(|()| items.push(args[0].take())).map(Dynamic::from)),
        _ => return None,
    }))
}

/// Answers from a slot's value where it lies.
#[inline]
pub fn ask_stored(shortcut: Shortcut, value: &Value, args: &[Dynamic]) -> Option<Dynamic> {
    // Numbers are left to Rhai, for which 1 equals 1.0.
    let position = |items: &[Value]| {
        let wanted = as_object(&args[0])
            .map(Value::Object)
            .or_else(|| args[0].read_lock::<Text>().map(|text| Value::Text(text.clone())))?;
        let is_plain = items.len() <= LONGEST_FREE_SCAN && !items.iter().any(|item| matches!(item, Value::Char(_)));
        is_plain.then(|| items.iter().position(|item| *item == wanted))
    };
    Some(match (shortcut, value) {
        (Shortcut::Len, Value::List(items)) => (items.len() as i64).into(),
        (Shortcut::IsEmpty, Value::List(items)) => items.is_empty().into(),
        (Shortcut::Contains, Value::List(items)) => position(items)?.is_some().into(),
        (Shortcut::IndexOf, Value::List(items)) => position(items)?.map_or(-1, |at| at as i64).into(),
        (Shortcut::Keys, Value::Map(entries)) => entries.keys().cloned().collect(),
        _ => return None,
    })
}

#[inline]
pub fn character(text: &str, key: &Key) -> Option<Dynamic> {
    let Key::Index(index) = key else { return None };
    text.chars().nth(usize::try_from(index.as_int().ok()?).ok()?).map(Dynamic::from)
}
