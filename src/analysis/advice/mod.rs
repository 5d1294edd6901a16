//! The words of the errors that people meet most, each with its fix.

mod functions;
mod objects;
mod types;

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::analysis::catalog::function_names;
use crate::analysis::foreign_words::{counterpart, with_counterpart};
use crate::eval::{Adviser, Context, Mistake};
use crate::report::{Fault, Origin, closest};
use crate::syntax::{Body, Node, Root};
use crate::world::{ObjectId, Text, Value, same_name};
use functions::{called_variable, is_message, no_function, no_function_for, unknown_module};
use objects::{
    foreign_slot, not_an_object, not_understood, unknown_class, unknown_object, unknown_slot,
};
use types::{from_rhai, type_in_words, wrong_type};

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
