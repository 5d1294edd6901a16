//! Charges a guest for the data that it hands to native code.
//!
//! The host's calls cost a step or so whatever their size. That would let a guest's share of steps
//! last for seconds.

use rhai::Dynamic;

use crate::eval::{Context, Operand, weight};
use crate::report::Outcome;
use crate::world::{Table, Text, Value, Vector};

/// Text is worked on a character at a time.
const TEXT_BYTES_PER_STEP: u64 = 16;
const DATA_BYTES_PER_STEP: u64 = 64;
/// These take little time however large their first argument is, unless that is text.
const QUICK_ON_COLLECTIONS: [&str; 10] = [
    "contains", "get", "is_empty", "len", "pop", "push", "put", "remove", "set", "shift",
];

fn steps_for(value: &Dynamic) -> u64 {
    if let Some(text) = value.read_lock::<Text>() {
        return text.len() as u64 / TEXT_BYTES_PER_STEP;
    }
    let vector = || Some(Value::Vector(value.read_lock::<Vector>()?.clone()).bytes());
    let table = || Some(Value::Table(value.read_lock::<Table>()?.clone()).bytes());
    let bytes = vector().or_else(table);
    bytes.unwrap_or_else(|| weight(value) as u64) / DATA_BYTES_PER_STEP
}

fn steps_for_operand(value: &Operand) -> u64 {
    value.plain().map_or(0, steps_for)
}

impl Context<'_> {
    #[inline(never)]
    pub(in crate::eval) fn pay_for_rhais_work(
        &self,
        name: &str,
        args: &[&mut Dynamic],
    ) -> Outcome<()> {
        let is_quick =
            QUICK_ON_COLLECTIONS.contains(&name) && args.first().is_some_and(|it| !it.is_string());
        let worked_on = args.iter().skip(is_quick.into());
        self.budget().spend(worked_on.map(|it| steps_for(it)).sum())
    }

    /// For indexing, which walks text from one end, and compares a table's keys.
    #[inline]
    pub(in crate::eval) fn pay_for_indexing(
        &self,
        text_bytes: usize,
        index: Option<&Operand>,
    ) -> Outcome<()> {
        if self.guests().paying().is_none() {
            return Ok(());
        }
        let steps = text_bytes as u64 / DATA_BYTES_PER_STEP + index.map_or(0, steps_for_operand);
        self.budget().spend(steps)
    }

    #[inline(never)]
    pub(in crate::eval) fn call_primitive_for_guest(
        &self,
        args: &mut [Operand],
        call: impl FnOnce(&mut [Operand]) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        self.budget()
            .spend(args.iter().map(steps_for_operand).sum())?;
        let answer = call(args)?;
        self.budget().spend(steps_for_operand(&answer))?;
        Ok(answer)
    }
}
