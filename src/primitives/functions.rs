//! Rhai's functions on functions, which must know that ours are not filed where Rhai looks.

use rhai::{Dynamic, Map};

use crate::eval::{Args, Context, Operand, Primitive, Procedure, check_nesting, primitive};
use crate::report::{Fault, Outcome};
use crate::world::Text;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "Fn(name)",
        "The function of that name, as a value.",
        |me, args| Ok(Procedure::named(args.text(0)?, me.unit()).into()),
    ),
    primitive(
        "call(function, args...)",
        "Calls a closure or a function value.",
        |me, args| {
            let procedure = args.get(0, "a closure")?;
            let spot = args.spot();
            me.call_procedure(&procedure, None, &mut args.values[1..], spot)
        },
    ),
    primitive(
        "curry(function, args...)",
        "A function value with its first arguments filled in.",
        |_, args| {
            let mut procedure: Procedure = args.get(0, "a closure")?;
            procedure.curried.extend(
                args.values[1..]
                    .iter_mut()
                    .map(|arg| arg.take().into_dynamic()),
            );
            let curried = Dynamic::from(procedure);
            check_nesting(&curried).map(|()| curried.into())
        },
    ),
    primitive(
        "is_def_fn(name, arity, more?)",
        "Whether a script defines such a function. With three arguments, the first is a class or \
         a type.",
        is_defined,
    ),
    primitive(
        "get_fn_metadata_list(name?, arity?)",
        "Your plain functions, or those of that name and arity, each as `#{ name, access, \
         is_anonymous, params }`.",
        describe_functions,
    ),
    primitive(
        "eval(code)",
        "Always an error: code that is not in a file could not be reloaded or checked.",
        |_, _| {
            Err(Fault::new("askworld has no `eval`")
                .help("to choose a message by its name, use `ask(object, name)`"))
        },
    ),
];

fn is_defined(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let last = args.values.len() - 1;
    let name = args.text(last - 1)?;
    let arity = args.count(last, 0)? as usize;
    let program = me.program();
    let owner = (last == 2).then(|| args.text(0)).transpose()?;
    let defined = match owner.as_deref() {
        None => program.functions_named(&name).to_vec(),
        Some("int" | "i64") => program.functions_named(&format!("i64.{name}")).to_vec(),
        Some("float" | "f64") => program.functions_named(&format!("f64.{name}")).to_vec(),
        Some(class) => {
            program.methods_along(&[me.store().symbol(class)], me.store().message(&name))
        }
    };
    Ok(defined
        .iter()
        .any(|function| function.params.len() == arity)
        .into())
}

fn describe_functions(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let name = args.given(0).map(|_| args.text(0)).transpose()?;
    let arity = args.given(1).map(|_| args.count(1, 0)).transpose()?;
    let program = me.program();
    let wanted = program.functions().filter(|it| {
        name.as_ref().is_none_or(|name| *name == it.name)
            && arity.is_none_or(|arity| arity == it.params.len() as u64)
    });
    let described = wanted.filter(|it| !it.source.is_built_in()).map(|it| {
        let fields = [
            ("name", Dynamic::from(Text::clone(&it.name))),
            (
                "access",
                if it.is_private { "private" } else { "public" }.into(),
            ),
            ("is_anonymous", false.into()),
            ("params", it.params.iter().cloned().collect()),
        ];
        Map::from(fields.map(|(name, value)| (name.into(), value)))
    });
    Ok(described.collect())
}
