//! `map`, `filter` and their kin, for an array and a closure that takes just the item.
//!
//! Each gives what Rhai's would. Rhai finds out how to call a closure by trying, for every item,
//! which costs more than most closures do.

use rhai::{Array, Dynamic};

use crate::eval::{Context, Operand, Procedure, check_nesting};
use crate::report::{Outcome, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum ItemLoop {
    Map,
    Filter,
    Find,
    Some,
    All,
}

impl ItemLoop {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "map" => Self::Map,
            "filter" => Self::Filter,
            "find" => Self::Find,
            "some" => Self::Some,
            "all" => Self::All,
            _ => return None,
        })
    }
}

impl Context<'_> {
    #[inline(never)]
    pub(in crate::eval) fn run_item_loop(
        &self,
        item_loop: ItemLoop,
        items: &[Dynamic],
        closure: &Procedure,
    ) -> Outcome<Operand> {
        let mut results = Array::new();
        for item in items {
            let answer =
                self.call_procedure(closure, None, &mut [self.copy(item)?], Spot::START)?;
            match (item_loop, answer.as_bool() == Some(true)) {
                (ItemLoop::Map, _) => {
                    answer.plain().map_or(Ok(()), check_nesting)?;
                    results.push(answer.into_dynamic());
                }
                (ItemLoop::Filter, true) => results.push(item.clone()),
                (ItemLoop::Find, true) => return Ok(Operand::copy_of(item)),
                (ItemLoop::Some, true) => return Ok(true.into()),
                (ItemLoop::All, false) => return Ok(false.into()),
                _ => {}
            }
        }
        Ok(match item_loop {
            ItemLoop::Map | ItemLoop::Filter => results.into(),
            ItemLoop::Find => Operand::NOTHING,
            ItemLoop::Some => false.into(),
            ItemLoop::All => true.into(),
        })
    }
}
