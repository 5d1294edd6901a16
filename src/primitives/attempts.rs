//! `attempt` and its variants, which send a message and return its failure as a value.

use rhai::{Dynamic, Map};

use crate::eval::{Args, ConfinementLevel, Context, Operand, Primitive, Violation, primitive};
use crate::report::{Fault, FaultKind, Outcome};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "attempt(object, message, args...)",
        "As `ask`, but a failure is rolled back. Answers `#{ ok, value, error, kind, blame, \
         promise, contract, details, file, line }`.",
        attempt,
    ),
    primitive(
        "confined(object, message, args...)",
        "As `attempt`, for code that may cheat: it cannot roll back, use the clock, declare, or \
         hide a violation.",
        |me, args| {
            me.confinement().forbid("use `confined`")?;
            let (receiver, message) = args.send(0)?;
            Ok(result_map(
                me,
                me.isolate(|| {
                    me.confine(ConfinementLevel::Close, || {
                        me.ask(receiver, &message, &mut args.values[2..])
                    })
                })?,
                args,
            ))
        },
    ),
    primitive(
        "refereed(closure)",
        "As `confined`, for a player's code in open custody.",
        |me, args| {
            me.confinement().forbid("referee a game")?;
            let closure = args.get(0, "a closure")?;
            let spot = args.spot();
            let outcome = me.isolate(|| {
                me.confine(ConfinementLevel::Open, || {
                    me.call_procedure(&closure, None, &mut [], spot)
                })
            })?;
            Ok(result_map(me, outcome, args))
        },
    )
    .for_library(),
    primitive(
        "confiner()",
        "The object whose `confined` the running code is inside, or `()`.",
        |me, _| Ok(me.confinement().confiner().into()),
    ),
    primitive(
        "rethrow()",
        "Fails with the error that the latest `attempt` or `confined` contained, blame and all.",
        |me, _| {
            forbid_if_closely_confined(me, "use `rethrow`")?;
            Err(me.confinement().contained.take().unwrap_or_else(|| {
                Fault::new("there is nothing to rethrow: the latest attempt succeeded")
            }))
        },
    ),
];

fn forbid_if_closely_confined(me: &Context, act: &str) -> Outcome<()> {
    if me.confinement().level() == Some(ConfinementLevel::Close) {
        me.confinement().forbid(act)
    } else {
        Ok(())
    }
}

fn attempt(me: &Context, args: &mut Args) -> Outcome<Operand> {
    forbid_if_closely_confined(me, "use `attempt`")?;
    let ((receiver, message), before) = (args.send(0)?, me.world().throw_counts());
    let mut has_thrown = false;
    let outcome = me.isolate(|| {
        let answer = me.ask(receiver, &message, &mut args.values[2..]);
        has_thrown = me.world().throw_counts() != before;
        answer
    })?;
    // Confined code may not roll back a throw of the shared dice, since it would then know a
    // rival's next throw.
    if outcome.is_err() && has_thrown {
        me.confinement().forbid("take back a throw of the dice")?;
    }
    Ok(result_map(me, outcome, args))
}

fn result_map(me: &Context, outcome: Outcome<Operand>, args: &Args) -> Operand {
    // No record holds what `rethrow` would raise.
    me.reuse().saw_unrepeatable();
    // The caller's own line would say nothing of what failed.
    let place = outcome
        .as_ref()
        .err()
        .and_then(Fault::place_in_users_file)
        .cloned();
    let outcome = outcome.map_err(|fault| fault.at(args.caller()));
    let fault = outcome.as_ref().err();
    me.confinement().contained.replace(fault.cloned());
    let violation = fault.and_then(Fault::evidence::<Violation>);
    let kind = fault.map(|fault| match fault.kind() {
        FaultKind::Violation => "contract",
        FaultKind::Limit | FaultKind::Memory => "limit",
        _ => "error",
    });
    let text = |text: Option<&str>| text.map_or(Dynamic::UNIT, Into::into);
    let fields = [
        ("ok", fault.is_none().into()),
        ("error", text(fault.map(Fault::message))),
        ("kind", text(kind)),
        (
            "blame",
            Operand::from(violation.and_then(|it| it.blame)).into_dynamic(),
        ),
        ("promise", text(violation.map(|it| it.promise.as_str()))),
        (
            "contract",
            text(violation.map(|it| it.class.text()).as_deref()),
        ),
        (
            "details",
            violation.iter().flat_map(|it| it.details.clone()).collect(),
        ),
        (
            "file",
            text(place.as_ref().map(|it| it.source.name.as_str())),
        ),
        (
            "line",
            place.map_or(Dynamic::UNIT, |it| (it.line as i64).into()),
        ),
        ("value", outcome.unwrap_or_default().into_dynamic()),
    ];
    Map::from(fields.map(|(name, value)| (name.into(), value))).into()
}
