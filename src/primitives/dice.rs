//! Randomness, as finite choices.

use crate::eval::{Context, Primitive, primitive};
use crate::report::Outcome;
use crate::world::Distribution;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "chance(p)",
        "True with probability `p`, from 0 to 1.",
        |me, args| {
            let p = args.values[0]
                .read::<f64>()
                .map(|p| *p)
                .or_else(|| args.values[0].as_int().map(|p| p as f64));
            let p = p
                .filter(|p| (0.0..=1.0).contains(p))
                .ok_or_else(|| args.wrong(0, "a number from 0 to 1"))?;
            Ok((throw(me, Distribution::Chance(p))? == 1).into())
        },
    ),
    primitive(
        "pick(list)",
        "One element of a list, each as likely as another.",
        |me, args| {
            let mut items = args.list(0)?;
            let last = items
                .len()
                .checked_sub(1)
                .ok_or_else(|| args.wrong(0, "a list with something in it"))?;
            Ok(items
                .swap_remove(throw(me, Distribution::Between(0, last as i64))? as usize)
                .into())
        },
    ),
    primitive(
        "roll(low, high)",
        "An integer from `low` to `high`, both included.",
        |me, args| {
            let low = args.integer(0)?;
            let high = args.integer(1)?;
            if high < low {
                return Err(args.wrong(1, &format!("{low} or more")));
            }
            Ok(low
                .wrapping_add_unsigned(throw(me, Distribution::Between(low, high))?)
                .into())
        },
    ),
    primitive(
        "shuffled(list)",
        "A copy of a list in random order.",
        |me, args| {
            let mut items = args.list(0)?;
            me.budget().spend(items.len() as u64)?;
            for last in (1..items.len()).rev() {
                items.swap(
                    last,
                    throw(me, Distribution::Between(0, last as i64))? as usize,
                );
            }
            Ok(items.into())
        },
    ),
];

fn throw(me: &Context, distribution: Distribution) -> Outcome<u64> {
    let real = || Ok(me.world_mut().throw(distribution, me.dice())?);
    let foregone = distribution.only_outcome();
    foregone
        .or_else(|| me.imagination().throw(distribution))
        .map_or_else(
            || {
                me.search_mode()
                    .throw(distribution, me.budget().is_isolated(), real)
            },
            Ok,
        )
}
