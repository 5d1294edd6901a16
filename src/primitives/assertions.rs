//! Checks that a script or a transcript makes of itself.

use crate::eval::{Args, Context, Notation, Operand, Primitive, Procedure, Violation, primitive};
use crate::report::{Fault, FaultKind, Outcome, numbers_by_value};
use crate::world::Value;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "assert(condition, reason?)",
        "Fails unless the condition is true.",
        |_, args| {
            let holds = args.values[0]
                .as_bool()
                .ok_or_else(|| args.wrong(0, "true or false"))?;
            if holds {
                Ok(Operand::NOTHING)
            } else {
                Err(failed(args, 1, "the condition is false".into()))
            }
        },
    ),
    primitive(
        "assert_equal(actual, expected, reason?)",
        "Fails unless the two are equal, with numbers compared by value.",
        |me, args| {
            let [actual, expected] = [0, 1].map(|at| &args.values[at]);
            let [a, b] = [actual, expected]
                .map(|it| numbers_by_value(&me.store().show(&it.as_dynamic(), Notation::Rhai)));
            // Two objects may look alike.
            let [these, those] =
                [actual, expected].map(|it| it.to_value().map(|it| objects_in(&it)));
            if a == b && these? == those? {
                return Ok(Operand::NOTHING);
            }
            Err(failed(
                args,
                2,
                format!(
                    "expected {}, but got {}",
                    me.store().show_briefly(expected),
                    me.store().show_briefly(actual)
                ),
            ))
        },
    ),
    primitive(
        "assert_fails(action, words?)",
        "Fails unless the closure throws or breaks a contract; or with `words`, meets any error \
         that has them.",
        |me, args| {
            expect_failure(me, args, "an error", |fault, words| match words {
                Some(words) => fault.message().contains(words),
                // A method that was never written must not pass for one that refuses.
                None => matches!(fault.kind(), FaultKind::Thrown | FaultKind::Violation),
            })
        },
    ),
    primitive(
        "assert_breaks(action, promise?)",
        "Fails unless the closure breaks a contract, whose promise has those words.",
        |me, args| {
            expect_failure(me, args, "a broken contract", |fault, words| {
                fault
                    .evidence::<Violation>()
                    .is_some_and(|it| it.promise.contains(words.unwrap_or_default()))
            })
        },
    ),
];

fn objects_in(value: &Value) -> Vec<Value> {
    let mut objects = Vec::new();
    value.any(&mut |it| {
        objects.extend(matches!(it, Value::Object(_)).then(|| it.clone()));
        false
    });
    objects
}

fn failed(args: &Args, reason: usize, finding: String) -> Fault {
    match args.given(reason) {
        Some(_) => Fault::new(format!("assertion failed: {}", args.text_of(reason))).note(finding),
        None => Fault::new(format!("assertion failed: {finding}")),
    }
}

/// What the failing closure did is rolled back.
fn expect_failure(
    me: &Context,
    args: &Args,
    wanted: &str,
    fits: fn(&Fault, Option<&str>) -> bool,
) -> Outcome<Operand> {
    me.confinement().forbid("expect a failure")?;
    let action: Procedure = args.get(0, "a closure, such as `|| account.withdraw(9)`")?;
    let words = args.given(1).map(|_| args.text(1)).transpose()?;
    let wanted = words
        .as_ref()
        .map_or(wanted.into(), |words| format!("{wanted} about \"{words}\""));
    match me.isolate(|| me.call_procedure(&action, None, &mut [], args.spot()))? {
        Err(fault) if fits(&fault, words.as_deref()) => Ok(Operand::NOTHING),
        Err(fault) => Err(fault.reworded(|other| {
            format!("assertion failed: expected {wanted}, but got this: {other}")
        })),
        Ok(value) => Err(Fault::new(format!(
            "assertion failed: expected {wanted}, but got {}",
            me.store().show_briefly(&value)
        ))),
    }
}
