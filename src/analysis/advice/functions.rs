//! Advice on a call of a function that is not there, or does not fit.

use super::objects::{not_an_object, unknown_class};
use super::types::type_in_words;
use crate::analysis::catalog::function_names;
use crate::analysis::foreign_words::counterpart;
use crate::eval::{Context, Operand};
use crate::report::{Fault, closest};
use crate::world::Text;

pub(super) fn is_message(me: &Context, name: &str) -> bool {
    me.program()
        .all_methods_for(me.store().symbol(name))
        .next()
        .is_some()
}

pub(super) fn called_variable(name: &str) -> Fault {
    Fault::new(format!("`{name}` is a variable, not a function"))
        .help(format!("if it holds a closure, write `{name}.call(...)`"))
}

pub(super) fn no_function(me: &Context, name: &str, types: &[&str]) -> Fault {
    let program = me.program();
    let fitting = program
        .functions_named(name)
        .iter()
        .filter(|it| !it.is_private && it.params.len() == types.len());
    let guests: Vec<_> = fitting.filter_map(|it| it.owner().guest()).collect();
    if let [first, .., last] = guests[..] {
        return Fault::new(format!("several guests have a function called `{name}`")).help(
            format!("say whose, as in `{first}::{name}(...)` or `{last}::{name}(...)`"),
        );
    }
    if let Some(function) = program.functions_named(name).last() {
        let file = &function.source.name;
        return if function.params.len() != types.len() {
            Fault::wrong_count(&function.signature(), function.params.len(), types.len())
        } else if function.is_private {
            Fault::new(format!("`{name}` is private to {file}"))
        } else {
            Fault::new(format!(
                "here `{name}` means askworld's own function, and not the one in {file}"
            ))
            .help(format!(
                "a test of a submission's `{name}` needs the header `;; own: {name}`"
            ))
        };
    }
    if !name.starts_with(char::is_alphabetic) || me.bridge().has_function(name) {
        let words: Vec<_> = types.iter().map(|it| type_in_words(it)).collect();
        let given = if types.is_empty() {
            "no arguments".into()
        } else {
            words.join(" and ")
        };
        let fault = Fault::new(format!("`{name}` does not work on {given}"));
        return match (name, types) {
            ("append", [_, _]) => fault.help("`push` adds one item, and `append` a whole array"),
            ("max" | "min", ["array"]) => fault.help(format!(
                "it takes two numbers; for a list, write `list.reduce(|best, it| {name}(best, it), list[0])`"
            )),
            ("range", [_]) => fault.help("the numbers below `n` are `0..n`, as in `for i in 0..3`"),
            (_, ["vector", ..]) => fault.help("`to_array()` gives an array, which can do more"),
            _ => fault,
        };
    }
    if let Some(class) = name.strip_prefix("make_") {
        return unknown_class(me, me.store().symbol(class));
    }
    let fault = Fault::new(format!("there is no function `{name}`"));
    if let Ok(class) = me.world().class(me.store().symbol(name)) {
        return fault.help(format!("to make one, write `make_{}(...)`", class.name));
    }
    if is_message(me, name) {
        return fault.help(format!(
            "`{name}` is a message, so it needs a receiver, as in `this.{name}(...)`"
        ));
    }
    if let Some(ours) = counterpart(name) {
        return fault.help(format!("here that is {ours}"));
    }
    // Rhai's functions include constants such as `E`, which is one slip from any letter.
    if name.len() < 2 {
        return fault;
    }
    let rhai = me.bridge().function_names();
    fault.suggest(
        name,
        function_names(me.store()).into_iter().chain(
            rhai.iter()
                .filter(|it| it.starts_with(char::is_alphabetic))
                .map(Text::to_string),
        ),
    )
}

pub(super) fn no_function_for(me: &Context, value: &Operand, name: &str, types: &[&str]) -> Fault {
    if value.is_nothing() || is_message(me, name) {
        return not_an_object(me, value, name);
    }
    match me.find_function(name, Some(types.len()), me.unit()) {
        Some(function) => {
            Fault::new(format!("`{name}` is a plain function, not a method")).help(format!(
                "pass the value as its first argument, as in `{}`",
                function.usage()
            ))
        }
        None => no_function(me, name, types),
    }
}

pub(super) fn unknown_module(me: &Context, alias: &str) -> Fault {
    let imports = &me.unit().script.imports;
    let fault = Fault::new(format!("there is no module `{alias}` here"));
    match closest(
        alias,
        imports.iter().filter_map(|import| import.alias.as_ref()),
    ) {
        Some(right) => fault.help(format!("did you mean `{right}`?")),
        None => fault.help(format!(
            "give a file that name with `import \"{alias}\" as {alias};`"
        )),
    }
}
