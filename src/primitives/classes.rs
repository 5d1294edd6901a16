//! Declaring classes, and what happens when one is declared twice.

use std::rc::Rc;

use rhai::Map;

use crate::eval::{Args, Context, Mistake, Operand, Primitive, primitive};
use crate::program::{Abstract, Declaration, resolver};
use crate::report::{Fault, Location, Origin, Outcome, Owner};
use crate::world::{Symbol, Text, Value, WorldError};

pub const DECLARATIONS: &[Primitive] = &[
    primitive(
        "class(name, parents?, slots?)",
        "Declares a class. `parents` is a name or a list, and `slots` maps names to defaults.",
        declare,
    ),
    primitive(
        "class_side(class, slots?)",
        "Gives a class one object of its own, of class CLASS_class, to hold its class variables \
         and class methods.",
        declare_side,
    ),
    primitive(
        "abstract(method)",
        "Says that no instance can be made until it has a method for \"CLASS.MESSAGE\".",
        |me, args| {
            me.confinement().forbid("declare an abstract method")?;
            let (class, message) = args.method_name(0)?;
            me.check_declaration(Some(me.existing_class(class)?), "put an abstract method")?;
            let promise = Abstract {
                class,
                message,
                location: args.caller(),
            };
            me.edit_program(|program| program.abstracts.push_back(Rc::new(promise)));
            Ok(Operand::NOTHING)
        },
    ),
];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "the_class(class)",
        "The object that `class_side` gave to a class or to its nearest ancestor. It takes a name or \
     an instance.",
        |me, args| {
            let class = args.values[0]
                .as_object()
                .map_or_else(|| args.class(0), |it| Ok(me.world().class_of(it)?))?;
            let side = nearest_side(me, me.world().lineage(class)).ok_or_else(|| {
                Fault::new(format!("`{class}` has no class variables or class methods")).help(
                    format!("declare them with `class_side(\"{class}\", #{{ count: 0 }});`"),
                )
            })?;
            side_object(me, side)
        },
    ),
    primitive(
        "lone_object(name, parents?, slots?)",
        "Makes an object that has a class of its own, named as it is, so that `fn NAME.message()` is its method.",
        make_lone_object,
    ),
];

fn make_lone_object(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let name = args.text(0)?;
    let plain = me.store().symbol(&name.trim().replace(' ', "_"));
    let class = declare_as(me, plain, args)?;
    me.make(class, &args.with_values(&mut [name.into()]), 0)
}

fn side_name(class: Symbol) -> String {
    format!("{class}_class")
}

fn owner_of(class: Symbol) -> Owner {
    if class.is_library_own() {
        Owner::Library
    } else {
        class.guest().map_or(Owner::Host, Owner::Guest)
    }
}

fn nearest_side(me: &Context, classes: &[Symbol]) -> Option<Symbol> {
    classes
        .iter()
        .filter_map(|&class| {
            let side = Symbol::existing(&side_name(class))?;
            let side = resolver::class_named(&me.world(), side, owner_of(class));
            (side.guest() == class.guest()).then_some(side)
        })
        .find(|&side| me.world().class(side).is_ok())
}

fn side_object(me: &Context, side: Symbol) -> Outcome<Operand> {
    let existing = me.world().oldest_instance(side, side.guest());
    existing
        .map_or_else(
            || {
                me.world_mut()
                    .make(side, Some(side.text().replace('_', "-").into()))
            },
            Ok,
        )
        .map(Operand::from)
        .map_err(Fault::from)
}

fn declare_side(me: &Context, args: &mut Args) -> Outcome<Operand> {
    me.confinement().forbid("declare a class")?;
    let class = args.class(0)?;
    me.check_declaration(Some(class), "put class variables")?;
    let parent = nearest_side(me, &me.world().lineage(class)[1..]).unwrap_or(Symbol::new("object"));
    let side = resolver::class_to_declare(me.store().symbol(&side_name(class)), owner_of(class));
    declare_class(
        me,
        side,
        (vec![parent], args.slots(1)?),
        args.caller(),
        me.unit().rank,
    )?;
    side_object(me, side).map(|_| Operand::NOTHING)
}

/// The classes with no parent. Inner objects descend from the second.
const ROOTS: [&str; 2] = ["object", "library::inner_object"];

fn declare(me: &Context, args: &mut Args) -> Outcome<Operand> {
    declare_as(me, me.store().symbol(&args.text(0)?), args).map(|_| Operand::NOTHING)
}

/// The parents and the slots are the arguments after the first. Answers the class.
fn declare_as(me: &Context, plain: Symbol, args: &Args) -> Outcome<Symbol> {
    me.confinement().forbid("declare a class")?;
    me.check_declaration(None, "declare a class")?;
    if !rhai::is_valid_identifier(&plain.text()) {
        return Err(args.wrong(0, "a word such as \"police_officer\""));
    }
    // The host's function declares for the guest that calls it.
    let owner = me
        .guests()
        .paying()
        .map_or(me.unit().source().owner, Owner::Guest);
    let name = resolver::class_to_declare(plain, owner);
    let is_core = |old: &Rc<Declaration>| !resolver::can_be_replaced(&old.location.source);
    if name.guest().is_some() && me.program().declaration(plain).is_some_and(is_core) {
        return Err(me.another_owners_class(plain, "replace"));
    }
    let slots_at = if args.values.len() == 2 && args.is::<Map>(1) {
        1
    } else {
        2
    };
    let mut parents = match args
        .given(1)
        .filter(|_| slots_at == 2)
        .cloned()
        .map(Operand::into_dynamic)
    {
        Some(parents) if parents.is_array() => parents.cast::<rhai::Array>(),
        other => other.into_iter().collect(),
    };
    if parents.is_empty() && !ROOTS.contains(&name.qualified().as_str()) {
        parents.push("object".into());
    }
    let parent_called = |text: Text| match args.class_called(&text, 1) {
        // As in `class("narrator", "narrator")`.
        Some(parent) if parent == name && name.guest().is_some() => {
            resolver::class_named(&me.world(), plain, Owner::Host)
        }
        Some(parent) if parent == name => name.library_twin().unwrap_or(name),
        parent => parent.unwrap_or_else(|| me.store().symbol(&text)),
    };
    let parents = parents
        .into_iter()
        .map(|parent| parent.try_cast().map(parent_called))
        .collect::<Option<_>>();
    let parents =
        parents.ok_or_else(|| args.wrong(1, "the name of a class, or a list of names"))?;
    let parents = forgive_unknown_parents(me, name, parents, args);
    declare_class(
        me,
        name,
        (parents, args.slots(slots_at)?),
        args.caller(),
        me.unit().rank,
    )?;
    Ok(name)
}

fn forgive_unknown_parents(
    me: &Context,
    name: Symbol,
    parents: Vec<Symbol>,
    args: &Args,
) -> Vec<Symbol> {
    let unknown = parents.iter().find(|&&it| me.world().class(it).is_err());
    let is_forgiven =
        unknown
            .zip(me.load_watch().observer())
            .is_some_and(|(&unknown, observer)| {
                observer.forgives(
                    name,
                    &me.explain(Mistake::UnknownClass(unknown)).at(args.caller()),
                )
            });
    if is_forgiven {
        vec![Symbol::new("object")]
    } else {
        parents
    }
}

pub fn declare_class(
    me: &Context,
    name: Symbol,
    (parents, slots): (Vec<Symbol>, Vec<(Symbol, Value)>),
    location: Location,
    rank: u32,
) -> Outcome<()> {
    let source = location.source.clone();
    let before = me.program();
    let mut lowest_rank = 0;
    if let Some(old) = before.declaration(name) {
        let old_source = &old.location.source;
        if !resolver::can_be_replaced(old_source) {
            return Err(
                Fault::new(format!("`{name}` can be extended, but not replaced")).help(format!(
                    "add methods with `fn {name}.message() {{ ... }}`, or declare a subclass: \
                     `class(\"my_{name}\", \"{name}\")`"
                )),
            );
        }
        let shuts_out = |(sealed, by): &&(Symbol, Location)| {
            me.world().inherits(*sealed, name)
                && by.source.origin != source.origin
                && sealed.guest() == name.guest()
        };
        if let Some((sealed, _)) = before
            .seals
            .iter()
            .find(shuts_out)
            .filter(|_| old_source.origin != source.origin)
        {
            return Err(Fault::new(format!(
                "`{sealed}` is sealed, so `{name}` cannot be replaced"
            ))
            .help(format!(
                "declare a subclass: `class(\"my_{name}\", \"{name}\")`"
            )));
        }
        lowest_rank = old.lowest_rank;
        if ![&Origin::Prompt, &old_source.origin].contains(&&source.origin) && old.rank <= rank {
            lowest_rank = rank;
            if !me
                .load_watch()
                .observer()
                .is_some_and(|observer| observer.is_rerun())
            {
                me.events().note(format!(
                    "{} replaces the class `{name}` from {}",
                    source.name, old_source.name
                ));
            }
        }
    }
    me.edit_program(|program| {
        let rivals = program.declarations.get_or_insert(name, Vec::new);
        rivals.retain(|old| {
            ![&Origin::Prompt, &source.origin].contains(&&old.location.source.origin)
        });
        let at = rivals.partition_point(|old| old.rank <= rank);
        rivals.insert(
            at,
            Rc::new(Declaration {
                parents,
                slots,
                location,
                rank,
                lowest_rank,
            }),
        );
        program.claim_methods(name, &source);
    });
    // A script may catch the error, so a refused declaration must leave no trace.
    settle_class(me, name).inspect_err(|_| drop(me.set_program(before)))
}

/// Makes the world's class agree with the declaration that is in force, if any is left.
pub fn settle_class(me: &Context, name: Symbol) -> Outcome<()> {
    me.store().invalidate_caches();
    let Some(declaration) = me.program().declaration(name).cloned() else {
        me.world_mut().retire(name);
        return Ok(());
    };
    let outcome =
        me.world_mut()
            .declare(name, declaration.parents.clone(), declaration.slots.clone());
    outcome.map_err(|error| match error {
        WorldError::UnknownClass(parent) => me.explain(Mistake::UnknownClass(parent)),
        other => other.into(),
    })
}
