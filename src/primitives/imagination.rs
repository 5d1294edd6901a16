//! Trying things and taking them back, for the library's planners.
//!
//! To a script a fact is `[object, name]`. The name is a slot's, or "@holder", "@contents" or
//! "@existence".

use rhai::{Array, Dynamic, Map};

use crate::eval::{Args, Context, Luck, Operand, Primitive, as_object, primitive};
use crate::report::{Outcome, Owner};
use crate::world::{Fact, Symbol, Text};

const HOLDER: &str = "@holder";
const CONTENTS: &str = "@contents";
const EXISTENCE: &str = "@existence";
/// An action that takes longer is taken never to end.
const MOST_STEPS_OF_AN_ACTION: u64 = 300_000;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "imagine(closure)",
        "Calls a closure in silence for its answer, and takes back all that it did.",
        imagine,
    )
    .for_library(),
    primitive(
        "rehearse(luck, closure)",
        "Imagines an action with \"usual\", \"high\" or \"low\" dice. Answers `#{ value, read, \
         changed, has_thrown }`; a failure has no value and changes nothing.",
        rehearse,
    )
    .for_library(),
    primitive(
        "with_luck(luck, closure)",
        "Calls a closure, with imagined dice that fall that way.",
        |me, args| {
            let closure = args.get(1, "a closure")?;
            let call = || me.call_procedure(&closure, None, &mut [], args.spot());
            me.imagination().luck.during(luck_in(args)?, call)
        },
    )
    .for_library(),
    primitive(
        "is_imagining()",
        "Whether the running code will be taken back.",
        |me, _| Ok(me.imagination().is_active().into()),
    )
    .for_library(),
    primitive(
        "is_imaginary(value)",
        "Whether a value is an object that has been made only in the imagination.",
        |me, args| {
            let both = me.imagination().start().zip(args.values[0].as_object());
            Ok(both
                .is_some_and(|(start, object)| start.is_older_than(object))
                .into())
        },
    )
    .for_library(),
    primitive(
        "fingerprint(facts?)",
        "A number that changes with any of the facts; or with none, with all that is imagined.",
        |me, args| {
            let facts = match me.imagination().start() {
                _ if !args.values.is_empty() => args.list(0)?.iter().filter_map(fact_in).collect(),
                Some(start) => {
                    me.reuse().saw_imagining_read();
                    me.world().facts_changed_since(start)
                }
                None => Vec::new(),
            };
            me.budget().spend(10 * facts.len() as u64)?;
            Ok(me.world().fingerprint(facts).into())
        },
    )
    .for_library(),
    primitive(
        "steps_left()",
        "How many steps the running command or turn may still take.",
        |me, _| {
            me.reuse().saw_steps_read();
            Ok(i64::try_from(me.budget().steps_left())
                .unwrap_or(i64::MAX)
                .into())
        },
    )
    .for_library(),
    primitive(
        "with_steps(steps, closure)",
        "Calls a closure on at most that many of the steps that are left.",
        |me, args| {
            let closure = args.get(1, "a closure")?;
            let call = || me.call_procedure(&closure, None, &mut [], args.spot());
            me.budget().capped(args.count(0, 0)?, call)
        },
    )
    .for_library(),
    primitive(
        "has_users_code(object)",
        "Whether someone other than the library has given the object any method.",
        |me, args| {
            let world = me.world();
            let program = me.program();
            let lineage = world.lineage(world.class_of(args.object(0)?)?);
            Ok(lineage
                .iter()
                .any(|&class| program.has_methods_of_others(class, Owner::Library))
                .into())
        },
    )
    .for_library(),
];

fn luck_in(args: &Args) -> Outcome<Luck> {
    match args.text(0)?.as_str() {
        "usual" => Ok(Luck::Usual),
        "high" => Ok(Luck::High),
        "low" => Ok(Luck::Low),
        _ => Err(args.wrong(0, "\"usual\", \"high\" or \"low\"")),
    }
}

fn describe(fact: Fact) -> Dynamic {
    let name: Text = match fact {
        Fact::Slot(_, slot) => slot.text(),
        Fact::Holder(_) => HOLDER.into(),
        Fact::Contents(_) => CONTENTS.into(),
        Fact::Existence(_) => EXISTENCE.into(),
    };
    Dynamic::from_array(vec![Dynamic::from(fact.object()), name.into()])
}

fn fact_in(pair: &Dynamic) -> Option<Fact> {
    let pair = pair.read_lock::<Array>()?;
    let object = as_object(pair.first()?)?;
    Some(match pair.get(1)?.read_lock::<Text>()?.as_str() {
        HOLDER => Fact::Holder(object),
        CONTENTS => Fact::Contents(object),
        EXISTENCE => Fact::Existence(object),
        slot => Fact::Slot(object, Symbol::existing(slot)?),
    })
}

/// Unlike an action, the library's own code must not fail unseen.
fn imagine(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let closure = args.get(0, "a closure")?;
    let mut outcome = Ok(Operand::NOTHING);
    me.imagine(u64::MAX, || {
        outcome = me.call_procedure(&closure, None, &mut [], args.spot());
        Ok(())
    })?;
    outcome
}

fn rehearse(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let closure = args.get(1, "a closure")?;
    let call = || me.call_procedure(&closure, None, &mut [], args.spot());
    // Nobody hears a reason to refuse, so it need not be worded.
    let imagine = || me.imagine(MOST_STEPS_OF_AN_ACTION, || me.events().weighing(call));
    let imagined = me.imagination().luck.during(luck_in(args)?, imagine)?;
    me.budget()
        .spend(2 * (imagined.read.len() + imagined.changed.len()) as u64)?;
    let listed = |facts: Vec<Fact>| facts.into_iter().map(describe).collect();
    let fields = [
        ("value", imagined.value.unwrap_or_default().into_dynamic()),
        ("read", listed(imagined.read)),
        ("changed", listed(imagined.changed)),
        ("has_thrown", imagined.has_thrown.into()),
    ];
    Ok(Map::from(fields.map(|(name, value)| (name.into(), value))).into())
}
