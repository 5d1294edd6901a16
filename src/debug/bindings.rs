//! Variables and slots, as a step shows them.

use super::run::Binding;
use crate::analysis::slots_by_interest;
use crate::eval::{Checkpoint, Local, Notation, Store};
use crate::world::Fact;

/// Of each kind, for one step.
pub const MOST_SHOWN: usize = 12;
/// A variable that changes only beyond this much of its text, and keeps its length, is missed.
const COMPARED_BYTES: usize = 1000;

/// A slot or a place that has been written, unless it is the library's own business.
pub fn describe(fact: Fact, store: &Store) -> Option<Binding> {
    let world = store.world();
    let object = Some(fact.object()).filter(|&it| !world.is_inner(it))?;
    let name = world.name(object);
    let (name, value) = match fact {
        Fact::Slot(_, slot) if !slot.is_library_own() => (
            format!("{name}.{slot}"),
            store.glimpse_stored(world.slot(object, slot).ok()?),
        ),
        Fact::Holder(_) => {
            let holder = world.location(object).ok()?;
            (
                format!("{name}.location()"),
                holder.map_or("()".into(), |it| store.show_briefly(&it.into())),
            )
        }
        _ => return None,
    };
    Some(Binding { name, value })
}

pub fn compared_values(at: &Checkpoint) -> Vec<(u32, String)> {
    let store = at.here.store();
    let compared = |(index, _, local): (u32, _, &Local)| {
        let text = local.inspect(|it| {
            store.show_up_to(it, Notation::Rhai, COMPARED_BYTES) + store.glimpse(it).as_str()
        });
        (index, text.unwrap_or_default())
    };
    at.variables().into_iter().map(compared).collect()
}

pub fn variables_at(at: &Checkpoint) -> Vec<Binding> {
    let store = at.here.store();
    let mut bindings = Vec::new();
    for (_, name, local) in at.variables() {
        let value = local.inspect(|it| store.glimpse(it));
        bindings.extend(value.map(|value| Binding {
            name: name.to_string(),
            value,
        }));
    }
    if let Some(this) = at.this() {
        bindings.push(Binding {
            name: "this".into(),
            value: store.show_briefly(&this.into()),
        });
        for (slot, value) in slots_by_interest(store, this)
            .notable
            .iter()
            .take(MOST_SHOWN)
        {
            bindings.push(Binding {
                name: format!("this.{slot}"),
                value: store.glimpse_stored(value),
            });
        }
    }
    bindings
}
