//! What only the library's scripts may call: to reach its inner objects, to ask an author's methods
//! with care, and to find a world's rules.

use std::rc::Rc;

use rhai::{Dynamic, Map};

use crate::eval::{Context, Operand, Primitive, Procedure, Target, primitive};
use crate::program::Definition;
use crate::report::{Fault, Guest, Outcome, Owner};
use crate::world::{ObjectId, Symbol, Text};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "optional_slot(name)",
        "In a method: that slot of `this`, or `()` if it has none.",
        |me, args| {
            let this = this_of(me)?;
            let world = me.world();
            Ok(Symbol::existing(&args.text(0)?)
                .and_then(|slot| world.slot(this, slot).ok())
                .into())
        },
    )
    .for_library(),
    primitive(
        "is_library_slot(name)",
        "In a method: whether `this` has that slot, and no host's class declares it.",
        |me, args| Ok(is_library_slot(me, this_of(me)?, &args.text(0)?)?.into()),
    )
    .for_library(),
    primitive(
        "has_users_method(object, message, arity)",
        "Whether someone other than the library has given the object such a method.",
        |me, args| {
            let message = me.store().message(&args.text(1)?);
            let arity = args.count(2, 0)? as usize;
            let world = me.world();
            let lineage = world.lineage(world.class_of(args.object(0)?)?);
            let methods = me.program().methods_along(lineage, message);
            let fits =
                |it: &Rc<Definition>| it.owner() != Owner::Library && it.params.len() == arity;
            Ok(methods.iter().any(fits).into())
        },
    )
    .for_library(),
    primitive(
        "has_users_methods(object)",
        "Whether someone other than the library has given the object any method.",
        |me, args| {
            let program = me.program();
            let world = me.world();
            let lineage = world.lineage(world.class_of(args.object(0)?)?);
            let is_extended = |&class| program.has_methods_of_others(class, Owner::Library);
            Ok(lineage.iter().any(is_extended).into())
        },
    )
    .for_library(),
    primitive(
        "sole_instance(class)",
        "The one instance of a class, which is made if there is none.",
        |me, args| {
            let class = args.class(0)?;
            let existing = me.world().oldest_instance(class, None);
            let make = || me.permitted(|| me.make(class, args, 1));
            existing.map_or_else(make, |object| Ok(object.into()))
        },
    )
    .for_library(),
    primitive(
        "consult(object, message, types, args...)",
        "As `ask`, but the library's method answers if the host's is private or answers none of \
         the `types`.",
        |me, args| {
            let (receiver, message) = args.send(0)?;
            let (types, rest) = args.values[2..].split_at_mut(1);
            let fits = |answer: &Operand| {
                let types = types[0].clone().into_items();
                let found = me.bridge().type_of(&answer.as_dynamic());
                types.into_iter().any(|wanted| {
                    wanted
                        .as_dynamic()
                        .read_lock::<Text>()
                        .is_some_and(|wanted| *wanted == found)
                })
            };
            me.consult(receiver, &message, rest, fits)
        },
    )
    .for_library(),
    primitive(
        "hypothetically(closure)",
        "Calls a closure for its answer, and takes back all that it did.",
        |me, args| {
            let closure = args.get(0, "a closure")?;
            let spot = args.spot();
            me.run_and_roll_back(|| me.call_procedure(&closure, None, &mut [], spot))
        },
    )
    .for_library(),
    primitive(
        "has_rules(verb?)",
        "Whether any rule may be about the verb; or with none, belongs to a class.",
        |me, args| {
            let verb = args.given(0).map(|_| args.text(0)).transpose()?;
            let bears = |rule: &Rc<Definition>| match &verb {
                Some(verb) => rule.name.ends_with(verb.as_str()) || rule.name.ends_with("_action"),
                None => rule.class.is_some(),
            };
            Ok(rules(me).0.iter().any(bears).into())
        },
    )
    .for_library(),
    primitive(
        "rules_of(object)",
        "The rules of an object, or with `()` of the world, by name.",
        |me, args| Ok(rules_of(me, args.optional_object(0)?, None)),
    )
    .for_library(),
    primitive(
        "guests_rules_in(place)",
        "The world-level rules of the guest who owns a place, by name.",
        |me, args| {
            let guest = args
                .optional_object(0)?
                .and_then(|it| me.world().guest_of(it));
            Ok(guest.map_or(Map::new().into(), |_| rules_of(me, None, guest)))
        },
    )
    .for_library(),
];

fn this_of(me: &Context) -> Outcome<ObjectId> {
    me.activation()
        .this
        .ok_or_else(|| Fault::new("this can be asked only in a method"))
}

/// Whether the nearest class that declares the slot is the library's.
fn is_library_slot(me: &Context, object: ObjectId, key: &str) -> Outcome<bool> {
    let world = me.world();
    let program = me.program();
    let lineage = world
        .lineage(world.class_of(object)?)
        .iter()
        .filter_map(|&class| program.declaration(class));
    let mut slots = lineage.flat_map(|it| it.slots.iter().map(move |(slot, _)| (*slot, it)));
    let nearest = slots.find(|(slot, _)| slot.text() == key);
    Ok(nearest.is_some_and(|(_, declaration)| declaration.location.source.owner == Owner::Library))
}

struct Rules(Vec<Rc<Definition>>);

fn rules(me: &Context) -> Rc<Rules> {
    me.derived(|| {
        let program = me.program();
        let all = program.methods().chain(program.functions());
        Rules(all.filter(|it| it.is_rule()).cloned().collect())
    })
}

/// With no `holder`, the plain functions of the `guest`, or with none, of the host.
fn rules_of(me: &Context, holder: Option<ObjectId>, guest: Option<Guest>) -> Operand {
    let rule = |it: &Rc<Definition>| {
        let message = it.name.clone();
        let procedure = match (holder, it.class) {
            (None, None) if it.owner().guest() == guest => {
                Procedure::named(it.name.clone(), &it.unit)
            }
            (Some(object), Some(class)) if me.world().is_a(object, class) => Target::Bound {
                object,
                message: message.clone(),
            }
            .into(),
            _ => return None,
        };
        Some((message.into(), Dynamic::from(procedure)))
    };
    Dynamic::from(rules(me).0.iter().filter_map(rule).collect::<Map>()).into()
}
