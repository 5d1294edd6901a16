//! The places that no exit reaches.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::WorldMap;
use crate::eval::Context;
use crate::program::Program;
use crate::report::{Fault, Location};
use crate::syntax::Node;
use crate::world::{ObjectId, Symbol, Value, World, canonical};

const WAYS_IN: [&str; 5] = [
    "move_to",
    "can_go",
    "can_go_both_ways",
    "add_neighbor",
    "hang_door",
];

/// A jail has no way in, and a secret room has none yet. Both are named where a function moves
/// someone or opens an exit.
fn named_as_destinations(program: &Program) -> FxHashSet<String> {
    let mut destinations = FxHashSet::default();
    for function in program.methods().chain(program.functions()) {
        let mut names = Vec::new();
        let mut leads_somewhere = false;
        function.body().walk(&mut |_, node| {
            leads_somewhere |= node
                .call()
                .is_some_and(|call| WAYS_IN.contains(&call.name.as_str()));
            names.extend(
                node.call()
                    .filter(|call| call.name == "the")
                    .and_then(|call| call.args.first())
                    .and_then(Node::as_text),
            );
        });
        destinations.extend(
            names
                .iter()
                .filter(|_| leads_somewhere)
                .map(|name| canonical(name)),
        );
    }
    destinations
}

/// An officer's `jail`, or a portal's far end, is kept in a slot.
fn kept_in_slots(world: &World) -> FxHashSet<ObjectId> {
    let slots = world
        .instances(Symbol::new("physical_object"))
        .into_iter()
        .flat_map(|it| world.slots(it));
    slots
        .filter_map(|(_, value)| match value {
            Value::Object(object) => Some(object),
            _ => None,
        })
        .collect()
}

pub fn unreached(me: &Context, birthplaces: &FxHashMap<ObjectId, Location>) -> Vec<Fault> {
    let Ok(WorldMap { places }) = WorldMap::survey(me) else {
        return Vec::new();
    };
    let made_at = |index: usize| {
        birthplaces
            .get(&places[index].id)
            .filter(|location| !location.source.is_built_in())
    };
    let destinations = named_as_destinations(&me.program());
    let kept = kept_in_slots(&me.world());
    let is_moved_to = |index: usize| {
        destinations.contains(&canonical(&places[index].name)) || kept.contains(&places[index].id)
    };
    let is_start = |index: usize| {
        made_at(index).is_none()
            || (!places[index].people.is_empty() && !places[index].exits.is_empty())
    };
    let mut frontier: Vec<_> = (0..places.len()).filter(|&index| is_start(index)).collect();
    if frontier.is_empty() && !places.is_empty() {
        frontier.push(
            places
                .iter()
                .position(|place| !place.exits.is_empty())
                .unwrap_or(0),
        );
    }
    frontier.extend((0..places.len()).filter(|&index| is_moved_to(index)));
    let mut is_reached = vec![false; places.len()];
    while let Some(index) = frontier.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            frontier.extend(places[index].exits.iter().map(|exit| exit.to));
        }
    }
    let unreached = (0..places.len()).filter(|&index| !is_reached[index]);
    let fault = |index: usize| {
        Fault::new(format!(
            "no exit reaches the place `{}`",
            places[index].name
        ))
        .help(
            "join it with `can_go_both_ways`; if a method opens the way later, name the place \
             there as `the(\"name\")`",
        )
    };
    unreached
        .filter_map(|index| Some(fault(index).at(made_at(index)?.clone())))
        .collect()
}
