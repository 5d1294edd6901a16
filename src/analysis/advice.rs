//! The words of the errors that people meet most, each with its fix.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rhai::EvalAltResult;

use super::catalog::{function_names, home_of_class};
use super::foreign_words::{counterpart, with_counterpart};
use super::missing_method::MissingMethod;
use crate::eval::{Adviser, Context, Mistake, Operand};
use crate::program::resolver::guests_classes;
use crate::report::{Fault, Origin, closest, lower_first, with_article};
use crate::syntax::{Body, Node, Root, how_to_add_slot};
use crate::world::{ObjectId, Symbol, Text, Value, WorldError, same_name};

/// How many objects' names a misspelt one is compared with.
const NAMES_COMPARED: usize = 10_000;

#[derive(Default)]
pub struct Advice {
    /// Known only so that an error can say why a method does not see one.
    pub prompt_variables: RefCell<BTreeSet<Text>>,
}

impl Adviser for Advice {
    fn explain(&self, me: &Context, mistake: Mistake) -> Fault {
        match mistake {
            Mistake::NoFunction { name, .. } if self.is_only_a_variable(me, name) => {
                called_variable(name)
            }
            Mistake::NoFunction { name, types } => no_function(me, name, &types),
            Mistake::NoFunctionFor { value, name, types } => {
                no_function_for(me, value, name, &types)
            }
            Mistake::Unsortable => Fault::new(
                "these items have no order of their own, so `sort` needs a closure that compares \
                 two",
            )
            .help("it answers below, at or above 0, as in `sort(|a, b| a.score() - b.score())`"),
            Mistake::NoField { owner, field } => with_counterpart(
                Fault::new(format!("{} has no field `{field}`", type_in_words(owner))),
                field,
            ),
            Mistake::WrongType { wanted, found } => wrong_type(wanted, found),
            Mistake::CalledVariable(name) => called_variable(name),
            Mistake::UnknownVariable { name, in_scope } => {
                self.unknown_variable(me, name, &in_scope)
            }
            Mistake::UnknownModule(alias) => unknown_module(me, alias),
            Mistake::UnknownClass(class) => unknown_class(me, class),
            Mistake::UnknownObject(name) => unknown_object(me, name),
            Mistake::UnknownSlot { class, slot } => unknown_slot(me, class, slot),
            Mistake::ForeignSlot { object, slot } => foreign_slot(me, object, slot),
            Mistake::NotUnderstood {
                object,
                spelling,
                arity,
                searched,
            } => not_understood(me, object, spelling, arity, searched),
            Mistake::NoMessage { class, message } => {
                Fault::new(format!("`{class}` has no message `{message}`")).suggest(
                    &message.text(),
                    super::methods_of_class(me.store(), class)
                        .iter()
                        .map(|method| &method.name),
                )
            }
            Mistake::NotAnObject { value, message } => not_an_object(me, value, message),
            Mistake::Rhai(error) => from_rhai(error),
        }
    }
}

impl Advice {
    fn is_only_a_variable(&self, me: &Context, name: &str) -> bool {
        self.prompt_variables.borrow().contains(name)
            && !me.bridge().has_function(name)
            && !function_names(me.store()).contains(name)
    }

    fn unknown_variable(&self, me: &Context, name: &str, in_scope: &[Text]) -> Fault {
        let fault = Fault::new(format!("there is no variable `{name}` here"));
        let script = &me.unit().script;
        let is_typed = script.source.origin == Origin::Prompt;
        let declaration = script
            .statements
            .iter()
            .rfind(|it| script.variable_of(it).is_some_and(|it| it == name));
        let is_in_function = !std::rc::Rc::ptr_eq(&me.routine().body, &script.body);
        let is_alone =
            script.statements.len() == 1 && matches!(script.statements[0].code, Node::Variable(_));
        if name == Body::THIS {
            Fault::new(
                "`this` has no meaning here: it belongs to methods, and a closure does not \
                 inherit it",
            )
            .help("write `let me = this;` before the closure, and use `me` inside it")
        } else if name == Body::SUPER {
            Fault::new("`super` is not a value")
                .help("send it a message from a method, as in `super.look()`")
        } else if me
            .activation()
            .this
            .is_some_and(|this| me.world().slot(this, me.store().symbol(name)).is_ok())
        {
            fault.help(format!("it is a slot: write `this.{name}`"))
        } else if me.unit().constants.borrow().contains_key(name) {
            fault.help(format!(
                "inside a function, a top-level constant is written `global::{name}`"
            ))
        } else if let Some(ours) = counterpart(name) {
            fault.help(format!("here that is {ours}"))
        } else if declaration.is_some() && !is_in_function {
            fault.help("a variable exists only after its `let`")
        } else if declaration.is_some()
            || (is_typed && self.prompt_variables.borrow().contains(name))
        {
            fault
                .note("a top-level variable is invisible inside methods and functions")
                .help(
                    "pass it as an argument, keep it in a slot, or find an object by its name \
                     with `the(\"name\")`",
                )
        } else if is_typed && matches!(name, "help" | "quit" | "exit" | "undo") {
            fault.help(format!(
                "the command is `:{}`, with a colon",
                if name == "exit" { "quit" } else { name }
            ))
        } else if let Some(object) = me.world().find(name) {
            fault.help(format!(
                "for the object of that name, write `the(\"{}\")`",
                me.world().name(object)
            ))
        } else if let Some((file, object)) = top_level_variable(me, name).filter(|_| is_typed) {
            let by_name = object.map_or("name".into(), |object| me.world().name(object));
            fault
                .note(format!(
                    "{file} has one, but a file's variables stay in that file"
                ))
                .help(format!(
                    "find an object by its name, as in `let {name} = the(\"{by_name}\");`"
                ))
        } else if let Some(whole) =
            name_with_part(me, name).filter(|_| closest(name, in_scope).is_none())
        {
            fault.help(format!(
                "for the object, write `the(\"{whole}\")`; only `ask` takes a name bare"
            ))
        } else if is_alone && is_message(me, name) {
            fault.help(format!(
                "`{name}` is a message: send it with `ask NAME {name}`, or type it while playing"
            ))
        } else if closest(name, in_scope).is_none()
            && crate::primitives::public_primitive(name).is_some()
        {
            fault.help(format!(
                "for the function of that name as a value, write `Fn(\"{name}\")`"
            ))
        } else if closest(name, in_scope).is_none() && is_assigned(&me.routine().body, name) {
            fault.help(format!(
                "a new variable needs `let`, as in `let {name} = 0;`"
            ))
        } else {
            fault.suggest(name, in_scope)
        }
    }
}

fn is_assigned(body: &Body, name: &str) -> bool {
    let mut is_found = false;
    body.code.walk(&mut |node| {
        if let Node::Assign(assignment) = node
            && let Root::Variable(variable) = assignment.0.root
        {
            is_found |= assignment.0.steps.is_empty() && body.name_of(variable) == name;
        }
    });
    is_found
}

/// The file that has a `let` of this name, and the object that it made.
fn top_level_variable(me: &Context, name: &str) -> Option<(String, Option<ObjectId>)> {
    me.program()
        .files
        .values()
        .filter(|file| !file.unit.source().is_built_in())
        .find_map(|file| {
            let record = file
                .statement_records
                .present
                .iter()
                .rfind(|record| record.variable.as_deref() == Some(name))?;
            let object = if let Some(Value::Object(object)) = record.value {
                Some(object)
            } else {
                None
            };
            Some((file.unit.source().name.clone(), object))
        })
}

/// `alyssa` is a part of `alyssa-p-hacker`.
fn name_with_part(me: &Context, part: &str) -> Option<Text> {
    let world = me.world();
    let mut names = world
        .everything()
        .take(NAMES_COMPARED)
        .map(|object| world.name(object));
    names.find(|name| {
        part.len() > 2
            && name
                .split(['-', ' ', '_'])
                .any(|word| same_name(word, part))
    })
}

fn is_message(me: &Context, name: &str) -> bool {
    me.program()
        .all_methods_for(me.store().symbol(name))
        .next()
        .is_some()
}

fn from_rhai(error: &EvalAltResult) -> Fault {
    match error {
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => wrong_type(wanted, found),
        EvalAltResult::ErrorFor(_) => Fault::new("`for` needs a list, a range or a string")
            .help("for a map or a table, go through its `keys()` or `values()`"),
        EvalAltResult::Exit(..) => Fault::new("a script cannot `exit`")
            .help("use `return`; the integer that `main` answers is the exit status"),
        other => Fault::new(lower_first(&other.to_string())),
    }
}

fn wrong_type(wanted: &str, found: &str) -> Fault {
    let fault = Fault::new(format!(
        "this needs {}, not {}",
        type_in_words(wanted),
        type_in_words(found)
    ));
    match wanted {
        "bool" => Fault::new(format!(
            "a condition must be true or false, not {}",
            type_in_words(found)
        ))
        .help("compare it with something, as in `there != ()`"),
        "string" => {
            fault.help("a map's keys are text; in a `table()` any data can be a key, objects too")
        }
        _ => fault,
    }
}

fn called_variable(name: &str) -> Fault {
    Fault::new(format!("`{name}` is a variable, not a function"))
        .help(format!("if it holds a closure, write `{name}.call(...)`"))
}

fn no_function(me: &Context, name: &str, types: &[&str]) -> Fault {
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

fn no_function_for(me: &Context, value: &Operand, name: &str, types: &[&str]) -> Fault {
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

fn unknown_module(me: &Context, alias: &str) -> Fault {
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

fn unknown_class(me: &Context, class: Symbol) -> Fault {
    let mut rivals = Vec::from_iter(
        guests_classes(&me.world(), class)
            .into_iter()
            .map(Symbol::shown),
    );
    rivals.sort();
    if let [first, second, ..] = &rivals[..] {
        let fault = Fault::new(format!(
            "{} guests have a class called `{class}`",
            rivals.len()
        ));
        return fault.help(format!("say whose, as in \"{first}\" or \"{second}\""));
    }
    let fault = Fault::from(WorldError::UnknownClass(class));
    let is_students_work = me.submission_rules().is_some_and(|it| !it.own.is_empty());
    match home_of_class(me.surroundings().host(), class).filter(|_| !is_students_work) {
        Some(path) => fault.help(format!("the library has one: add `import \"{path}\";`")),
        None if let Some(owner) = class.text().strip_suffix("_class")
            && me.world().class(me.store().symbol(owner)).is_ok() =>
        {
            fault.help(format!(
                "for class methods, first write `class_side(\"{owner}\");`"
            ))
        }
        None => fault.suggest(
            &class.text(),
            me.store().shown_classes().keys().map(|name| name.text()),
        ),
    }
}

fn unknown_object(me: &Context, name: &str) -> Fault {
    let world = me.world();
    let fault = Fault::new(format!("there is no object called `{name}`"));
    if world
        .ever_made()
        .any(|object| same_name(&world.name(object), name))
    {
        let help =
            format!("to ask whether a thing is that one, write `thing.name() == \"{name}\"`");
        return fault.note("it has been destroyed").help(help);
    }
    let names = || {
        world
            .everything()
            .take(NAMES_COMPARED)
            .map(|object| world.name(object))
    };
    // `alysa` is near one word of `alyssa-p-hacker`.
    let has_near_word =
        |whole: &Text| name.len() > 3 && closest(name, whole.split(['-', ' ', '_'])).is_some();
    match closest(name, names()).or_else(|| names().find(has_near_word)) {
        Some(right) => fault.help(format!("did you mean `{right}`?")),
        None => fault,
    }
}

fn unknown_slot(me: &Context, class: Symbol, slot: Symbol) -> Fault {
    let fault = Fault::from(WorldError::UnknownSlot { class, slot });
    let slots: Vec<_> = me
        .world()
        .class(class)
        .map(|class| class.slot_names().map(Symbol::text).collect())
        .unwrap_or_default();
    if me.understands(class, slot) {
        fault.help(format!("`{slot}` is a message: write `{slot}()`"))
    } else if let Some(right) = closest(&slot.text(), &slots) {
        fault.help(format!("did you mean `{right}`?"))
    } else {
        let program = me.program();
        let declared = program.declaration(class).map(|it| &it.location);
        fault.help(match declared.filter(|it| !it.source.is_built_in()) {
            Some(location) => how_to_add_slot(location.line_text(), &format!("{slot}: 0")),
            None => format!("declare it with a default in a class of your own, as in `class(\"my_{class}\", \"{class}\", #{{ {slot}: 0 }});`"),
        })
    }
}

fn foreign_slot(me: &Context, object: ObjectId, slot: Symbol) -> Fault {
    let class = match me.world().class_of(object) {
        Ok(class) => class,
        Err(error) => return error.into(),
    };
    if me.activation().this == Some(object) {
        return Fault::new(format!(
            "{} is sealed, so this method cannot reach its slot `{slot}`",
            me.store().introduce(object)
        ));
    }
    let fault = Fault::new(format!(
        "cannot reach `{slot}` inside {}: only an object's own methods use its slots",
        me.store().introduce(object)
    ));
    match me.understands(class, slot) {
        true => fault.help(format!("send the message instead: write `.{slot}()`")),
        false => fault.help(format!(
            "give it a method that reads or sets the slot, such as `fn {class}.{slot}() {{ \
             this.{slot} }}`, and send that"
        )),
    }
}

fn not_understood(
    me: &Context,
    object: ObjectId,
    spelling: &str,
    arity: usize,
    searched: &[Symbol],
) -> Fault {
    let message = me.store().message(spelling);
    let program = me.program();
    if let Some(method) = program.methods_along(searched, message).first() {
        let fault = Fault::wrong_count(&method.signature(), method.params.len(), arity);
        let has_self = method.params.first().is_some_and(|it| it == "self");
        return if has_self {
            fault.help("take `self` out of its parameters, and write `this` in its body")
        } else {
            fault
        };
    }
    let names: Vec<_> = searched.iter().map(|class| class.text()).collect();
    let is_super = searched.first().copied() != me.world().class_of(object).ok();
    let problem = if is_super {
        format!(
            "`super` finds no `{spelling}` for {}",
            me.store().introduce(object)
        )
    } else {
        format!(
            "{} does not understand `{spelling}`",
            me.store().introduce(object)
        )
    };
    let mut fault = Fault::new(problem).note(format!("looked in: {}", names.join(", ")));
    if let Some(&class) = searched.first().filter(|_| !is_super) {
        fault = fault.with_evidence(MissingMethod::new(me, class, message, arity));
    }
    if me.world().slot(object, message).is_ok() {
        return fault
            .help(format!(
                "`{message}` is a slot: a method reads it as `this.{message}`, or calls what it \
                 holds with `this.{message}.call()`"
            ))
            .help(format!(
                "to let others ask for it, write `fn {}.{message}() {{ this.{message} }}`",
                me.world().label(object)
            ));
    }
    let known = searched
        .iter()
        .flat_map(|&class| program.methods_of(class))
        .filter(|method| !method.is_private && !method.message().is_library_own())
        .map(|method| method.name.clone());
    if let Some(right) = closest(&message.text(), known) {
        // Under test, it is the submission that has the wrong spelling.
        let is_submitted = |origin| {
            me.submission_rules()
                .is_some_and(|it| it.is_submitted(origin))
        };
        let mut methods = searched.iter().flat_map(|&class| program.methods_of(class));
        if methods.any(|it| it.name == right && is_submitted(&it.source.origin))
            && !is_submitted(me.unit().origin())
        {
            return fault.help(format!(
                "your method is called `{right}`, but the test needs `{message}`"
            ));
        }
        return fault.help(format!("did you mean `{right}`?"));
    }
    let elsewhere = program
        .all_methods_for(message)
        .next()
        .and_then(|method| method.class);
    match (elsewhere, program.functions_named(spelling).is_empty()) {
        _ if is_super => fault.help(
            "`super` looks only in the classes after the one that defines the running method",
        ),
        (Some(class), _) => fault.help(format!(
            "{} understands it, but this is not one",
            with_article(&class.text())
        )),
        (None, false) => fault.help(format!(
            "`{spelling}` is a plain function; a method is written `fn {}.{message}(...)`",
            class_as_written(me, object)
        )),
        (None, true) => fault.help(format!(
            "teach it with `fn {}.{message}(...) {{ ... }}`",
            class_as_written(me, object)
        )),
    }
}

/// Only its own guest can give a guest's class a method, and writes it without the owner's name.
fn class_as_written(me: &Context, object: ObjectId) -> Text {
    match me.world().class_of(object) {
        Ok(class) if class.guest().is_some() => class.text(),
        _ => me.world().label(object),
    }
}

fn not_an_object(me: &Context, value: &Operand, message: &str) -> Fault {
    let fault = Fault::new(format!(
        "cannot send `{message}` to {}, which is not an object",
        me.store().show_briefly(value)
    ));
    match value.read::<Text>() {
        Some(name) if me.world().find(&name).is_some() => fault.help(format!(
            "for the object of that name, write `the(\"{}\")`",
            *name
        )),
        Some(name) => fault.suggest(
            &name,
            me.world()
                .everything()
                .take(NAMES_COMPARED)
                .map(|object| me.world().name(object)),
        ),
        _ if value.is_nothing() => fault.help(
            "`()` is what a method answers when it has nothing, such as the location of something \
             not yet installed",
        ),
        _ => with_counterpart(fault, message),
    }
}

fn type_in_words(name: &str) -> String {
    match name {
        "()" => "nothing, `()`".into(),
        "i64" => "an integer".into(),
        "f64" => "a float".into(),
        "Fn" => "a closure".into(),
        _ if name.contains("String") => "a string".into(),
        _ if name.ends_with("::ObjectId") => "an object".into(),
        _ if name.ends_with("::TimerId") => "a timer".into(),
        _ => with_article(&name.rsplit("::").next().unwrap_or(name).to_lowercase()),
    }
}
