//! Rhai's functions on functions, which must know that ours are not filed where Rhai looks.

use rhai::FnPtr;

use super::{Primitive, primitive};
use crate::script::Fault;
use crate::script::convert::check_nesting;

pub const PRIMITIVES: &[Primitive] = &[
    primitive("Fn(name)", "The function of that name, as a value.", |me, args| {
        let (name, from) = (args.text(0)?, (args.caller)().source);
        Ok(me.function_value(&name, &from).unwrap_or_else(|| me.pointer_by_name(&name, &from)))
    }),
    primitive("call(function, args...)", "Calls a closure or a function value.", |me, args| {
        me.call_pointer(&args.get(0, "a closure")?, None, &mut args.values[1..])
    }),
    primitive("curry(function, args...)", "A function value with its first arguments filled in.", |_, args| {
        let mut pointer = args.get::<FnPtr>(0, "a closure")?;
        for arg in &mut args.values[1..] {
            pointer.add_curry(arg.take());
        }
        let curried = pointer.into();
        check_nesting(&curried).map(|()| curried)
    }),
    primitive("is_def_fn(name, arity)", "Whether a script defines such a function.", |me, args| {
        let arity = args.count(1, 0)? as usize;
        Ok(me.program().functions_named(&args.text(0)?).iter().any(|function| function.params.len() == arity).into())
    }),
    primitive("eval(code)", "Always an error: code that is not in a file could not be reloaded or checked.", |_, _| {
        Err(Fault::new("askworld has no `eval`").help("to choose a message by its name, use `ask(object, name)`"))
    }),
];
