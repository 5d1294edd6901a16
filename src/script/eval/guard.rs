//! Checks on those of Rhai's functions that do great work at once, between two steps of the budget.

use rhai::{Array, Blob, Dynamic, Map};

use crate::script::convert::{check_nesting, weight};
use crate::script::{Fault, Interpreter, Outcome};
use crate::world::{Table, Text, Vector};

/// What one piece of a split string costs.
const PIECE_BYTES: usize = 64;
/// Rhai's loops over an array or a string pass this many elements in the time of one step.
const ELEMENTS_PER_STEP: usize = 16;
/// A longer scan is charged to the budget, so no shortcut may answer it.
pub(super) const LONGEST_FREE_SCAN: usize = 1000;

fn length(value: &Dynamic) -> usize {
    let text = || value.read_lock::<Text>().map(|it| it.len());
    value
        .read_lock::<Array>()
        .map(|it| it.len())
        .or_else(text)
        .or_else(|| value.read_lock::<Blob>().map(|it| it.len()))
        .or_else(|| value.read_lock::<Vector>().map(|it| it.len()))
        .or_else(|| value.read_lock::<Table>().map(|it| it.len()))
        .or_else(|| value.read_lock::<Map>().map(|it| it.len()))
        .unwrap_or(0)
}

fn is_keyed(value: &Dynamic) -> bool {
    value.is_map() || value.is::<Table>()
}

fn count(value: &Dynamic) -> usize {
    value.as_int().map_or(0, |count| count.max(0) as usize)
}

impl Interpreter {
    pub(super) fn guard_rhai_call(&self, name: &str, args: &[&mut Dynamic]) -> Outcome<()> {
        let bytes = match (name, args) {
            ("push" | "insert" | "set", [.., item]) => return check_nesting(item),
            ("pad", [list, size, item]) if list.is_array() => {
                check_nesting(item).map(|()| count(size).saturating_mul(weight(item)))?
            }
            // Rhai would go on adding nothing for ever.
            ("pad", [_, _, filler]) if filler.is_string() && length(filler) == 0 => {
                return Err(Fault::new("`pad` cannot fill with empty text"));
            }
            ("pad", [_, size, _]) => count(size).saturating_mul(4),
            ("blob", [size, ..]) => count(size),
            ("replace", [text, old, new]) => {
                let hits = text.read_lock::<Text>().map_or(0, |text| text.matches(&old.to_string()).count());
                hits.saturating_mul(length(new))
            }
            ("split" | "split_rev" | "to_chars" | "to_array", [whole]) => {
                self.budget.spend((length(whole) / ELEMENTS_PER_STEP) as u64)?;
                length(whole).saturating_mul(PIECE_BYTES / 4)
            }
            ("split" | "split_rev", [text, separator, ..]) if separator.is_string() || separator.is_char() => {
                text.read_lock::<Text>().map_or(0, |text| text.matches(&separator.to_string()).count() * PIECE_BYTES)
            }
            ("to_json", [whole]) => weight(whole).saturating_mul(2),
            ("contains", [whole, ..]) if is_keyed(whole) => return Ok(()),
            ("sort" | "contains" | "index_of" | "reverse" | "dedup" | "keys" | "values", [whole, ..])
                if length(whole) > LONGEST_FREE_SCAN =>
            {
                return self.budget.spend((length(whole) / ELEMENTS_PER_STEP) as u64);
            }
            _ => return Ok(()),
        };
        self.budget.afford(bytes)
    }
}
