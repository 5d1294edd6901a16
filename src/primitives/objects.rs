//! Making, finding, asking and placing objects.

use crate::eval::{
    ConfinementLevel, Context, Mistake, Operand, Primitive, Procedure, Target, as_object, primitive,
};
use crate::program::resolver;
use crate::report::Outcome;

use crate::world::{Fact, ObjectId, Selection, Symbol, Text, same_name};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "make(class, name?, args...)",
        "Makes an object, with a map of its slots or else the arguments of its `init`. So does \
         `make_CLASS(name?, args...)`.",
        |me, args| me.make(args.class(0)?, args, 1),
    ),
    primitive(
        "ask(object, message, args...)",
        "Sends a message, exactly as `object.message(args)` does.",
        |me, args| {
            let (receiver, message) = args.send(0)?;
            me.ask(receiver, &message, &mut args.values[2..])
        },
    ),
    primitive(
        "ask_parent(class, message, args...)",
        "In a method: runs the method that this one of its classes has, and not the next that \
         `super` would find.",
        |me, args| {
            me.ask_parent(
                args.class(0)?,
                me.store().message(&args.text(1)?),
                &mut args.values[2..],
            )
        },
    ),
    primitive(
        "delegate(object, message, args...)",
        "In a method: runs another object's method, with `this` still this object.",
        |me, args| {
            let (helper, message) = args.send(0)?;
            me.delegate(helper, me.store().message(&message), &mut args.values[2..])
        },
    ),
    primitive(
        "ask_with(object, message, list)",
        "As `ask`, with the arguments in a list.",
        |me, args| {
            let (receiver, message) = args.send(0)?;
            me.ask(
                receiver,
                &message,
                &mut args
                    .list(2)?
                    .into_iter()
                    .map(Operand::from)
                    .collect::<Vec<_>>(),
            )
        },
    ),
    primitive(
        "get_method(object, message)",
        "Something that sends the message when it is called, or `false`.",
        |me, args| {
            let (receiver, message) = args.send(0)?;
            let class = me.world().class_of(receiver)?;
            me.check_may_send(receiver, me.store().message(&message))?;
            Ok(if me.understands(class, me.store().message(&message)) {
                Procedure::from(Target::Bound {
                    object: receiver,
                    message,
                })
                .into()
            } else {
                false.into()
            })
        },
    ),
    primitive(
        "sender()",
        "Who sent the running message, or `()` if the prompt or a file did.",
        |me, _| Ok(me.activation().sender.into()),
    ),
    primitive(
        "speaker()",
        "The object whose method is running, even in a function that it calls; or `()`.",
        |me, _| Ok(me.activation().actor.into()),
    ),
    primitive(
        "the(name)",
        "The oldest object of that name. A guest finds its own first, and \"ann::key\" is Ann's.",
        |me, args| {
            let name = args.text(0)?;
            me.find(&name)
                .map(Operand::from)
                .ok_or_else(|| me.explain(Mistake::UnknownObject(&name)))
        },
    ),
    primitive(
        "exists(object)",
        "Whether an object, or one of that name, is there and not destroyed.",
        |me, args| {
            let world = me.world();
            if let Some(object) = args.values[0].as_object() {
                me.imagination().saw_read(Fact::Existence(object));
            }
            let by_name = || args.text(0).is_ok_and(|name| world.find(&name).is_some());
            Ok(args.values[0]
                .as_object()
                .map_or_else(
                    || args.is::<Text>(0) && by_name(),
                    |object| world.is_alive(object),
                )
                .into())
        },
    ),
    primitive(
        "objects(class?)",
        "The instances of a class and of its subclasses, oldest first.",
        |me, args| {
            let class = if args.values.is_empty() {
                Symbol::new("object")
            } else {
                args.class(0)?
            };
            let instances = me.world().instances(class);
            me.budget().spend(instances.len() as u64)?;
            Ok(instances
                .into_iter()
                .filter(|&it| !me.is_hidden(it))
                .collect())
        },
    ),
    primitive(
        "destroy(object)",
        "Removes an object, its timers and its place on the clock. What it held drops to where it \
         was.",
        |me, args| {
            let object = args.object(0)?;
            if !is_players_own(me, object) {
                me.confinement().forbid_on(object, "destroy")?;
            }
            me.check_may_destroy(object)?;
            Ok(me.world_mut().destroy(object)?.into())
        },
    )
    .acting(),
    primitive(
        "is_object(value)",
        "Whether a value is an object.",
        |_, args| Ok(args.values[0].as_object().is_some().into()),
    ),
    primitive(
        "name_of(object)",
        "The name that an object was made with.",
        |me, args| Ok(me.world().name(args.object(0)?).into()),
    ),
    primitive(
        "same_name(a, b)",
        "Whether two texts are one name, ignoring letter case and `-` against `_`.",
        |_, args| Ok(same_name(&args.text(0)?, &args.text(1)?).into()),
    ),
    primitive(
        "class_of(object)",
        "The name of an object's class.",
        |me, args| {
            let world = me.world();
            Ok(
                resolver::class_spelling(&world, world.class_of(args.object(0)?)?, me.author())
                    .into(),
            )
        },
    ),
    primitive(
        "classes(ancestor?)",
        "The names of a class and of all that inherit from it, in order of declaration.",
        |me, args| {
            let ancestor = if args.values.is_empty() {
                Symbol::new("object")
            } else {
                args.class(0)?
            };
            let world = me.world();
            let family = world
                .classes()
                .values()
                .filter(|class| class.lineage.contains(&ancestor));
            Ok(family
                .map(|class| resolver::class_spelling(&world, class.name, me.author()))
                .collect())
        },
    ),
    primitive(
        "instance_of(value, class)",
        "Whether a value is an object of that class or of a subclass.",
        |me, args| {
            let class = args.class_called(&args.text(1)?, 1);
            let object = args.values[0].as_object();
            Ok(object
                .zip(class)
                .is_some_and(|(object, class)| me.world().is_a(object, class))
                .into())
        },
    ),
    primitive(
        "instances_among(list, class)",
        "Those in a list that are of that class or of a subclass.",
        |me, args| {
            let mut items = args.list(0)?;
            let class = args.class_called(&args.text(1)?, 1);
            let world = me.world();
            items.retain(|item| {
                as_object(item)
                    .zip(class)
                    .is_some_and(|(object, class)| world.is_a(object, class))
            });
            Ok(items.into())
        },
    ),
    primitive(
        "has_method(object, message)",
        "Whether an object has a method for the message.",
        |me, args| {
            let class = me.world().class_of(args.object(0)?)?;
            let spelling = args.text(1)?;
            let message = Symbol::existing(spelling.strip_suffix('?').unwrap_or(&spelling));
            Ok(message
                .is_some_and(|message| me.understands(class, message))
                .into())
        },
    ),
    primitive(
        "holder_of(object, class?)",
        "What an object is directly inside, or the nearest of that class around it; or `()`.",
        |me, args| {
            let object = args.object(0)?;
            let world = me.world();
            let holder = world.location(object)?;
            me.imagination().saw_read(Fact::Holder(object));
            let Some(class) = args.given(1).map(|_| args.class(1)).transpose()? else {
                return Ok(holder.into());
            };
            for outer in world.surroundings(object).skip(1) {
                if world.is_a(outer, class) {
                    return Ok(outer.into());
                }
                me.imagination().saw_read(Fact::Holder(outer));
            }
            Ok(Operand::NOTHING)
        },
    ),
    primitive(
        "contents_of(object, class?)",
        "What is directly inside an object, or only those of a class, in order of arrival.",
        |me, args| {
            let wanted = args.given(1).map(|_| args.class(1)).transpose()?;
            me.imagination().saw_read(Fact::Contents(args.object(0)?));
            let selection = wanted.map_or(Selection::All, Selection::Instances);
            let contents = selected_contents(me, args.object(0)?, selection)?;
            Ok(contents.into_iter().collect())
        },
    ),
    primitive(
        "contents_heeding(object, message, arity)",
        "Those directly inside whose method for the message is not empty.",
        |me, args| {
            let selection = Selection::Heeding(args.message(1)?, args.count(2, 0)? as u32);
            let contents = selected_contents(me, args.object(0)?, selection)?;
            // Only these could make a difference by being elsewhere.
            for &object in &contents {
                me.imagination().saw_read(Fact::Holder(object));
            }
            Ok(contents.into_iter().collect())
        },
    ),
    primitive(
        "put_inside(object, holder)",
        "Moves an object without a word. A `holder` of `()` takes it out of everything.",
        |me, args| {
            let object = args.object(0)?;
            let holder = args.optional_object(1)?;
            me.check_may_put(object, holder)?;
            Ok(me.world_mut().put(object, holder)?.into())
        },
    )
    .acting(),
];

fn selected_contents(
    me: &Context,
    holder: ObjectId,
    selection: Selection,
) -> Outcome<Vec<ObjectId>> {
    let heeds = |class, message, arity| me.acts_on(class, message, arity);
    let contents = me.world().selected_contents(holder, selection, &heeds);
    me.budget().pay_for(contents.len() * 64).map(|()| contents)
}

/// A player in open custody may clear away its helpers from earlier moves.
fn is_players_own(me: &Context, object: ObjectId) -> bool {
    let is_own = |class| {
        me.program()
            .declaration(class)
            .is_some_and(|it| it.location.source.origin == *me.unit().origin())
    };
    me.confinement().level() == Some(ConfinementLevel::Open)
        && me.world().class_of(object).is_ok_and(is_own)
}
