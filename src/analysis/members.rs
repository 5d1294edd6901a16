//! Tells a class's own slots and messages from those that every such object gets from the library.

use std::rc::Rc;

use super::methods_of_class;
use crate::eval::Store;
use crate::program::Definition;
use crate::report::Source;
use crate::world::{ObjectId, Symbol, Value};

/// Whether it is part of what every world starts with.
pub fn is_foundation(source: &Source) -> bool {
    [
        "scripts/core/",
        "scripts/play/",
        "scripts/prose/",
        "scripts/released/",
    ]
    .iter()
    .any(|folder| source.is_built_in_under(folder))
}

pub struct FoldedMembers<T> {
    pub notable: Vec<T>,
    pub folded: Vec<T>,
}

/// The user's own first. Those of the library's foundation are folded until they are given another
/// value.
pub fn slots_by_interest(store: &Store, object: ObjectId) -> FoldedMembers<(Symbol, Value)> {
    let world = store.world();
    let program = store.program();
    let class = world.class_of(object).ok();
    let declaration = |slot: Symbol| {
        let mut declarations = class
            .into_iter()
            .flat_map(|it| world.lineage(it))
            .filter_map(|&it| program.declaration(it));
        declarations.find_map(|it| {
            Some((
                &it.location.source,
                &it.slots.iter().find(|(name, _)| *name == slot)?.1,
            ))
        })
    };
    let mut slots = world.slots(object);
    slots.sort_by_key(|(slot, _)| {
        declaration(*slot).map(|(source, _)| (source.is_built_in(), is_foundation(source)))
    });
    let (folded, notable) = slots.into_iter().partition(|(slot, value)| {
        declaration(*slot)
            .is_some_and(|(source, default)| is_foundation(source) && value == default)
    });
    FoldedMembers { notable, folded }
}

/// The user's own first. Those of the library's foundation are folded.
pub fn messages_by_interest(store: &Store, class: Symbol) -> FoldedMembers<Rc<Definition>> {
    let mut methods = methods_of_class(store, class);
    methods.sort_by_key(|method| method.source.is_built_in());
    let (folded, notable) = methods
        .into_iter()
        .partition(|method| is_foundation(&method.source));
    FoldedMembers { notable, folded }
}
