//! Likely slips in how a world is laid out: its exits, places, things and locks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lints::warning;
use super::misspelt_names::{self, KnownNames};
use crate::eval::Context;
use crate::program::{Program, Unit};
use crate::report::{Fault, Location, closest};
use crate::syntax::{Call, Node};
use crate::world::{ObjectId, Symbol, Text, Value, World, canonical};

const COMPASS: [&str; 10] = [
    "north",
    "south",
    "east",
    "west",
    "northeast",
    "northwest",
    "southeast",
    "southwest",
    "down",
    "up",
];
/// Real words that are one slip from a direction.
const OTHER_WAYS: [&str; 9] = [
    "forth", "mouth", "nest", "rest", "last", "past", "town", "dawn", "exit",
];

/// Where the user's files made each object.
type Birthplaces<'a> = FxHashMap<ObjectId, &'a Location>;

pub fn warnings(me: &Context, birthplaces: &FxHashMap<ObjectId, Location>) -> Vec<Fault> {
    let program = me.program();
    let world = me.world();
    let own = birthplaces
        .iter()
        .filter(|(_, at)| !at.source.is_built_in())
        .map(|(&object, at)| (object, at))
        .collect();
    let mut found = namesakes(&world, &own);
    found.extend(strays(&world, &program, &own));
    found.extend(keyless_locks(&world, &program, &own));
    let known = KnownNames::of(&world, &program);
    found.extend(missing_keys(&world, &known, &own));
    found.extend(misspelt_names::in_functions(&program, &known));
    for unit in program.users_units() {
        found.extend(replaced_exits(unit));
        let mut visit = |_: &_, node: &Node| {
            found.extend(
                node.call()
                    .and_then(|call| Some(misspelt_way(call)?.at(unit.source().at(call.spot)))),
            );
        };
        unit.script.walk_statements(&mut visit);
        for function in unit.script.functions.iter() {
            function.body().walk(&mut visit);
        }
    }
    found
}

fn misspelt_way(call: &Call) -> Option<Fault> {
    let takes_ways = [
        "can_go",
        "can_go_both_ways",
        "hang_door",
        "add_neighbor",
        "go",
        "neighbor_towards",
    ];
    let mut ways = call
        .args
        .iter()
        .filter(|_| takes_ways.contains(&call.name.as_str()))
        .filter_map(Node::as_text);
    ways.find_map(|way| {
        let plain = canonical(&way).replace(['_', ' '], "");
        let right = closest(&plain, COMPASS).filter(|&it| {
            it != plain && plain.len() > 2 && !OTHER_WAYS.contains(&plain.as_str())
        })?;
        Some(
            warning(format!("`{way}` is not a direction")).help(format!("did you mean `{right}`?")),
        )
    })
}

/// The exits that a call opens, each as its start, its way and its end.
fn exits_opened(call: &Call) -> Vec<[&Node; 3]> {
    match (call.name.as_str(), &*call.args) {
        ("can_go", [from, way, to]) => vec![[from, way, to]],
        ("can_go_both_ways", [from, way, back, to]) | ("hang_door", [_, from, way, back, to]) => {
            vec![[from, way, to], [to, back, from]]
        }
        _ => Vec::new(),
    }
}

/// A second exit in the same direction replaces the first without a word.
fn replaced_exits(unit: &Unit) -> Vec<Fault> {
    let variable = |node: &Node| {
        if let Node::Variable(it) = node {
            Some(it.index)
        } else {
            None
        }
    };
    let (mut opened, mut found) = (
        FxHashMap::<(u32, Text), (Option<u32>, Location)>::default(),
        Vec::new(),
    );
    for statement in &unit.script.statements {
        let Some(call) = statement.as_call() else {
            // Any statement but a `let` may have closed an exit, or given a variable another place.
            opened.retain(|(from, _), _| {
                statement
                    .variable()
                    .is_some_and(|declared| declared != *from)
            });
            continue;
        };
        for [from, way, to] in exits_opened(call) {
            let (Some(from), Some(way), to) = (variable(from), way.as_text(), variable(to)) else {
                continue;
            };
            let at = unit.source().at(call.spot);
            let earlier = opened.insert((from, way.clone()), (to, at.clone()));
            if let Some((_, first)) = earlier.filter(|(end, _)| to.is_none() || *end != to) {
                let place = &unit.script.body.names[from as usize];
                let fault =
                    warning(format!("this replaces the exit `{way}` from `{place}`")).at(at);
                found.push(fault.help(format!(
                    "line {} opens that exit too; give one of them another direction",
                    first.line
                )));
            }
        }
    }
    found
}

/// Places that one line makes in a loop share a name on purpose, as a maze's do.
fn namesakes(world: &World, birthplaces: &Birthplaces) -> Vec<Fault> {
    let place = Symbol::new("place");
    let second = |object: ObjectId| {
        let (name, &made_at) = (world.name(object), birthplaces.get(&object)?);
        let first = world
            .find(&name)
            .filter(|&first| first != object && world.is_a(first, place))
            // Each guest has names of its own.
            .filter(|&first| [None, world.guest_of(object)].contains(&world.guest_of(first)))?;
        let fault =
            warning(format!("this makes a second place called `{name}`")).at(made_at.clone());
        let is_same_line = birthplaces
            .get(&first)
            .is_some_and(|it| it.span() == made_at.span());
        (!is_same_line).then(|| {
            fault.help(format!(
                "for the one that is there already, write `the(\"{name}\")`"
            ))
        })
    };
    world
        .instances(place)
        .into_iter()
        .filter_map(second)
        .collect()
}

/// Things that are nowhere in a world with a map, and that nothing could bring in later.
fn strays(world: &World, program: &Program, birthplaces: &Birthplaces) -> Vec<Fault> {
    let mut strays: FxHashSet<_> = world.instances(Symbol::new("thing")).into_iter().collect();
    strays.retain(|&thing| {
        birthplaces.contains_key(&thing) && matches!(world.location(thing), Ok(None))
    });
    if strays.is_empty()
        || !birthplaces
            .keys()
            .any(|&it| world.is_a(it, Symbol::new("place")))
    {
        return Vec::new();
    }
    // A lock's reference to its key does not count, since the lock never brings the key into
    // play.
    let slots = world
        .everything()
        .flat_map(|it| world.slots(it))
        .filter(|(slot, _)| slot.text() != "key");
    let timers = world
        .timers()
        .flat_map(|(_, it)| it.args.iter().cloned().chain([Value::Object(it.target)]));
    let mut names = FxHashSet::default();
    for value in slots.map(|(_, value)| value).chain(timers) {
        value.any(&mut |part| {
            if let Value::Object(held) = part {
                strays.remove(held);
            }
            false
        });
    }
    for function in program.users_definitions() {
        function
            .body()
            .walk(&mut |_, node| names.extend(node.as_text().map(|text| canonical(&text))));
    }
    let unnamed = strays
        .into_iter()
        .map(|it| (it, world.name(it)))
        .filter(|(_, name)| !names.contains(&canonical(name)));
    let fault = |(thing, name)| {
        warning(format!("`{name}` is made, but never put anywhere"))
            .help(format!(
                "use `install_object`; if a method brings it in later, name it there as \
                 `the(\"{name}\")`"
            ))
            .at(birthplaces[&thing].clone())
    };
    unnamed.map(fault).collect()
}

/// A class with methods of the user's own may have another way to open.
fn keyless_locks(world: &World, program: &Program, birthplaces: &Birthplaces) -> Vec<Fault> {
    let keyless = |lock: ObjectId| {
        let (&made_at, lineage) = (
            birthplaces.get(&lock)?,
            world.lineage(world.class_of(lock).ok()?),
        );
        let is_stock = lineage
            .iter()
            .flat_map(|&class| program.methods_of(class))
            .all(|it| it.source.is_built_in());
        let slot = |name| world.slot(lock, Symbol::new(name));
        let is_keyless = matches!(
            (slot("is_locked"), slot("key")),
            (Ok(Value::Bool(true)), Ok(Value::Nothing))
        );
        let fault = warning(format!(
            "`{}` is locked, and no key fits it",
            world.name(lock)
        ));
        (is_stock && is_keyless).then(|| {
            fault
                .help("make it with `#{ key: ... }`")
                .at(made_at.clone())
        })
    };
    world
        .instances(Symbol::new("lockable"))
        .into_iter()
        .filter_map(keyless)
        .collect()
}

/// A lock may know its key by name.
fn missing_keys(world: &World, known: &KnownNames, birthplaces: &Birthplaces) -> Vec<Fault> {
    let missing = |lock: ObjectId| {
        let &made_at = birthplaces
            .get(&lock)
            .filter(|_| world.guest_of(lock).is_none())?;
        let Ok(Value::Text(key)) = world.slot(lock, Symbol::new("key")) else {
            return None;
        };
        let fault = warning(format!(
            "`{}` needs the key `{key}`, and there is nothing of that name",
            world.name(lock)
        ));
        let help = match known.nearest(key) {
            Some(right) => format!("did you mean `{right}`?"),
            None => format!("make it with `make_key(\"{key}\")`"),
        };
        (!known.has(key)).then(|| fault.help(help).at(made_at.clone()))
    };
    let locks = world.instances(Symbol::new("lockable"));
    locks.into_iter().filter_map(missing).collect()
}
