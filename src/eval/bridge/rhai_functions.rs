//! Calls Rhai's own functions. This is all that we know of them: which change their first argument,
//! which call back, which do great work between two steps of the budget, and the few that are
//! answered here to save a copy.

use rhai::{Array, Dynamic, Map};
use smallvec::SmallVec;

use super::callback::Callback;
use super::item_loops::ItemLoop;
use crate::eval::interpreter::access::{PathAction, PathKey};
use crate::eval::interpreter::operators::{bulk, plainly_equal};
use crate::eval::{Callee, Context, Operand, Procedure, check_nesting, to_dynamic, weight};
use crate::report::{Fault, Outcome};
use crate::world::{Table, Text, Value, Vector};

/// What one piece of a split string costs.
const PIECE_BYTES: usize = 64;
/// Rhai's loops over an array or a string pass this many elements in the time of one step.
const ELEMENTS_PER_STEP: usize = 16;
const LONGEST_FREE_SCAN: usize = 1000;

#[rustfmt::skip]
const MUTATORS: [&str; 39] = [
    "append", "chop", "clear", "crop", "dedup", "drain", "fill_with", "insert", "make_lower", "make_upper", "mixin",
    "order", "order_by", "order_desc", "pad", "pop", "push", "put", "remove", "replace", "retain", "reverse", "set",
    "set_bit", "set_bits", "set_tag", "shift", "sort", "sort_by", "sort_desc", "splice", "split", "take", "trim",
    "truncate", "write_ascii", "write_be", "write_le", "write_utf8",
];

#[derive(Clone, Copy)]
pub struct Native {
    /// Whether Rhai has any function of the name.
    pub is_known: bool,
    pub(in crate::eval) mutates: bool,
    pub(in crate::eval) callback: Option<Callback>,
    /// Whether text in the closure's place names a function, which Rhai has deprecated but still
    /// does.
    takes_name: bool,
    direct: Option<FastPath>,
    cost: Cost,
}

/// Each gives what Rhai's function of that name would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum FastPath {
    Len,
    IsEmpty,
    Push,
    Remove,
    Contains,
    IndexOf,
    Keys,
    TypeOf,
    Each(ItemLoop),
}

#[derive(Clone, Copy)]
enum Cost {
    Slight,
    /// It puts its last argument inside its first.
    Nests,
    Joins,
    Scans,
    Pads,
    Blob,
    Replaces,
    Splits,
}

impl Native {
    /// `arity` counts the first argument.
    pub(in crate::eval) fn of(name: &str, arity: usize, is_known: bool) -> Self {
        let direct = match (name, arity) {
            ("len", 1) => Some(FastPath::Len),
            ("is_empty", 1) => Some(FastPath::IsEmpty),
            ("push", 2) => Some(FastPath::Push),
            ("remove", 2) => Some(FastPath::Remove),
            ("contains", 2) => Some(FastPath::Contains),
            ("index_of", 2 | 3) => Some(FastPath::IndexOf),
            ("keys", 1) => Some(FastPath::Keys),
            ("type_of", 1) => Some(FastPath::TypeOf),
            (_, 2) => ItemLoop::named(name).map(FastPath::Each),
            _ => None,
        };
        let cost = match name {
            "push" | "insert" | "set" => Cost::Nests,
            "append" => Cost::Joins,
            "sort" | "sort_desc" | "order" | "order_desc" | "contains" | "index_of" | "reverse"
            | "dedup" | "keys" | "values" => Cost::Scans,
            "pad" => Cost::Pads,
            "blob" => Cost::Blob,
            "replace" => Cost::Replaces,
            "split" | "split_rev" | "to_chars" | "to_array" => Cost::Splits,
            _ => Cost::Slight,
        };
        let takes_name = matches!(
            name,
            "map"
                | "filter"
                | "some"
                | "all"
                | "dedup"
                | "reduce"
                | "reduce_rev"
                | "sort"
                | "drain"
                | "retain"
        );
        Self {
            is_known,
            mutates: MUTATORS.contains(&name),
            callback: Callback::of(name),
            takes_name,
            direct,
            cost,
        }
    }

    pub(in crate::eval) fn only_reads(self) -> bool {
        self.is_known && !self.mutates && self.callback.is_none()
    }

    pub(in crate::eval) fn is_callback(self, arg: &Operand) -> bool {
        arg.plain()
            .is_some_and(|arg| arg.is::<Procedure>() || (self.takes_name && arg.is_string()))
    }
}

fn length(value: &Dynamic) -> usize {
    let items = || value.read_lock::<Array>().map(|it| it.len());
    items()
        .or_else(|| value.read_lock::<Vector>().map(|it| it.len()))
        .or_else(|| value.read_lock::<Table>().map(|it| it.len()))
        .or_else(|| value.read_lock::<Map>().map(|it| it.len()))
        .unwrap_or_else(|| bulk(value))
}

fn count(value: &Dynamic) -> usize {
    value.as_int().map_or(0, |count| {
        usize::try_from(count.max(0)).unwrap_or(usize::MAX)
    })
}

#[inline]
pub(in crate::eval) fn character(text: &str, key: PathKey) -> Option<Operand> {
    let PathKey::Index(index) = key else {
        return None;
    };
    text.chars()
        .nth(usize::try_from(index.as_int()?).ok()?)
        .map(Operand::from)
}

/// Where `contains` or `index_of` finds `args[0]`, unless only Rhai can tell.
/// Text is always looked for here, since Rhai would take it for the name of a function to call on
/// each item.
fn position<T>(
    items: &[T],
    args: &[Operand],
    is_equal: impl Fn(&T) -> Option<bool>,
) -> Option<Option<usize>> {
    let start = args.get(1).map_or(Some(0), Operand::as_int)?;
    let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
    let start = if start < 0 {
        items.len().saturating_sub(distance)
    } else {
        distance
    };
    for (at, item) in items.iter().enumerate().skip(start) {
        if is_equal(item)? {
            return Some(Some(at));
        }
    }
    Some(None)
}

fn is_item(item: &Dynamic, wanted: &Operand) -> Option<bool> {
    let is_letter = |text: &Text| item.as_char().is_ok_and(|letter| text.chars().eq([letter]));
    plainly_equal(item, wanted).or_else(|| wanted.read::<Text>().map(|text| is_letter(&text)))
}

fn is_stored_item(item: &Value, wanted: &Operand) -> Option<bool> {
    match (item, wanted) {
        (_, Operand::Object(wanted)) => Some(*item == Value::Object(*wanted)),
        (Value::List(_) | Value::Map(_), _) => wanted.read::<Text>().map(|_| false),
        _ => is_item(&to_dynamic(item), wanted),
    }
}

/// Only what takes no time, so that nothing need be charged for it.
fn ask_text_or_map(direct: FastPath, target: &Dynamic, args: &[Operand]) -> Option<Operand> {
    if let Some(text) = target.read_lock::<Text>() {
        let is_short = text.len() <= LONGEST_FREE_SCAN;
        return (direct == FastPath::Len && is_short).then(|| (text.chars().count() as i64).into());
    }
    let entries = target.read_lock::<Map>()?;
    match direct {
        FastPath::Len => Some((entries.len() as i64).into()),
        FastPath::IsEmpty => Some(entries.is_empty().into()),
        FastPath::Contains => {
            let key = args[0].read::<Text>()?;
            Some(entries.contains_key(key.as_str()).into())
        }
        _ => None,
    }
}

impl FastPath {
    fn found(self, position: Option<usize>) -> Operand {
        if self == Self::Contains {
            position.is_some().into()
        } else {
            position.map_or(-1, |at| at as i64).into()
        }
    }
}

impl Context<'_> {
    pub(in crate::eval) fn direct(&self, act: PathAction) -> Option<FastPath> {
        match act {
            PathAction::Pass(_, native) => native.direct,
            PathAction::Send(call) if let Callee::Rhai(native) = *self.callee_for_data(call) => {
                native.direct
            }
            _ => None,
        }
    }

    fn pay_for_scan(&self, length: usize) -> Outcome<()> {
        if length > LONGEST_FREE_SCAN {
            self.budget().spend((length / ELEMENTS_PER_STEP) as u64)
        } else {
            Ok(())
        }
    }

    /// Answers the call directly from a slot's stored value, without copying that value.
    pub(in crate::eval) fn ask_stored(
        &self,
        direct: FastPath,
        value: &Value,
        args: &[Operand],
    ) -> Outcome<Option<Operand>> {
        Ok(match (direct, value) {
            (FastPath::Len, Value::List(items)) => Some((items.len() as i64).into()),
            (FastPath::Len, Value::Map(entries)) => Some((entries.len() as i64).into()),
            (FastPath::IsEmpty, Value::List(items)) => Some(items.is_empty().into()),
            (FastPath::Contains | FastPath::IndexOf, Value::List(items)) => {
                self.pay_for_scan(items.len())?;
                position(items, args, |item| is_stored_item(item, &args[0]))
                    .map(|at| direct.found(at))
            }
            (FastPath::Contains, Value::Map(entries)) => args[0]
                .read::<Text>()
                .map(|key| entries.contains_key(&*key).into()),
            (FastPath::Keys, Value::Map(entries)) => {
                self.pay_for_scan(entries.len())?;
                Some(entries.keys().cloned().collect())
            }
            _ => None,
        })
    }

    #[inline]
    fn ask_directly(
        &self,
        direct: FastPath,
        target: &mut Dynamic,
        args: &mut [Operand],
    ) -> Outcome<Option<Operand>> {
        if direct == FastPath::TypeOf {
            return Ok(Some(self.bridge().type_of(target).into()));
        }
        let Some(mut items) = target.write_lock::<Array>() else {
            return Ok(ask_text_or_map(direct, target, args));
        };
        Ok(match direct {
            FastPath::Each(item_loop) => match args[0].read::<Procedure>() {
                Some(closure) if closure.takes_only_an_item() => {
                    Some(self.run_item_loop(item_loop, &items, &closure)?)
                }
                _ => None,
            },
            FastPath::Len => Some((items.len() as i64).into()),
            FastPath::IsEmpty => Some(items.is_empty().into()),
            FastPath::Push => {
                args[0].plain().map_or(Ok(()), check_nesting)?;
                items.push(args[0].take().into_dynamic());
                Some(Operand::NOTHING)
            }
            FastPath::Contains | FastPath::IndexOf if args[0].read::<Procedure>().is_none() => {
                let found = position(&items, args, |item| is_item(item, &args[0]));
                found
                    .map(|at| self.pay_for_scan(items.len()).map(|()| direct.found(at)))
                    .transpose()?
            }
            _ => None,
        })
    }

    /// Calls one of Rhai's own functions, with `first` by reference.
    pub(in crate::eval) fn call_native(
        &self,
        name: &str,
        native: Native,
        first: Option<&mut Dynamic>,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let Some(first) = first else {
            return match args.split_first_mut() {
                Some((first, rest)) => {
                    self.call_native(name, native, Some(&mut first.take().into_dynamic()), rest)
                }
                None => Ok(self.apply_in_rhai(name, &mut [])?.into()),
            };
        };
        self.budget().step()?;
        if let Some(direct) = native.direct
            && let Some(answer) = self.ask_directly(direct, first, args)?
        {
            return Ok(answer);
        }
        self.leave_to_rhai(name, native, first, args)
    }

    #[inline(never)]
    fn leave_to_rhai(
        &self,
        name: &str,
        native: Native,
        first: &mut Dynamic,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let is_list = || first.is_array() || first.is::<Vector>();
        let callback = native
            .callback
            .zip(args.iter().take(2).position(|arg| native.is_callback(arg)));
        let callback = callback
            .filter(|&(_, at)| is_list() || (first.is_map() && args[at].read::<Text>().is_none()));
        let mut rest: SmallVec<[Dynamic; 3]> = args
            .iter_mut()
            .map(|arg| arg.take().into_dynamic())
            .collect();
        let mut all: SmallVec<[&mut Dynamic; 4]> = [first].into_iter().chain(&mut rest).collect();
        self.pay_ahead(native.cost, &all)?;
        let outcome = match callback {
            Some((callback, at)) => self.call_with_callback(name, callback, &mut all, at + 1),
            None => self.apply_in_rhai(name, &mut all),
        };
        if outcome.is_err() {
            // Put the arguments back, since the error message may describe them.
            drop(all);
            for (arg, value) in args.iter_mut().zip(rest) {
                *arg = value.into();
            }
        }
        outcome.and_then(|answer| {
            self.budget()
                .paid_for(if answer.is_variant() {
                    0
                } else {
                    bulk(&answer)
                })
                .map(|()| answer.into())
        })
    }

    fn pay_ahead(&self, cost: Cost, args: &[&mut Dynamic]) -> Outcome<()> {
        let hits = |text: &Dynamic, part: &Dynamic| {
            text.read_lock::<Text>()
                .map_or(0, |it| it.matches(&part.to_string()).count())
        };
        self.budget().pay_for(match (cost, args) {
            (Cost::Nests, [.., item]) => return check_nesting(item),
            (Cost::Joins, [_, more]) => bulk(more),
            (Cost::Scans, [whole, _]) if whole.is_map() || whole.is::<Table>() => 0,
            (Cost::Scans, [whole, ..]) => return self.pay_for_scan(length(whole)),
            (Cost::Pads, [list, size, item]) if list.is_array() => {
                check_nesting(item).map(|()| {
                    count(size)
                        .saturating_sub(length(list))
                        .saturating_mul(weight(item))
                })?
            }
            // Rhai's `pad` loops for ever if the filler is empty.
            (Cost::Pads, [_, _, filler]) if filler.is_string() && length(filler) == 0 => {
                return Err(Fault::new("`pad` cannot fill with empty text"));
            }
            (Cost::Pads, [_, size, _]) => count(size).saturating_mul(4),
            (Cost::Blob, [size, ..]) => count(size),
            (Cost::Replaces, [text, old, new]) => hits(text, old).saturating_mul(length(new)),
            (Cost::Splits, [whole]) => self
                .pay_for_scan(length(whole))
                .map(|()| length(whole).saturating_mul(PIECE_BYTES / 4))?,
            (Cost::Splits, [text, by, ..]) if by.is_string() || by.is_char() => {
                hits(text, by).saturating_mul(PIECE_BYTES)
            }
            _ => 0,
        })
    }
}
