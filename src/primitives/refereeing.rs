//! What the library's referees need beyond contracts.

use std::path::Path;

use rhai::{Dynamic, Map};

use crate::eval::{Args, Context, Operand, Primitive, primitive, to_dynamic};
use crate::library::leaf_subclasses;
use crate::report::{Event, Fault, Origin, Outcome};
use crate::world::Symbol;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "require_fitting(object, message, arity)",
        "Fails if the object's own method for a message would be passed over for its number of \
         parameters.",
        require_fitting,
    )
    .for_library(),
    primitive(
        "classes_in_file(path, base)",
        "The subclasses of `base` that a loaded file declares, and that have no heir in it.",
        |me, args| {
            let path = me.surroundings().host().resolve(Path::new(&*args.text(0)?));
            let origin = Origin::File(path);
            let classes = leaf_subclasses(me, &args.text(1)?, |it| *it == origin);
            Ok(classes.into_iter().map(Symbol::text).collect())
        },
    )
    .for_library(),
    primitive(
        "relay(world, message, args)",
        "Sends data to another world of a match. Answers `#{ value }` or `#{ error }`.",
        relay,
    )
    .for_library(),
    primitive(
        "reserve_standard_output()",
        "From now on, all but `print_product` goes to standard error.",
        |me, _| me.events().tell(Event::Reserve).map(Operand::from),
    )
    .for_library()
    .not_for_guests("write the program's output", ""),
    primitive(
        "print_product(text)",
        "Writes what standard output was reserved for.",
        |me, args| {
            me.confinement().forbid("write the program's output")?;
            me.events()
                .tell(Event::Product {
                    text: args.text_of(0),
                })
                .map(Operand::from)
        },
    )
    .for_library()
    .not_for_guests("write the program's output", ""),
];

fn require_fitting(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let object = args.object(0)?;
    let message = me.store().message(&args.text(1)?);
    let arity = args.count(2, 0)? as usize;
    let world = me.world();
    let methods = me
        .program()
        .methods_along(world.lineage(world.class_of(object)?), message);
    let mut own = methods.iter().filter(|it| !it.source.is_built_in());
    match own.clone().next() {
        Some(misfit) if own.all(|it| it.params.len() != arity) => {
            Err(
                Fault::wrong_count(&misfit.signature(), misfit.params.len(), arity)
                    .at(misfit.location()),
            )
        }
        _ => Ok(Operand::NOTHING),
    }
}

fn relay(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let relay = me.surroundings().relay();
    let relay = relay.ok_or_else(|| {
        Fault::new("there is no other world here").help("run it with `askworld match`")
    })?;
    let entry = match relay(
        args.count(0, 0)? as usize,
        &args.text(1)?,
        &args.values[2].to_value()?,
    )? {
        Ok(value) => ("value".into(), to_dynamic(&value)),
        Err(error) => ("error".into(), Dynamic::from(error)),
    };
    Ok(Map::from([entry]).into())
}
