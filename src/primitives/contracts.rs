//! Declaring contracts and seals, and asking about them.

use std::rc::Rc;

use rhai::Dynamic;

use crate::contract::Protocol;
use crate::eval::{Args, Context, Operand, Primitive, Procedure, primitive};
use crate::program::{Condition, Contract, Term};
use crate::report::{Fault, Location, Origin, Outcome, counted};
use crate::world::{Symbol, Text};

pub const DECLARATIONS: &[Primitive] = &[
    primitive(
        "requires(method, promise, condition)",
        "What the sender of \"CLASS.MESSAGE\" must see to. The closure takes the message's \
         arguments.",
        |me, args| declare_for_method(me, args, 0, Term::Requires),
    ),
    primitive(
        "ensures(method, promise, condition)",
        "What the receiver of \"CLASS.MESSAGE\" must achieve. The closure takes the arguments and \
         the result.",
        |me, args| declare_for_method(me, args, 1, Term::Ensures),
    ),
    primitive(
        "invariant(class, promise, condition)",
        "What holds whenever a message from outside an instance returns.",
        |me, args| {
            let condition = Some(condition(me, args)?)
                .filter(|it| it.arity == 0)
                .ok_or_else(|| {
                    Fault::new("an invariant's closure takes no arguments; it uses `this`")
                })?;
            add(
                me,
                args,
                args.class(0)?,
                args.text(1)?,
                Term::Invariant(condition),
            )
        },
    ),
    primitive(
        "protocol(class, pattern)",
        "The order in which an instance may be sent the messages named, with `|`, `*`, `+`, `?` \
         and brackets.",
        declare_protocol,
    ),
    primitive(
        "sealed(class)",
        "Keeps other files from replacing a class, or reaching its slots and private messages.",
        seal,
    ),
];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "old(slot)",
        "In an `ensures`, the value that a slot had before the message.",
        |me, args| {
            let slot = me.store().symbol(&args.text(0)?);
            let slots = me
                .enforcer()
                .old_slots
                .borrow()
                .clone()
                .filter(|(receiver, _)| me.activation().this == Some(*receiver))
                .map(|(_, slots)| slots);
            let slots = slots.ok_or_else(|| {
                Fault::new("`old` has a meaning only in the condition of an `ensures`")
            })?;
            let value = slots
                .iter()
                .find(|it| it.0 == slot)
                .map(|it| Operand::from(&it.1));
            value.ok_or_else(|| {
                Fault::new(format!("the receiver has no slot `{slot}`"))
                    .suggest(&slot.text(), slots.iter().map(|it| it.0.text()))
            })
        },
    ),
    primitive(
        "is_protocol_complete(object)",
        "Whether the messages so far make a whole run of each protocol on an object.",
        |me, args| {
            let object = args.object(0)?;
            let contracts = me
                .program()
                .contracts_of(&me.world(), me.world().class_of(object)?);
            let is_complete = |contract: &Rc<Contract>| match &contract.term {
                Term::Protocol { protocol, key } => {
                    protocol.is_complete(&me.protocol_state(object, key))
                }
                _ => true,
            };
            Ok(contracts.iter().all(is_complete).into())
        },
    ),
    primitive(
        "unmet_promise(object, message, args...)",
        "The `requires` or protocol that this send would break, or `()`. It sends nothing.",
        |me, args| {
            let (receiver, message) = args.send(0)?;
            me.confinement().forbid_on(receiver, "probe")?;
            Ok(me
                .unmet_promise(receiver, &message, &args.values[2..])?
                .into())
        },
    ),
];

fn condition(me: &Context, args: &Args) -> Outcome<Condition> {
    let closure: Procedure = args.get(2, "a closure")?;
    let arity = me
        .arity_of(&closure)
        .ok_or_else(|| args.wrong(2, "a closure written here"))?;
    Ok(Condition {
        arity,
        closure: Dynamic::from(closure),
    })
}

/// The arities that a message has in `class`, or else in the heirs that are to supply it.
fn arities(me: &Context, class: Symbol, message: Symbol) -> Outcome<Vec<usize>> {
    me.existing_class(class)?;
    let elsewhere = || {
        Some(
            me.program()
                .all_methods_for(message)
                .cloned()
                .collect::<Vec<_>>(),
        )
        .filter(|all| !all.is_empty())
    };
    let methods = me
        .methods_named(class, message)
        .or_else(|fault| elsewhere().ok_or(fault))?;
    Ok(methods.iter().map(|method| method.params.len()).collect())
}

/// The closure takes `extra` more arguments than the message.
fn declare_for_method(
    me: &Context,
    args: &Args,
    extra: usize,
    term: fn(Symbol, Condition) -> Term,
) -> Outcome<Operand> {
    let ((class, message), condition) = (args.method_name(0)?, condition(me, args)?);
    let arities = arities(me, class, message)?;
    if condition.arity > 0 && !arities.iter().any(|arity| arity + extra == condition.arity) {
        let wanted = counted(arities[0] + extra, "argument");
        let result = if extra > 0 {
            ", and then the result"
        } else {
            ""
        };
        return Err(Fault::new(format!(
            "this condition must take {wanted}: those of `{class}.{message}`{result}"
        )));
    }
    add(me, args, class, args.text(1)?, term(message, condition))
}

fn declare_protocol(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let class = args.class(0)?;
    let protocol =
        Protocol::parse(&args.text(1)?, &|name| me.store().symbol(name)).map_err(|problem| {
            Fault::new(format!("this protocol is malformed: {problem}")).help(
                "write messages in order, with `|`, `*`, `+`, `?` and brackets, as in \"open \
                 (read | write)* close\"",
            )
        })?;
    for &message in protocol.messages().iter() {
        arities(me, class, message).map(drop)?;
    }
    let text = protocol.text.as_str().into();
    let key = format!("{class}: {}", protocol.text);
    add(
        me,
        args,
        class,
        text,
        Term::Protocol {
            protocol,
            key: key.into(),
        },
    )
}

fn add(me: &Context, args: &Args, class: Symbol, promise: Text, term: Term) -> Outcome<Operand> {
    me.confinement().forbid("declare a contract")?;
    me.check_declaration(Some(class), "put a contract")?;
    let contract = Contract {
        class,
        promise,
        term,
        location: args.caller(),
        rank: me.unit().rank,
    };
    if me
        .program()
        .is_foreign(&me.world(), class, class, &contract.location.source)
        && me
            .program()
            .seals
            .iter()
            .any(|(sealed, _)| *sealed == class)
    {
        return Err(Fault::new(format!(
            "`{class}` is sealed, so no other file can give it a contract"
        ))
        .help("put the contract on a subclass"));
    }
    // Declared again, it replaces itself. So does a class's protocol when another is typed at the
    // prompt. Two that stand apart in one text are two, whatever their words.
    let stands_apart = |Location {
                            source,
                            line,
                            column,
                        }: &Location| {
        Rc::ptr_eq(source, &contract.location.source)
            && (*line, *column) != (contract.location.line, contract.location.column)
    };
    let origin = &contract.location.source.origin;
    let is_retyped = |old: &Contract| {
        old.promise == contract.promise
            || (*origin == Origin::Prompt && matches!(old.term, Term::Protocol { .. }))
    };
    let is_replaced = |old: &Contract| {
        old.location.source.origin == *origin
            && old.heading() == contract.heading()
            && is_retyped(old)
            && !stands_apart(&old.location)
    };
    let replaced = me
        .program()
        .contracts
        .get(&class)
        .and_then(|all| all.iter().position(|old| is_replaced(old)));
    me.edit_program(
        |program| match (replaced, program.contracts.get_or_insert(class, Vec::new)) {
            (Some(at), all) => all[at] = Rc::new(contract),
            (None, all) => all.push(Rc::new(contract)),
        },
    );
    Ok(Operand::NOTHING)
}

fn seal(me: &Context, args: &mut Args) -> Outcome<Operand> {
    me.confinement().forbid("seal a class")?;
    let class = args.class(0)?;
    me.check_declaration(Some(class), "put a seal")?;
    let location = args.caller();
    if me
        .program()
        .declaration(class)
        .is_none_or(|declaration| declaration.location.source.origin != location.source.origin)
    {
        return Err(Fault::new(format!(
            "only the file that declares `{class}` may seal it"
        )));
    }
    me.edit_program(|program| program.seals.push_back((class, location)));
    Ok(Operand::NOTHING)
}
